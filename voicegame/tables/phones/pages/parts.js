// What a phone and the big screen both show. Each function gives a part for arrange().

import { h, listed, say } from "/dom.js";

export const letter = (place) => "ABCDEFG"[place];

export function question({ round }) {
  const { id, chef, kind, picture, description } = round;
  return ["question", id, () =>
    h("section", { class: `card question ${kind}` },
      h("p", { class: "kind" }, `${say(kind)} · ${say("chef", { name: chef })}`),
      h("h2", {}, round.question),
      picture && h("img", { src: picture, alt: say("picture_alt") }),
      description && h("p", { class: "description" }, description))];
}

export function answers({ round }, me) {
  return ["answers", [round.id, round.answers, me?.vote, me?.ownAnswer], () =>
    h("ol", { class: "answers", "aria-label": say("answers") }, round.answers.map((answer, place) => {
      const revealed = "true" in answer;
      const tags = revealed ? verdict(answer) : [
        me?.vote === place && h("span", { class: "tag" }, say("your_vote")),
        me?.ownAnswer === place && h("span", { class: "tag" }, say("your_lie")),
      ];
      return h("li", { class: revealed ? (answer.true ? "truth" : "lie") : "" },
        h("b", { class: "letter" }, letter(place)),
        h("span", { class: "text" }, answer.text),
        h("span", { class: "tags" }, tags));
    }))];
}

function verdict({ true: truth, authors, voters, jokers }) {
  const source = truth ? `✓ ${say("truth")}` : authors.length ? say("lie_by", { names: listed(authors) }) : say("house_lie");
  const named = voters.map((name) => (jokers.includes(name) ? say("with_joker", { name }) : name));
  return [
    h("span", { class: "tag source" }, source),
    named.length > 0 && h("span", { class: "tag" }, say("chosen_by", { names: listed(named) })),
  ];
}

export function waiting({ round, players }) {
  const names = round.waiting.map((seat) => players[seat].name);
  return names.length > 0 && ["waiting", names, () => h("p", { class: "hint" }, say("waiting_for", { names: listed(names) }))];
}

export function lastTruth({ lastTruth: last, round }) {
  return last && !round.answers.length && ["last", last, () => h("p", { class: "hint" }, say("last_truth", last))];
}

export function asked({ asked: card, race, hearing }) {
  return ["asked", [card, hearing], () =>
    h("section", { class: "card question" },
      h("p", { class: "kind" }, say("asked", card)),
      h("h2", {}, card.question),
      race && card.ringers.length > 0 && h("p", {}, say("may_ring", { names: listed(card.ringers) })),
      hearing && h("p", { class: "description" }, `“${hearing}”`))];
}

export function winners({ winners: names, players }) {
  const faces = players.filter(({ name }) => names.includes(name)).map(({ face }) => face).join(" ");
  return ["winners", names, () =>
    h("section", { class: "card winners" },
      h("p", { class: "faces", "aria-hidden": "true" }, `🏆 ${faces}`),
      h("h2", {}, say(names.length > 1 ? "winners" : "winner", { names: listed(names) })))];
}

export function scores({ players, scores: points, target, round }) {
  const busy = round?.waiting ?? [];
  return ["scores", [players, points, target, busy], () =>
    h("ul", { class: "scores", "aria-label": say("players") }, players.map((player, seat) =>
      h("li", { class: `seat-${seat}` },
        h("span", { class: "face", "aria-hidden": "true" }, player.face),
        h("span", { class: "name" }, player.name),
        busy.includes(seat) && h("span", { role: "img", "aria-label": say("thinking") }, "…"),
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
