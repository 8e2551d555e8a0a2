// The table's microphone and loudspeaker.

import { stayAwake } from "/awake.js";
import { arrange, h, learn, recall, remember, say } from "/dom.js";
import { Line } from "/line.js";
import { openSound } from "/sound.js";

const RETRY_MS = 500;
const NEWS_MS = 1000;
const LOST_MS = 1000;
const QUIETEST_DB = -70;
const main = document.getElementById("main");
const meter = h("meter", { id: "level", min: QUIETEST_DB, max: 0, high: -3, optimum: -30, value: QUIETEST_DB });
const status = h("p", { role: "status", class: "note" });
let [sound, line, retry, token, trouble, news] = [null, null, 0, "", "", {}];
let [lastReply, lastHeard, level, starting] = [0, 0, QUIETEST_DB, false];

function takeTheNumber() {
  if (location.hash.length > 1) remember("speaker", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  draw();
}

async function start() {
  if (starting) return;
  [starting, token, trouble] = [true, "", ""];
  try {
    sound = await openSound(hear);
    sound.track.onended = () => stop("speaker_stopped");
    sound.context.onstatechange = () => sound && sound.context.state === "running" && connect();
    [lastReply, lastHeard] = [0, performance.now()];
    connect();
  } catch {
    trouble = "no_microphone";
  }
  starting = false;
  draw();
}

function stop(why) {
  clearTimeout(retry);
  if (line) line.close();
  if (sound) sound.close();
  [sound, line, trouble] = [null, null, why];
  if (why === "wrong_code") remember("speaker", "");
  draw();
}

function connect() {
  clearTimeout(retry);
  if (line) line.close();
  sound.play(null);
  line = new Line(play, (why) => {
    if (why) return stop(why);
    sound.play(null);
    retry = setTimeout(connect, RETRY_MS);
  });
  line.open({ code: recall("speaker"), rate: sound.context.sampleRate, token }, (given) => {
    token = given;
  });
}

function hear(piece) {
  const peak = piece.sound.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1);
  level = Math.max(level - 0.6, 20 * Math.log10(peak / 32768));
  lastHeard = performance.now();
  meter.value = level;
  if (line) line.send(piece);
}

function play(piece) {
  lastReply = performance.now();
  if (piece.sound.length) sound.play(piece);
}

async function askForNews() {
  try {
    const aborter = new AbortController();
    setTimeout(() => aborter.abort(), 5 * NEWS_MS);
    news = await (await fetch("/speaker/news", { headers: { Authorization: `Bearer ${token}` }, signal: aborter.signal })).json();
    learn(news.lang, news.words);
  } catch {}
  draw();
  setTimeout(askForNews, NEWS_MS);
}

function situation() {
  const now = performance.now();
  if (!sound) return trouble && say(trouble);
  if (now - lastHeard > LOST_MS) return say("speaker_stopped");
  if (now - lastReply > LOST_MS) return say(lastReply ? "speaker_lost" : "speaker_connecting");
  return news.waking ? say("speaker_waiting", { phrase: news.waking }) : say("speaker_listening");
}

function draw() {
  if (!news.words) return;
  stayAwake(Boolean(sound));
  if (status.textContent !== situation()) status.textContent = situation();
  const halted = !sound || performance.now() - lastHeard > LOST_MS;
  const again = () => {
    stop("");
    start();
  };
  arrange(main, [
    ["title", 0, () => h("h2", {}, say("speaker_title"))],
    ["status", 0, () => status],
    !recall("speaker") ? ["code", 0, numberForm] : halted && ["start", 0, () => h("button", { id: "start", onclick: again }, say("speaker_start"))],
    !sound && ["hint", 0, () => h("p", { class: "hint" }, say("speaker_hint"))],
    sound && ["level", 0, () => h("p", {}, h("label", { for: "level" }, say("speaker_level")), meter)],
    sound && news.said && ["said", news.said, () => h("p", { class: "card" }, news.said)],
    sound && ["stop", 0, () => h("button", { id: "stop", class: "quiet", onclick: () => stop("") }, say("speaker_stop"))],
    sound && news.qr && ["join", news.code, () =>
      h("details", {}, h("summary", {}, say("speaker_join")),
        h("div", { class: "card" }, h("img", { src: news.qr, alt: say("qr") }), h("p", {}, `${news.address} · ${news.code}`)))],
  ]);
}

function numberForm() {
  const field = h("input", { id: "code", inputmode: "numeric", autocomplete: "off", required: true, maxlength: 20 });
  const onsubmit = (event) => {
    event.preventDefault();
    remember("speaker", field.value.replace(/\D/g, ""));
    trouble = "";
    draw();
  };
  return h("form", { class: "card", onsubmit }, h("label", { for: "code" }, say("speaker_number")), field, h("button", {}, say("enter")));
}

document.addEventListener("visibilitychange", () => sound && !document.hidden && sound.context.resume());
addEventListener("hashchange", takeTheNumber);
takeTheNumber();
askForNews();
setInterval(draw, LOST_MS / 4);
