// The big screen. It is sent only what the whole table may know.

import { board, movePieces } from "/board.js";
import { arrange, h, say } from "/dom.js";
import * as parts from "/parts.js";

export function drawScreen({ main, foot, state, door }) {
  const { round, game, winners } = state;
  const over = winners.length > 0;
  arrange(main, [
    ["stage", 0, () => h("div", { class: "stage" })],
    ["side", 0, () => h("div", { class: "side" })],
    board(state),
  ]);
  const [stage, side] = main.children;
  const lettered = !over && round?.answers.length > 0;
  stage.classList.toggle("lettered", Boolean(lettered));
  arrange(stage, [
    !game && invitation(door),
    over && parts.winners(state),
    !over && state.asked && parts.asked(state),
    !over && game && !round && !state.asked && between(state),
    !over && round && parts.question(state),
    lettered && parts.answers(state),
    !over && round && !lettered && parts.waiting(state),
    !over && round && parts.lastTruth(state),
  ]);
  arrange(side, [
    state.players.length > 0 && parts.scores(state),
    game && !over && state.players.some((player) => !player.phone) && invitation(door),
  ]);
  movePieces(main.querySelector(".board"), state);
  const long = state.captions.slice(-6).reduce((sum, { text }) => sum + text.length, 0) > 240;
  const heard = state.captions[state.captions.length - 1]?.heard;
  arrange(foot, [parts.captions(state, long && !heard ? 1 : 2)]);
  fit();
}

// Nobody scrolls a television.
function fit() {
  const stage = document.querySelector(".screen .stage");
  if (!stage) return;
  const wide = getComputedStyle(stage.parentElement).display === "grid";
  for (const zoom of [1, 0.9, 0.8, 0.7, 0.6]) {
    stage.style.zoom = zoom;
    if (!wide || document.documentElement.scrollHeight <= innerHeight) break;
  }
}
addEventListener("resize", fit);
document.addEventListener("load", fit, true);

const between = ({ bell, game }) => ["between", [bell, game], () =>
  h("section", { class: `between${bell ? " rung" : ""}` },
    h("img", { src: "/bell.svg", alt: "" }),
    h("h2", {}, say(bell ? "ding" : game)))];

const invitation = ({ address, code, qr }) => ["invitation", code, () =>
  h("section", { class: "card invitation" },
    h("img", { src: qr, alt: say("qr") }),
    h("div", {}, h("h2", {}, say("join_in")), h("p", {}, address), h("p", { class: "code" }, code.replace(/(...)/, "$1 "))))];
