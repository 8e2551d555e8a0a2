// What a phone and the big screen both show. Each function gives a part for arrange().

import { h, listed, say } from "/dom.js";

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
  h("section", { class: "between" }, h("img", { src: "/bell.svg", alt: "" }), h("h2", {}, say(words)))];

export const farewell = ({ ended }) => ended && ["farewell", 0, () => h("p", { class: "hint" }, say("ended_hint"))];

export const isPaused = ({ offer }) => offer.menu === "pause";
export const isObjection = ({ offer, objected }) => objected || offer.menu === "objection";

// A pause or an objection, with the last thing that the host has said.
export function interruption(state) {
  if (!(isPaused(state) || isObjection(state))) return null;
  const [sign, title, hint] = isPaused(state)
    ? ["☕", say("paused"), say("paused_hint")]
    : ["⚖️", say("objected"), state.offer.by && say("umpire", { name: state.offer.by })];
  return ["interruption", [title, hint], () =>
    h("section", { class: "card interruption" }, h("p", { class: "faces", "aria-hidden": "true" }, sign), h("h2", {}, title), hint && h("p", {}, hint))];
}

export const whoWon = ({ winners: names }) => say(names.length > 1 ? "winners" : "winner", { names: listed(names) });

export function winners(state) {
  const { winners: names, players, awards } = state;
  const faces = players.filter(({ name }) => names.includes(name)).map(({ face }) => face).join("");
  return ["winners", [names, awards], () =>
    h("section", { class: "card winners" },
      h("p", { class: "faces", "aria-hidden": "true" }, `🏆${faces}`),
      h("h2", {}, whoWon(state)),
      awards.length > 0 && h("ul", { class: "awards" }, awards.map((text) => h("li", {}, h("span", { class: "medal", "aria-hidden": "true" }, "🏅"), ` ${text}`))))];
}

export function scores({ players, scores: points, target, busy = [] }) {
  return ["scores", [players, points, target, busy], () =>
    h("ul", { class: `scores of-${players.length}`, "aria-label": say("players") }, players.map((player, seat) =>
      h("li", { class: `seat-${seat}` },
        h("span", { class: "face", "aria-hidden": "true" }, player.face),
        h("span", { class: "name" }, player.name),
        player.lost ? mark("💤", "lost") : busy.includes(player.name) && mark("…", "thinking"),
        seat < points.length && h("b", {}, target ? say("score", { count: points[seat], target }) : points[seat]))))];
}

const mark = (sign, words) => h("span", { class: "mark", role: "img", "aria-label": say(words) }, sign);

// The newest, up to so many breaths of the host and so many characters.
export function captions(state, breaths, room = Infinity) {
  const shown = [];
  let left = room;
  for (const caption of [...state.captions].reverse()) {
    const same = shown.length > 0 && shown[0].breath === caption.breath;
    left -= caption.text.length;
    if ((shown.length > 0 && left < 0) || (!same && shown.length === breaths)) break;
    if (same) shown[0].text = `${caption.text} ${shown[0].text}`;
    else shown.unshift({ ...caption });
  }
  return ["captions", shown, () =>
    h("ul", { class: "captions", "aria-label": say("captions") }, shown.map(({ text, by, heard }) =>
      h("li", { class: heard && "heard" }, heard ? `${by ? `${by}: ` : ""}“${text}”` : text)))];
}
