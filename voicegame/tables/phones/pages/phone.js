// A private seat.

import { announce, arrange, h, recall, remember, say } from "/dom.js";
import { gameOf } from "/game.js";
import * as parts from "/parts.js";

let told = "";
let scene = "";

export function drawPhone(page) {
  const { state } = page;
  const { me } = state;
  const seated = me.seat !== null;
  const game = gameOf(state);
  const whole = seated && !state.menu.length && game.wholePhone(page);
  const playing = () => (state.winners.length ? [parts.winners(state)] : game.phone(page));
  const refusal = page.refusal && page.refusal !== "not_now" && say(page.refusal);
  const note = refusal && ["note", refusal, () => h("p", { class: "note" }, refusal)];
  arrange(page.main, whole ? [whole] : [
    menu(page),
    ...(!me.name ? [headphones(), ...joining(page), note] : seated ? playing() : [standing()]),
    state.players.length > 0 && me.name && parts.scores(state),
    parts.captions(state, 2),
  ]);
  arrange(page.foot, [["commands", [me.commands, me.mayLeave && !whole], () =>
    h("div", { class: "row" },
      me.commands.map((phrase, place) => h("button", { id: `command-${place}`, class: "quiet", onclick: () => page.send({ type: "call", phrase }) }, phrase)),
      me.mayLeave && !whole && h("button", { id: "leave", class: "quiet", onclick: () => page.send({ type: "leave" }) }, say("leave")))]]);
  tell(seated && !state.menu.length ? game.news(state) : "", me.note);
  const now = `${game.scene(state)} ${state.menu} ${Boolean(whole)}`;
  if (now !== scene) scrollTo(0, 0);
  scene = now;
}

// The host says all that is public. A screen reader is told only that something is wanted, and
// never reads a secret out unasked.
function tell(news, note) {
  if (news && news + note !== told) announce(say(news));
  told = news + note;
}

const headphones = () => ["headphones", 0, () => h("p", { class: "hint" }, say("headphones"))];

const standing = () => ["standing", 0, () => h("section", { class: "card" }, h("h2", {}, say("standing")))];

function joining(page) {
  const { players, game, winners, me } = page.state;
  const free = players.filter((player) => player.free);
  const running = game && !winners.length;
  return [
    (free.length > 0 || running) && ["seats", free, () =>
      h("section", { class: "card" },
        h("h2", {}, say(free.length ? "take_a_seat" : "no_free_seat")),
        free.map(({ name, face }) =>
          h("button", { onclick: () => page.send({ type: "join", name }) }, h("span", { "aria-hidden": "true" }, `${face} `), name)))],
    !running && ["name", 0, () => {
      const name = h("input", { id: "name", autocomplete: "given-name", required: true, maxlength: me.longestName, value: recall("name") });
      const child = h("input", { id: "child", type: "checkbox" });
      const onsubmit = (event) => {
        event.preventDefault();
        remember("name", name.value);
        page.send({ type: "join", name: name.value, child: child.checked });
      };
      return h("form", { class: "card", onsubmit },
        h("h2", {}, h("label", { for: "name" }, say("your_name"))), name,
        h("label", { class: "tick" }, child, say("child")),
        h("button", {}, say("join")));
    }],
  ];
}

function menu(page) {
  const { menu: choices, captions } = page.state;
  const asked = captions.filter(({ heard }) => !heard).pop()?.text ?? "";
  return choices.length > 0 && ["menu", [choices, asked], () =>
    h("section", { class: "card menu" }, h("h2", {}, asked), choices.map((phrase) =>
      h("button", { id: `choice-${phrase}`.replaceAll(" ", "-"), onclick: () => page.send({ type: "call", phrase }) }, phrase)))];
}
