// The big screen, where each moment has the whole stage. It is sent only what the whole table may know.

import { board, legend, movePieces } from "/board.js";
import { arrange, art, h, say } from "/dom.js";
import { fit } from "/fit.js";
import { gameOf } from "/game.js";
import { isFresh, whenOneEnds } from "/moments.js";
import * as parts from "/parts.js";

const OUTCOME_MS = 2500;
const CAPTION_ROOM = 300;
const SHORT_NAME = 10;
const CONFETTI = 36;

export function drawScreen(page) {
  const { main, foot, state, welcome } = page;
  const game = gameOf(state);
  const [look, shown] = onStage(page, game);
  const has = (name) => look.split(" ").includes(name);
  const track = (has("move") || has("beside")) && board(state, has("move"));
  whenOneEnds(page.draw);
  document.body.className = `screen at-${look.split(" ")[0]} ${state.players.some(({ name }) => name.length > SHORT_NAME) ? "long-names" : ""}`;
  arrange(main, [
    has("finale") && ["confetti", 0, confetti],
    ["frame", 0, () => h("div", { class: "frame" }, h("div", { class: "stage" }))],
    track,
    track && legend(game.legend(state)),
    !has("finale") && !has("reveal") && ["strip", 0, () => h("div", { class: "strip" })],
  ]);
  const [stage, strip] = [".stage", ".strip"].map((name) => main.querySelector(name));
  stage.className = `stage ${look}`;
  arrange(stage, shown);
  const hasRoom = !state.full || (parts.isPaused(state) && state.players.some(({ free }) => free));
  if (strip) arrange(strip, [state.players.length > 0 && parts.scores(state), state.game && hasRoom && invitation(welcome, false)]);
  movePieces(main.querySelector(".board"), state);
  arrange(foot, [parts.captions(state, game.quotes(state), 2, has("lettered") ? CAPTION_ROOM / 2 : CAPTION_ROOM)]);
  fit(stage);
}

function onStage(page, game) {
  const { state, welcome } = page;
  const interruption = parts.interruption(state);
  if (interruption) return ["break", [interruption, ...game.lastMove(state), parts.isObjection(state) && choices(page)]];
  if (state.decided && !state.asked && isFresh("decided", state.decided.number, OUTCOME_MS)) return ["break", [parts.decided(state)]];
  if (!game.lingers(state)) {
    if (state.finale) return ["finale", [...game.lastMove(state), parts.winners(state), ranking(state), choices(page), parts.farewell(state)]];
    if (!state.game) return ["lobby", [!state.full && invitation(welcome, true), menu(state) || (state.full && parts.between("players")), choices(page)]];
    if (state.offer.menu) return ["menu beside", [menu(state), choices(page)]];
  }
  const shown = game.screen(state);
  return shown.some(Boolean) ? [game.stageClass(state), [parts.decided(state), ...shown]] : ["move", [parts.between("title")]];
}

function menu({ offer, captions }) {
  const said = captions.filter(({ heard }) => !heard).pop();
  return offer.menu && said && ["menu", said.text, () => h("h2", { class: "asking" }, said.text)];
}

function choices({ state, faces }) {
  const { menu: name, choices: offered, intents } = state.offer;
  const sign = (choice) => parts.face(state, choice) || (faces[choice] && art(faces[choice], "face"));
  return offered.length > 0 && ["choices", [name, offered], () =>
    h("ul", { class: "choices" }, offered.map((choice, place) => h("li", { "data-intent": intents[place] }, sign(choice), h("span", {}, choice))))];
}

function ranking(state) {
  const { players, scores, winners } = state;
  const order = players.map((_, seat) => seat).sort((a, b) => scores[b] - scores[a] || a - b);
  return players.length > 1 && ["ranking", [players, scores], () =>
    h("ol", { class: "scores ranking", "aria-label": say("ranking") }, order.map((seat) => {
      const { name } = players[seat];
      const won = winners.includes(name);
      return h("li", { class: won && "first" },
        h("b", { class: "place" }, `${won ? 1 : scores.filter((score) => score > scores[seat]).length + 1}.`),
        parts.face(state, name, won ? "happy" : ""), h("span", { class: "name" }, name), h("b", {}, scores[seat] || 0));
    }))];
}

const confetti = () =>
  h("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, (_, number) => {
    const piece = h("i", { class: `seat-${number % 6}` });
    Object.assign(piece.style, { left: `${(number * 37) % 98}%`, animationDelay: `${(number * 7) % 12}00ms` });
    return piece;
  }));

const invitation = ({ address, others, code, qr }, whole) => ["invitation", [code, whole], () =>
  h("section", { class: "card invitation" },
    h("img", { src: qr, alt: say("qr") }),
    h("div", {},
      h("h2", {}, say("join_in")),
      h("p", {}, address),
      h("p", { class: "code" }, code.replace(/(...)/, "$1 ")),
      whole && others.length > 0 && h("p", { class: "others" }, say("or_try", { others: others.join(", ") }))))];
