// Starts a phone, or the big screen.

import { announce, arrange, h, learn, recall, remember, say } from "/dom.js";
import { Connection } from "/connection.js";
import { drawPhone } from "/phone.js";
import { drawScreen } from "/screen.js";

const screen = location.pathname === "/screen";
const [main, top, foot, offline] = ["main", "top", "foot", "offline"].map((id) => document.getElementById(id));
const page = { main, foot, state: null, welcome: null, refusal: "", send, draw };
document.body.className = screen ? "screen" : "phone";

const connection = new Connection(screen, location.hash.slice(1), take, (online) => {
  const text = online || page.state?.winners.length ? "" : say("offline");
  if (offline.textContent !== text) offline.textContent = text;
});
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => {
  connection.enter(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
});

function send(message) {
  page.refusal = "";
  if (!connection.send(message)) announce(say("offline"));
}

function take(message, admitted) {
  if (message.words) learn(message.lang, message.words);
  if (message.type === "welcome") Object.assign(page, { welcome: message, refusal: "" });
  if (message.type === "state") page.state = message;
  if (message.type === "refused") {
    page.refusal = message.why;
    if (!admitted) page.state = null;
    announce(say(message.why));
  }
  if (page.state || !admitted) draw();
}

function draw() {
  const contrast = recall("contrast") ? recall("contrast") === "high" : matchMedia("(prefers-contrast: more)").matches;
  document.documentElement.classList.toggle("contrast", contrast);
  const me = page.state?.me;
  const player = page.state?.players[me?.seat];
  arrange(top, [
    ["title", [me?.name, player?.face], () =>
      h("h1", {}, player ? h("span", { "aria-hidden": "true" }, player.face) : h("img", { src: "/bell.svg", alt: "" }), me?.name || "voicegame")],
    ["contrast", contrast, () =>
      h("button", { id: "contrast", class: "quiet", "aria-pressed": String(contrast), onclick() {
        remember("contrast", contrast ? "usual" : "high");
        draw();
      } }, say("contrast"))],
  ]);
  if (page.state) return (screen ? drawScreen : drawPhone)(page);
  arrange(main, [["code", 0, codeForm], page.refusal !== "need_code" && ["refusal", page.refusal, () => h("p", { class: "note" }, say(page.refusal))]]);
  arrange(foot, []);
}

function codeForm() {
  const field = h("input", { id: "code", inputmode: "numeric", autocomplete: "off", required: true, maxlength: 20 });
  const onsubmit = (event) => {
    event.preventDefault();
    connection.enter(field.value.replace(/\D/g, ""));
  };
  return h("form", { class: "card", onsubmit }, h("h2", {}, h("label", { for: "code" }, say("need_code"))), field, h("button", {}, say("enter")));
}
