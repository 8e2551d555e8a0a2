// The big screen. It is sent only what the whole table may know.

import { board, movePieces } from "/board.js";
import { arrange, h, say } from "/dom.js";
import { gameOf } from "/game.js";
import * as parts from "/parts.js";

export function drawScreen({ main, foot, state, welcome }) {
  const { game, winners } = state;
  const over = winners.length > 0;
  arrange(main, [
    ["stage", 0, () => h("div", { class: "stage" })],
    ["side", 0, () => h("div", { class: "side" })],
    board(state),
  ]);
  const [stage, side] = main.children;
  const own = over ? [parts.winners(state)] : gameOf(state).screen(state).filter(Boolean);
  stage.className = `stage ${over ? "" : gameOf(state).stageClass(state)}`;
  arrange(stage, own.length ? own : [game ? parts.between("title") : invitation(welcome)]);
  arrange(side, [
    state.players.length > 0 && parts.scores(state),
    game && !over && state.players.some((player) => !player.phone) && invitation(welcome),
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

const invitation = ({ address, code, qr }) => ["invitation", code, () =>
  h("section", { class: "card invitation" },
    h("img", { src: qr, alt: say("qr") }),
    h("div", {}, h("h2", {}, say("join_in")), h("p", {}, address), h("p", { class: "code" }, code.replace(/(...)/, "$1 "))))];
