// What a phone and the big screen both show. Each function gives a part for arrange().

import { art, h, listed, say } from "/dom.js";

export function asked({ asked: card, hearing }, remark) {
  return ["asked", [card, hearing], () =>
    h("section", { class: "card question" },
      h("p", { class: "kind" }, say("asked", card)),
      h("h2", {}, card.question),
      remark && h("p", {}, remark),
      hearing && h("p", { class: "description" }, `“${hearing}”`))];
}

export function clock({ clock: time }) {
  return time && ["clock", time, () => {
    const bar = h("span", { class: "sand" });
    bar.style.setProperty("--from", Math.min(1, time.left / time.of));
    bar.style.setProperty("--to", (time.left - 1) / time.of);
    return h("p", { class: `clock ${time.left > 1 ? "" : "late"}`, role: "timer" },
      h("b", {}, say("seconds", { count: time.left })), h("span", { class: "glass" }, bar));
  }];
}

export const between = (words) => ["between", say(words), () =>
  h("section", { class: "between" }, art("bell"), h("h2", {}, say(words)))];

export const farewell = ({ ended }) => ended && ["farewell", 0, () => h("p", { class: "hint" }, say("ended_hint"))];

export const isPaused = ({ offer }) => offer.menu === "pause";
export const isObjection = ({ offer, objected }) => objected || offer.menu === "objection";

export const isAboutARing = (refusal) => refusal.startsWith("ring_");

export function face({ players }, name, mood = "") {
  const seat = players.findIndex((player) => player.name === name);
  return seat >= 0 && art(`${players[seat].face}${mood && `-${mood}`}`, `face seat-${seat}`);
}

export const person = (state, name, mood, ...more) =>
  h("span", { class: "person" }, face(state, name, mood), h("span", { class: "name" }, name), ...more);

const notice = (look, sign, title, hint) =>
  h("section", { class: `card notice ${look}` }, art(sign), h("div", {}, h("h2", {}, title), hint && h("p", {}, hint)));

export function interruption(state) {
  if (!(isPaused(state) || isObjection(state))) return null;
  const about = isPaused(state)
    ? ["cup", say("paused"), say("paused_hint")]
    : ["gavel", say("objected"), state.offer.by && say("umpire", { name: state.offer.by })];
  return ["interruption", about, () => notice("interruption", ...about)];
}

export const decided = ({ decided: outcome }) =>
  outcome && ["decided", outcome, () => notice(`decided ${outcome.decision}`, "gavel", say(`decided_${outcome.decision}`))];

export const whoWon = ({ winners: names, finale }) =>
  finale.length ? finale.join(" ") : say(names.length > 1 ? "winners" : "winner", { names: listed(names) });

export function winners(state) {
  const { winners: names, players, awards, finale } = state;
  const cheering = finale.length ? players.map(({ name }) => name) : names;
  return ["winners", [names, awards, finale], () =>
    h("section", { class: `card winners ${players.length > 1 ? "beside-ranking" : ""}` },
      h("p", { class: "faces" }, art(names.length ? "trophy" : "medal"), cheering.map((name) => face(state, name, "happy"))),
      h("h2", {}, finale[0] || whoWon(state)),
      finale.slice(1).map((line) => h("p", {}, h("b", {}, line))),
      awards.length > 0 && h("ul", { class: "awards" }, awards.map((text) => h("li", {}, art("medal"), h("span", {}, text)))))];
}

export function scores(state) {
  const { players, scores: points, target, busy = [] } = state;
  return ["scores", [players, points, target, busy], () =>
    h("ul", { class: "scores", "aria-label": say("players") }, players.map(({ name, lost }, seat) =>
      h("li", {},
        face(state, name),
        h("span", { class: "name" }, name),
        lost ? mark(art("sleep"), "lost") : busy.includes(name) && mark("…", "thinking"),
        seat < points.length && h("b", {}, target ? say("score", { count: points[seat], target }) : points[seat]))))];
}

const mark = (sign, words) => h("span", { class: "mark", role: "img", "aria-label": say(words) }, sign);

function quoting(text, quotes) {
  const quote = [...quotes].sort((a, b) => b.length - a.length).find((each) => text.includes(`: ${each}`) || text.includes(` ${each}.`));
  if (!quote) return [text];
  const at = text.lastIndexOf(quote);
  return [...quoting(text.slice(0, at), quotes), h("span", { class: "quote" }, quote), ...quoting(text.slice(at + quote.length), quotes)];
}

// The newest, up to so many breaths of the host and so many characters. Older breaths get half the room.
export function captions(state, quotes, breaths, room = Infinity) {
  const shown = [];
  let left = room;
  for (const caption of [...state.captions].reverse()) {
    const same = shown.length > 0 && shown[0].breath === caption.breath;
    left -= caption.text.length;
    const isOlder = shown.length > (same ? 1 : 0);
    if ((shown.length > 0 && left < (isOlder ? room / 2 : 0)) || (!same && shown.length === breaths)) break;
    if (same) shown[0].text = `${caption.text} ${shown[0].text}`;
    else shown.unshift({ ...caption });
  }
  return ["captions", [shown, quotes], () =>
    h("ul", { class: "captions", "aria-label": say("captions") }, shown.map(({ text, by, heard }) =>
      h("li", { class: heard && "heard" }, heard ? `${by ? `${by}: ` : ""}“${text}”` : quoting(text, quotes))))];
}
