// A private seat.

import { announce, arrange, h, recall, remember, say } from "/dom.js";
import * as parts from "/parts.js";

let told = "";
let scene = "";

export function drawPhone(page) {
  const { state } = page;
  const { me } = state;
  const seated = me.seat !== null;
  const ringing = seated && me.mayRing && !state.menu.length;
  const refusal = page.refusal && page.refusal !== "not_now" && say(page.refusal);
  const note = refusal && ["note", refusal, () => h("p", { class: "note" }, refusal)];
  page.main.className = ringing ? "ringing" : "";
  arrange(page.main, ringing ? [bell(page)] : [
    menu(page),
    ...(!me.name ? [headphones(), ...joining(page), note] : seated ? playing(page) : [standing()]),
    state.players.length > 0 && me.name && parts.scores(state),
    parts.captions(state, 2),
  ]);
  arrange(page.foot, [["commands", [me.commands, me.mayLeave && !ringing], () =>
    h("div", { class: "row" },
      me.commands.map((phrase, place) => h("button", { id: `command-${place}`, class: "quiet", onclick: () => page.send({ type: "call", phrase }) }, phrase)),
      me.mayLeave && !ringing && h("button", { id: "leave", class: "quiet", onclick: () => page.send({ type: "leave" }) }, say("leave")))]]);
  tell(me, ringing);
  const now = `${state.round?.id} ${state.menu} ${me.note} ${ringing}`;
  if (now !== scene) scrollTo(0, 0);
  scene = now;
}

// The host says all that is public. A screen reader is told only that something is wanted, and
// never reads a secret out unasked.
function tell(me, ringing) {
  const news = me.note ? "look" : ringing ? "ring" : me.task ? `your_turn_to_${me.task}` : "";
  if (news + me.note !== told && news) announce(say(news));
  told = news + me.note;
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

function playing(page) {
  const { state } = page;
  const { me, round } = state;
  if (state.winners.length) return [parts.winners(state)];
  if (state.asked) return [parts.asked(state)];
  if (!round) return [];
  const own = !me.task && !round.answers.length && me.bluff;
  return [
    parts.question(state),
    (me.task || me.note || own) && ["warning", 0, () => h("p", { class: "unseen" }, say("headphones"))],
    me.note && !own && ["note", me.note, () => h("p", { class: "note" }, me.note)],
    me.task === "bluff" && writing(page),
    own && ["own", own, () => h("p", { class: "note" }, `${say("your_lie")}: ${own}`)],
    me.task === "vote" ? voting(page) : round.answers.length > 0 && parts.answers(state, me),
    !me.task && parts.waiting(state),
    parts.lastTruth(state),
  ];
}

function writing(page) {
  const { round, me } = page.state;
  // Kept by the question, so that it outlasts a restart of the game as well.
  const about = `${me.name}\n${round.question}${round.description}\n`;
  return ["writing", round.id, () => {
    const kept = recall("draft");
    const field = h("textarea", {
      id: "bluff", rows: 3, required: true, maxlength: me.longestBluff, autocomplete: "off", enterkeyhint: "send",
      oninput: () => remember("draft", about + field.value),
      onkeydown(event) {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        send.click();
      },
    }, kept.startsWith(about) && kept.slice(about.length));
    const send = h("button", {}, say("hand_in"));
    const onsubmit = (event) => {
      event.preventDefault();
      page.send({ type: "bluff", round: round.id, text: field.value });
    };
    return h("form", { onsubmit }, h("label", { for: "bluff" }, say("write")), field, send,
      h("button", { type: "button", class: "quiet", onclick: () => page.send({ type: "bluff", round: round.id, text: null }) }, say("ask_for_a_lie")));
  }];
}

function voting(page) {
  const { round, me } = page.state;
  return ["voting", [round.id, me.jokers, me.ownAnswer], () => {
    const joker = h("input", { id: "joker", type: "checkbox" });
    const onsubmit = (event) => {
      event.preventDefault();
      const answer = Number(new FormData(event.target).get("answer"));
      page.send({ type: "vote", round: round.id, answer, joker: joker.checked });
    };
    return h("form", { onsubmit },
      h("fieldset", { class: "answers" }, h("legend", {}, say("which_is_true")), round.answers.map(({ text }, place) =>
        h("label", {},
          h("input", { type: "radio", name: "answer", value: place, required: true, disabled: place === me.ownAnswer }),
          h("b", { class: "letter" }, parts.letter(place)),
          h("span", { class: "text" }, text),
          h("span", { class: "tags" }, place === me.ownAnswer && h("span", { class: "tag" }, say("your_lie")))))),
      me.jokers > 0 && h("label", { class: "tick" }, joker, say("joker", { count: me.jokers })),
      h("button", {}, say("vote")));
  }];
}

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
