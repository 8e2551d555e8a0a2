// Giving a name, taking a seat, and waiting for one.

import { art, h, recall, remember, say } from "/dom.js";

// The game needs to know of the first and the last. The second changes only this page.
export const NEEDS = ["types", "deaf", "blind"];

export const tick = (id, checked, onchange) =>
  h("label", { class: "tick" }, h("input", { id, type: "checkbox", checked, onchange: ({ target }) => onchange(target.checked) }), say(id));

export const has = (need) => recall(need) === "yes";
export const note = (need, on) => remember(need, on ? "yes" : "no");

export function joining(page) {
  const { players, game, me } = page.state;
  const free = players.filter((player) => player.free);
  const join = (name, child) => page.send({ type: "join", name, child, types: has("types"), blind: has("blind") });
  return [
    ["headphones", 0, () => h("p", { class: "hint" }, say("headphones"))],
    ["needs", 0, () =>
      h("fieldset", {}, h("legend", {}, say("needs")), NEEDS.map((need) => tick(need, has(need), (on) => note(need, on))))],
    free.length > 0 && ["seats", free, () =>
      h("section", { class: "card" },
        h("h2", {}, say("take_a_seat")),
        free.map(({ name, face }) =>
          h("button", { onclick: () => join(name, false) }, art(face), name)))],
    ["name", Boolean(game), () => {
      const name = h("input", {
        id: "name", autocomplete: "given-name", required: true, maxlength: me.longestName, value: recall("name"),
        oninput: () => remember("name", name.value),
      });
      const onsubmit = (event) => {
        event.preventDefault();
        join(name.value, has("child"));
      };
      return h("form", { class: "card", onsubmit },
        h("h2", {}, h("label", { for: "name" }, say(game ? "new_here" : "your_name"))), name,
        tick("child", has("child"), (on) => note("child", on)),
        h("button", {}, say("join")));
    }],
  ];
}

export function standing({ state: { me, game, full }, send }) {
  const words = full ? "table_full" : !me.out ? "standing" : game ? "out" : "welcome_back";
  return ["standing", [words, me.name], () =>
    h("section", { class: "card" },
      h("h2", {}, say(words, me)),
      me.out && !full && h("button", { onclick: () => send({ type: "join_again" }) }, say("join_again")))];
}
