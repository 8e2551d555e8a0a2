// A private seat.

import { arrange, h, say } from "/dom.js";
import { gameOf } from "/game.js";
import { has, joining, standing } from "/joining.js";
import { announce, tell } from "/news.js";
import * as parts from "/parts.js";
import { MORE, open, sheet } from "/sheets.js";

const MARGIN_PX = 8;
const NUDGE_MS = [150, 80, 150];
let [scene, turn, covered, firstBreath] = ["", "", null, null];

export function drawPhone(page) {
  const { state } = page;
  const { me } = state;
  const game = gameOf(state);
  const playing = me.seat !== null && !state.finale;
  const cover = sheet(page);
  const refusal = page.refusal !== "not_now" && !parts.isAboutARing(page.refusal) && say(page.refusal);
  arrange(page.main, [
    refusal && ["refusal", refusal, () => h("p", { class: "note" }, refusal)],
    ...(cover || (me.name ? atTheTable(page, game) : joining(page))),
    !cover && parts.captions(state, game.quotes(state), has("deaf") ? 4 : 2),
  ]);
  arrange(page.foot, me.name && !state.ended ? [...(playing && !cover && !state.offer.menu ? game.underThumb(page) : []), commands(page)] : []);
  for (const button of page.foot.querySelectorAll("[data-wish]")) {
    button.setAttribute("aria-disabled", !me.wishes.includes(button.dataset.wish));
  }
  tell(me.name ? news(state, game) : []);
  nudge(me.menu.length ? state.offer.by && state.offer.menu : playing && game.turn(state));
  const pictures = [...page.main.querySelectorAll(".question img")].map(({ complete }) => complete);
  const now = JSON.stringify([cover || [game.scene(state), me.menu], me.name, refusal, pictures]);
  if (now !== scene && !(cover && covered === page.sheet)) bringIntoView(page);
  if (cover && covered !== page.sheet) Object.assign(page.main.querySelector("h2"), { tabIndex: -1 }).focus();
  [scene, covered] = [now, page.sheet];
}

// From the top, down until the form under a question is clear of the commands, or the question would leave.
function bringIntoView({ main, foot }) {
  scrollTo(0, 0);
  const [question, form] = [".question h2", ".question ~ form"].map((part) => main.querySelector(part));
  if (!question || !form) return;
  const hidden = form.getBoundingClientRect().bottom - foot.getBoundingClientRect().top;
  scrollTo(0, Math.min(hidden + MARGIN_PX, question.getBoundingClientRect().top - MARGIN_PX));
}

function atTheTable(page, game) {
  const { state } = page;
  const seated = state.me.seat !== null;
  const choosing = !seated && !state.players.length && !state.me.out;
  const disputed = parts.isObjection(state) ? game.lastMove(state) : [];
  const isUp = (part) => part && disputed.some((other) => other && other[0] === part[0]);
  return [
    parts.interruption(state),
    parts.decided(state),
    ...disputed,
    state.finale && parts.winners(state),
    parts.farewell(state) || menu(page),
    !seated && !choosing && standing(page),
    ...(state.finale ? game.lastMove(state) : seated ? game.phone(page) : []).filter((part) => !isUp(part)),
    state.players.length > 0 && parts.scores(state),
  ];
}

// A screen reader never reads a secret out unasked.
function news(state, game) {
  const { me, decided, finale } = state;
  const said = state.captions.filter(({ heard }) => !heard);
  const { breath } = said[said.length - 1] || { breath: 0 };
  if (firstBreath === null || breath < firstBreath) firstBreath = breath;
  const fresh = said.filter((caption) => caption.breath >= firstBreath);
  const asked = me.menu.length > 0 && !parts.isPaused(state) ? said.slice(-1) : [];
  return [
    ...(me.seat === null ? [] : game.news(state)),
    parts.isPaused(state) && [say("paused")],
    parts.isObjection(state) && [say("objected")],
    decided && [say(`decided_${decided.decision}`), decided.number],
    state.scores.length > 0 && [theScore(state)],
    finale && [parts.whoWon(state)],
    ...(has("deaf") ? fresh : asked).map(({ text, number }) => [text, number]),
  ];
}

const theScore = ({ players, scores }) =>
  say("scores_now", { scores: players.map(({ name }, seat) => `${name} ${scores[seat] || 0}`).join(", ") });

// For one who cannot hear that it is their turn.
function nudge(now) {
  if (now && now !== turn && has("deaf")) {
    if (navigator.vibrate) navigator.vibrate(NUDGE_MS);
    document.getElementById("top").animate({ backgroundColor: ["#7a5cff", "transparent"] }, 900);
  }
  turn = now;
}

function menu(page) {
  const { me, captions, offer } = page.state;
  const said = captions.filter(({ heard }) => !heard).pop();
  const asked = said && offer.menu !== "pause" && said.text;
  return me.menu.length > 0 && ["menu", [me.menu, asked], () =>
    h("section", { class: `card menu of-${offer.menu}` }, asked && h("h2", {}, asked), me.menu.map(([phrase, intent], place) =>
      h("button", { id: `choice-${offer.menu}-${place}`, "data-intent": intent, onclick: () => page.send({ type: "call", phrase }) }, phrase)))];
}

// The same buttons in the same places all evening, so that none comes to lie where another was.
function commands(page) {
  const wish = (intent) => page.send({ type: "wish", intent });
  const repeat = () => {
    const { asked, captions, me } = page.state;
    const said = captions.filter(({ heard }) => !heard).pop();
    if (asked || said) announce(asked ? asked.question : said.text);
    if (me.wishes.includes("repeat")) wish("repeat");
    open(page, null);
  };
  const score = () => {
    open(page, null);
    announce(theScore(page.state));
    const list = page.main.querySelector(".scores");
    if (!list) return;
    list.scrollIntoView({ block: "center" });
    list.animate({ opacity: [0.3, 1] }, 600);
  };
  const urgent = (intent) => () => {
    wish(intent);
    open(page, null);
    // Or the space bar, which is also the bell, would press this button again.
    Object.assign(page.main, { tabIndex: -1 }).focus({ preventScroll: true });
  };
  const button = (id, onclick, attributes) => h("button", { id, class: "quiet", onclick, ...attributes }, page.commands[id] || say(id));
  return ["commands", page.commands, () =>
    h("div", { class: "row commands" },
      button("repeat", repeat),
      button("score", score),
      ["objection", "pause"].map((intent) => button(intent, urgent(intent), { "data-wish": intent })),
      button("more", () => open(page, page.sheet ? null : MORE)))];
}
