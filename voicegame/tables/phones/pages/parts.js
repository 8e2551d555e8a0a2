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

export const between = (words, look = "") => ["between", [say(words), look], () =>
  h("section", { class: `between ${look}` }, h("img", { src: "/bell.svg", alt: "" }), h("h2", {}, say(words)))];

export function winners({ winners: names, players }) {
  const faces = players.filter(({ name }) => names.includes(name)).map(({ face }) => face).join(" ");
  return ["winners", names, () =>
    h("section", { class: "card winners" },
      h("p", { class: "faces", "aria-hidden": "true" }, `🏆 ${faces}`),
      h("h2", {}, say(names.length > 1 ? "winners" : "winner", { names: listed(names) })))];
}

export function scores({ players, scores: points, target, busy = [] }) {
  return ["scores", [players, points, target, busy], () =>
    h("ul", { class: "scores", "aria-label": say("players") }, players.map((player, seat) =>
      h("li", { class: `seat-${seat}` },
        h("span", { class: "face", "aria-hidden": "true" }, player.face),
        h("span", { class: "name" }, player.name),
        busy.includes(player.name) && h("span", { role: "img", "aria-label": say("thinking") }, "…"),
        seat < points.length && h("b", {}, target ? say("score", { count: points[seat], target }) : points[seat]))))];
}

export function captions(state, breaths) {
  const lines = [];
  for (const caption of state.captions) {
    const last = lines[lines.length - 1];
    if (last?.breath === caption.breath) last.text += ` ${caption.text}`;
    else lines.push({ ...caption });
  }
  const shown = lines.slice(-breaths);
  return ["captions", shown, () =>
    h("ul", { class: "captions", "aria-label": say("captions") }, shown.map(({ text, by, heard }) =>
      h("li", { class: heard && "heard" }, heard ? `${by ? `${by}: ` : ""}“${text}”` : text)))];
}
