// The board, as a path that winds to and fro, and the pieces on it.

import { h, say, svg } from "/dom.js";

const STEP = 100;
const MOST_SPACES = 120;
const MOST_IN_A_ROW = 26;
const HOP_MS = 260;
const FINISH = { kind: "finish", art: "flag" };
// By name, so that a piece hops on from where it was last seen, on a slim board or a large one.
const seenAt = new Map();

function layout(count, large) {
  const most = large ? Math.max(10, Math.ceil(Math.sqrt(count * 5.6))) : MOST_IN_A_ROW;
  const columns = Math.ceil(count / Math.ceil(count / most));
  const place = (space) => {
    const row = Math.floor(space / columns);
    const column = row % 2 ? columns - 1 - (space % columns) : space % columns;
    return [(column + 0.7) * STEP, (row * 1.45 + 1.15) * STEP];
  };
  return { place, width: (columns + 0.4) * STEP, height: (Math.ceil(count / columns) * 1.45 + 0.25) * STEP };
}

const picture = (name, side) => svg("image", { href: `/${name}.svg`, x: -side / 2, y: -side / 2, width: side, height: side });

const drawnSpace = ({ kind, mark, art, square }, where = [0, 0]) =>
  svg("g", { class: `space ${kind}`, transform: `translate(${where})` },
    square ? svg("rect", { x: -37, y: -37, width: 74, height: 74, rx: 14 }) : svg("circle", { r: 40 }),
    art ? picture(art, 56) : kind === "start" ? svg("path", { d: "M-11-18L19 0L-11 18z" }) : mark && svg("text", { y: 14 }, String(mark)));

export function board({ board: spaces = [], players }, large) {
  if (!spaces.length || spaces.length > MOST_SPACES) return null;
  return ["board", [spaces, large, players.map(({ name, face }) => [name, face])], () => {
    const all = [...spaces, FINISH];
    const { place, width, height } = layout(all.length, large);
    const drawn = svg("svg", { class: "board", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say("board") },
      svg("polyline", { points: all.map((_, space) => place(space)).join(" ") }),
      all.map((space, number) => drawnSpace(space, place(number))),
      players.map(({ face }, seat) => svg("g", { class: `piece seat-${seat}` }, svg("circle", { r: 36 }), picture(face, 62))));
    return Object.assign(drawn, { place });
  }];
}

export const legend = (meanings) => ["legend", meanings, () =>
  h("ul", { class: "legend" }, [...meanings, [FINISH, say("finish")]].map(([space, words]) =>
    h("li", {}, svg("svg", { viewBox: "-48 -48 96 96", "aria-hidden": "true" }, drawnSpace(space)), words)))];

// Pieces hop from space to space, and make room for each other.
export function movePieces(drawn, { board: spaces = [], scores, players }) {
  if (!drawn) return;
  const goals = players.map((_, seat) => Math.min(scores[seat] || 0, spaces.length));
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const at = () => players.map(({ name }, seat) => (seenAt.has(name) && !still ? Math.min(seenAt.get(name), spaces.length) : goals[seat]));
  const put = (now) => {
    drawn.querySelectorAll(".piece").forEach((piece, seat) => {
      const together = now.flatMap((space, other) => (space === now[seat] ? [other] : []));
      const [x, y] = drawn.place(now[seat]);
      const turn = (2 * Math.PI * together.indexOf(seat)) / together.length;
      const apart = together.length > 1 ? 17 + 3 * together.length : 0;
      const size = together.length > 2 ? 0.7 : together.length > 1 ? 0.85 : 1.1;
      piece.style.transform = `translate(${x - apart * Math.cos(turn)}px, ${y - 52 - apart * Math.sin(turn)}px) scale(${size})`;
      seenAt.set(players[seat].name, now[seat]);
    });
    const hop = () => drawn.isConnected && put(now.map((space, seat) => space + Math.sign(goals[seat] - space)));
    drawn.timer = String(now) !== String(goals) && setTimeout(hop, HOP_MS);
  };
  if (String(goals) === drawn.goals) return;
  drawn.goals = String(goals);
  clearTimeout(drawn.timer);
  if (!goals.some(Boolean)) seenAt.clear();
  put(at());
}
