// The board, as a path that winds to and fro, and the pieces on it.

import { say, svg } from "/dom.js";

const STEP = 100;
const MOST_SPACES = 120;
const MOST_IN_A_ROW = 26;
const HOP_MS = 220;

function layout(count) {
  const columns = Math.ceil(count / Math.ceil(count / MOST_IN_A_ROW));
  const place = (space) => {
    const row = Math.floor(space / columns);
    const column = row % 2 ? columns - 1 - (space % columns) : space % columns;
    return [(column + 0.5) * STEP, (row * 1.45 + 0.95) * STEP];
  };
  return { place, width: columns * STEP, height: (Math.ceil(count / columns) * 1.45 + 0.05) * STEP };
}

export function board({ board: spaces = [], players }) {
  if (!spaces.length || spaces.length > MOST_SPACES) return null;
  return ["board", [spaces, players.map(({ face }) => face)], () => {
    const all = [...spaces, { kind: "finish", mark: "🏁" }];
    const { place, width, height } = layout(all.length);
    return svg("svg", { class: "board", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": say("board") },
      svg("polyline", { points: all.map((_, space) => place(space)).join(" ") }),
      all.map((space, number) =>
        svg("g", { class: `space ${space.kind}`, transform: `translate(${place(number)})` },
          space.square ? svg("rect", { x: -36, y: -36, width: 72, height: 72, rx: 14 }) : svg("circle", { r: 39 }),
          svg("text", { y: 14 }, String(space.mark)))),
      players.map(({ face }, seat) =>
        svg("g", { class: `piece seat-${seat}` }, svg("circle", { r: 36 }), svg("text", { y: 16 }, face))));
  }];
}

// Pieces hop from space to space, and make room for each other.
export function movePieces(drawn, { board: spaces = [], scores }) {
  if (!drawn) return;
  const { place } = layout(spaces.length + 1);
  const goals = scores.map((score) => Math.min(score, spaces.length));
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const hop = () => {
    drawn.at = !drawn.at || still ? goals : drawn.at.map((at, seat) => at + Math.sign(goals[seat] - at));
    drawn.querySelectorAll(".piece").forEach((piece, seat) => {
      const together = drawn.at.flatMap((at, other) => (at === drawn.at[seat] ? [other] : []));
      const [x, y] = place(drawn.at[seat] || 0);
      const turn = (2 * Math.PI * together.indexOf(seat)) / together.length;
      const apart = together.length > 1 ? 17 + 3 * together.length : 0;
      const size = together.length > 1 ? 0.78 : 1.1;
      piece.style.transform = `translate(${x - apart * Math.cos(turn)}px, ${y - 42 - apart * Math.sin(turn)}px) scale(${size})`;
    });
    drawn.timer = drawn.at.some((at, seat) => at !== goals[seat]) && setTimeout(hop, HOP_MS);
  };
  if (String(goals) === drawn.goals) return;
  drawn.goals = String(goals);
  clearTimeout(drawn.timer);
  hop();
}
