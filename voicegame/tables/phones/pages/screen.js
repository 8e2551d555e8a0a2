// The big screen. It is sent only what the whole table may know.

import { board, movePieces } from "/board.js";
import { arrange, h, say } from "/dom.js";
import { fit } from "/fit.js";
import { gameOf } from "/game.js";
import * as parts from "/parts.js";

export function drawScreen({ main, foot, state, welcome }) {
  arrange(main, [
    ["frame", 0, () => h("div", { class: "frame" }, h("div", { class: "stage" }))],
    board(state),
    ["strip", 0, () => h("div", { class: "strip" })],
  ]);
  const stage = main.querySelector(".stage");
  const [look, shown] = onStage(state, gameOf(state));
  stage.className = `stage ${look}`;
  arrange(stage, shown.some(Boolean) ? shown : [state.game ? parts.between("title") : invitation(welcome, true)]);
  arrange(main.querySelector(".strip"), [state.players.length > 0 && parts.scores(state), state.game && !state.ended && invitation(welcome, false)]);
  movePieces(main.querySelector(".board"), state);
  fit(stage, (room) => arrange(foot, [parts.captions(state, 2, room)]));
}

function onStage(state, game) {
  const interruption = parts.interruption(state);
  if (interruption) return ["", [interruption]];
  if (state.winners.length) return ["", [...game.lastMove(state), parts.winners(state), parts.farewell(state)]];
  return [game.stageClass(state), game.screen(state)];
}

const invitation = ({ address, others, code, qr }, whole) => ["invitation", [code, whole], () =>
  h("section", { class: "card invitation" },
    h("img", { src: qr, alt: say("qr") }),
    h("div", {},
      h("h2", {}, say("join_in")),
      h("p", {}, address),
      h("p", { class: "code" }, code.replace(/(...)/, "$1 ")),
      whole && others.length > 0 && h("p", { class: "others" }, say("or_try", { others: others.join(", ") }))))];
