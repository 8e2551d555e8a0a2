import { h, say } from "/dom.js";
import { asked } from "/parts.js";

export const screen = (state) => [
  state.asked && asked(state),
  state.solver && ["solver", state.solver, () => h("p", {}, say("solved", { name: state.solver }))],
];

export const phone = ({ state, send }) => [
  ...screen(state),
  ["guess", 0, () => h("input", { "aria-label": say("guess"), onchange: ({ target }) => send({ type: "guess", text: target.value }) })],
];
