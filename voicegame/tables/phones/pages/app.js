// Starts a phone, or the big screen. All scripts and styles keep to what Chromium 69 knows.

import { stayAwake } from "/awake.js";
import { Connection } from "/connection.js";
import { arrange, art, h, learn, preload, recall, remember, say } from "/dom.js";
import { guarded } from "/guard.js";
import { announce } from "/news.js";
import { between, farewell, isAboutARing } from "/parts.js";
import { drawPhone } from "/phone.js";
import { drawScreen } from "/screen.js";

const screen = location.pathname === "/screen";
const [main, top, foot, offline] = ["main", "top", "foot", "offline"].map((id) => document.getElementById(id));
const page = { main, foot, state: null, welcome: null, commands: {}, faces: {}, refusal: "", sheet: null, send, handIn, confirm, draw };
let online = true;
let unconfirmed = null;
document.body.className = screen ? "screen" : "phone";

// The plain page hands its seat over to the secure one.
const [, handedOver] = location.hash.split("#seat=");
if (handedOver) remember("token", handedOver);
const connection = new Connection(screen, handedOver ? "" : location.hash.slice(1), take, (now) => {
  online = now;
  warn();
});
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => {
  connection.enter(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
});
addEventListener("resize", () => screen && page.state && draw());
document.addEventListener("load", ({ target }) => target.matches(".mystery, .question img") && draw(), true);

function send(message) {
  page.refusal = "";
  if (!connection.send(message)) announce(say("offline"));
}

// After a lost connection it is sent again, until the game has replied. `turnIn` names the turn
// that a state offers the player, if it offers one.
function handIn(message, turnIn, onTaken = () => {}) {
  unconfirmed = { message, onTaken, turnIn, turn: turnIn(page.state), due: false };
  send(message);
  warn();
}

// A game that is resumed takes a while to come back to that turn, and would refuse it until then.
function handInAgain(turn) {
  if (turn === unconfirmed.turn) {
    unconfirmed.due = false;
    send(unconfirmed.message);
  } else if (turn) unconfirmed = null;
}

// For what cannot be undone. The question lapses once `holds` is false of the state.
function confirm(question, act, holds = () => true) {
  page.sheet = { question, act, holds };
  draw();
}

function warn() {
  const quiet = online || (page.state && page.state.ended);
  const text = quiet ? "" : `${say("offline")} ${unconfirmed ? say("unsent") : ""}`.trim();
  if (offline.textContent !== text) offline.textContent = text;
}

function take(message, admitted) {
  if (message.words) learn(message.lang, message.words);
  if (message.commands) Object.assign(page, { commands: message.commands, faces: message.faces });
  if (message.type === "welcome") {
    Object.assign(page, { welcome: message, refusal: "" });
    if (unconfirmed) unconfirmed.due = true;
  }
  if (message.type === "state") {
    if (page.state && page.state.hearing !== message.hearing && isAboutARing(page.refusal)) page.refusal = "";
    page.state = message;
    if (unconfirmed && unconfirmed.due) handInAgain(unconfirmed.turnIn(message));
  }
  if (unconfirmed && !unconfirmed.due && (message.type === "taken" || message.type === "refused")) {
    if (message.type === "taken") unconfirmed.onTaken();
    unconfirmed = null;
  }
  if (message.type === "refused") {
    page.refusal = message.why;
    if (!admitted) page.state = null;
    if (message.why !== "not_now") announce(say(message.why));
  }
  if (page.state || !admitted) draw();
}

function draw() {
  guarded(() => {
    const { state } = page;
    stayAwake(Boolean(state) && !state.ended);
    drawTop();
    // The program may end with the game, before the finale's pictures have been asked for.
    if (state) preload(["trophy", "medal", ...state.players.flatMap(({ face }) => [face, `${face}-happy`, `${face}-oops`])]);
    if (state && (!state.ended || state.finale)) return (screen ? drawScreen : drawPhone)(page);
    arrange(main, state ? [between("ended"), farewell(state)] : asking());
    arrange(foot, []);
  });
}

function drawTop() {
  const contrast = recall("contrast") ? recall("contrast") === "high" : matchMedia("(prefers-contrast: more)").matches;
  document.documentElement.classList.toggle("contrast", contrast);
  const { name, seat } = (page.state && page.state.me) || {};
  const { face } = (page.state && page.state.players[seat]) || {};
  arrange(top, [
    ["title", [name, face], () =>
      h("h1", {}, art(face || "bell"), name || "voicegame")],
    ["contrast", contrast, () =>
      h("button", { id: "contrast", class: "quiet", "aria-pressed": String(contrast), onclick() {
        remember("contrast", contrast ? "usual" : "high");
        draw();
      } }, say("contrast"))],
  ]);
}

function asking() {
  const { refusal } = page;
  return refusal ? [["code", 0, codeForm], refusal !== "need_code" && ["refusal", refusal, () => h("p", { class: "note" }, say(refusal))]] : [];
}

function codeForm() {
  const field = h("input", { id: "code", inputmode: "numeric", autocomplete: "off", required: true, maxlength: 20 });
  const onsubmit = (event) => {
    event.preventDefault();
    connection.enter(field.value.replace(/\D/g, ""));
  };
  return h("form", { class: "card", onsubmit }, h("h2", {}, h("label", { for: "code" }, say("need_code"))), field, h("button", {}, say("enter")));
}
