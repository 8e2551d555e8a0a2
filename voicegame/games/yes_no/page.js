// Yes-no on a phone and on the big screen.
import { h, listed, say } from "/dom.js";
import { asked, between } from "/parts.js";

export const phone = ({ state }) => [state.asked && asked(state, ringers(state))];
export const wholePhone = (page) => page.state.me.mayRing && bell(page);
export const news = ({ me }) => (me.mayRing ? "ring" : "");

export const screen = (state) => [
  state.asked ? asked(state, ringers(state)) : state.bell && between("ding", "rung"),
];

const ringers = ({ asked: { race, ringers: names } }) =>
  race && names.length > 0 && say("may_ring", { names: listed(names) });

function bell(page) {
  const ring = (event) => {
    page.send({ type: "ring", at: event.timeStamp });
    navigator.vibrate?.(40);
  };
  let touched = -Infinity;
  // A race is won as the finger lands. A keyboard or a screen reader sends only the click.
  return ["bell", 0, () =>
    h("button", {
      id: "bell",
      onpointerdown(event) {
        touched = event.timeStamp;
        ring(event);
      },
      onclick: (event) => (event.detail === 0 || event.timeStamp - touched > 1500) && ring(event),
    }, h("img", { src: "/bell.svg", alt: "" }), say("ring"))];
}
