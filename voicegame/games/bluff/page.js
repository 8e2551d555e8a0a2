// Bluff on a phone and on the big screen.
import { dictation } from "/dictation.js";
import { art, h, listed, recall, remember, say } from "/dom.js";
import { isFresh } from "/moments.js";
import { person } from "/parts.js";

const MOVE_MS = 3000;

export function phone(page) {
  const { state } = page;
  const { me, round } = state;
  if (!round) return [];
  const own = !me.task && !round.answers.length && me.bluff;
  return [
    question(state),
    (me.task || me.note || own) && ["warning", 0, () => h("p", { class: "unseen" }, say("headphones"))],
    me.note && !own && ["note", me.note, () => h("p", { class: "note" }, me.note)],
    me.task === "bluff" && writing(page),
    own && ["own", own, () => h("p", { class: "note" }, `${say("your_lie")}: `, h("span", { class: "text" }, own))],
    me.task === "vote" ? voting(page) : round.answers.length > 0 && answers(state, me),
    !me.task && waiting(state),
    lastTruth(state),
  ];
}

// Kept by the player and the round, so that it outlasts a pause, a reload, a restart and a new name.
function kept(key, { me, round }) {
  const about = `${me.player} ${round.id}\n`;
  return {
    get: () => (recall(key).startsWith(about) ? recall(key).slice(about.length) : ""),
    set: (value) => remember(key, about + value),
  };
}

function writing(page) {
  const { round, me } = page.state;
  const draft = kept("draft", page.state);
  const handIn = (text) => page.handIn({ type: "bluff", round: round.id, text }, turn);
  const stillWriting = (now) => now.me.task === "bluff" && now.round.id === round.id;
  return ["writing", round.id, () => {
    const field = h("textarea", {
      id: "bluff", rows: 3, required: true, maxlength: me.longestBluff, autocomplete: "off", enterkeyhint: "send",
      oninput: () => draft.set(field.value),
      onkeydown(event) {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        send.click();
      },
    }, draft.get());
    const taking = (lie, label) =>
      h("button", {
        type: "button", class: "quiet",
        onclick: () => page.confirm(say(lie ? "sure_lie" : "sure_house_lie", { lie }), () => handIn(lie), stillWriting),
      }, label);
    const said = (words) => {
      field.value = words.slice(0, me.longestBluff);
      draft.set(field.value);
    };
    const send = h("button", {}, say("hand_in"));
    const onsubmit = (event) => {
      event.preventDefault();
      handIn(field.value);
    };
    return h("form", { onsubmit }, h("label", { for: "bluff" }, say("write")), field, dictation(page.welcome.dictation, said), send,
      me.onOffer.length ? [h("p", {}, say("pick_a_lie")), ...me.onOffer.map((lie) => taking(lie, h("span", { class: "text" }, lie)))] : taking(null, say("ask_for_a_lie")));
  }];
}

function voting(page) {
  const { round, me } = page.state;
  const [choice, joker] = [kept("choice", page.state), kept("joker", page.state)];
  return ["voting", [round.id, me.jokers, me.ownAnswer], () => {
    const mark = () => {
      for (const label of labels) label.classList.toggle("chosen", label.firstChild.checked);
    };
    const onchange = ({ target }) => {
      choice.set(target.value);
      mark();
    };
    const labels = round.answers.map(({ text }, place) => {
      const own = place === me.ownAnswer;
      return h("label", { class: own && "own" },
        h("input", { type: "radio", name: "answer", value: place, required: true, disabled: own, checked: choice.get() === String(place), onchange }),
        h("b", { class: "letter" }, letter(place)),
        h("span", {}, h("span", { class: "text" }, text), " ", own && h("span", { class: "tag" }, say("your_lie"))));
    });
    const box = h("input", { id: "joker", type: "checkbox", checked: me.jokers > 0 && Boolean(joker.get()), onchange: () => joker.set(box.checked ? "yes" : "") });
    const onsubmit = (event) => {
      event.preventDefault();
      page.handIn({ type: "vote", round: round.id, answer: Number(new FormData(event.target).get("answer")), joker: box.checked }, turn);
    };
    mark();
    return h("form", { onsubmit },
      h("fieldset", { class: "answers" }, h("legend", {}, say("which_is_true")), labels),
      me.jokers > 0 && h("label", { class: "tick" }, box, say("joker", { count: me.jokers })),
      h("button", {}, say("vote")));
  }];
}

export function screen(state) {
  const { round } = state;
  if (!round) return [];
  if (round.scored) return [["scored", round.id, () => h("p", { class: "card truth-was" }, art("bulb"), h("span", { class: "text" }, truthOf(round).text))]];
  const picture = round.picture && ["picture", round.id, () => h("img", { class: "mystery", src: round.picture, alt: say("picture_alt") })];
  const rest = round.spotlight ? spotlight(state) : isLettered(state) ? [answers(state)] : [waiting(state), lastTruth(state)];
  return [picture, question(state, true), ...rest];
}

export function stageClass(state) {
  const { scored, picture } = state.round;
  if (scored) return "move";
  const lettered = state.round.spotlight || truthOf(state.round) ? "lettered reveal" : "lettered";
  return `${isLettered(state) ? lettered : picture ? "riddle" : "riddle beside"} ${picture && "with-picture"}`;
}

export const lingers = ({ round }) => Boolean(round) && round.scored && isFresh("move", round.id, MOVE_MS);
export const quotes = ({ round }) => (round ? round.answers.map(({ text }) => text) : []);

export const legend = ({ board }) => [
  [{ kind: "blue" }, say("blue")],
  [{ kind: "yellow", square: true }, say("yellow")],
  [{ kind: "picture", art: "frame" }, say("picture")],
  [{ kind: "plain", mark: 2 }, say("legend_question")],
  ...board.filter(({ kind }) => kind.endsWith("bonus")).slice(0, 1).map((space) => [space, say("legend_bonus")]),
];

// One answer at a time, as the host comes to it: who fell for it, and then who wrote it.
function spotlight(state) {
  const { answers: all, spotlight: { place, voters, gain, remark } } = state.round;
  if (place === null) return [["drum-roll", 0, () => h("section", { class: "drum-roll" }, art("bulb"), h("h2", {}, say("drum_roll")))]];
  const { text, true: truth, authors, jokers = [] } = all[place];
  const people = (title, names, mood, more) =>
    h("div", { class: "people" }, h("b", {}, title), names.map((name) => person(state, name, mood, more(name))));
  const joker = (name) => jokers.includes(name) && h("span", { role: "img", "aria-label": say("with_joker", { name }) }, art("joker"));
  return [
    ["lit", [place, truth], () =>
      h("section", { class: `card lit ${truth ? "truth" : authors ? "lie" : ""}` },
        h("b", { class: "letter" }, letter(place)), h("p", { class: "text" }, text), authors && art(truth ? "bulb" : "mask", "stamp"))],
    truth
      ? remark && ["remark", remark, () => h("p", { class: "aside" }, remark)]
      : ["fooled", [place, jokers, authors], () => people(say(!authors ? "believed_by" : voters.length ? "fell_for_it" : "nobody_fell"), voters, authors ? "oops" : "", joker)],
    !truth && ["authors", [place, authors], () =>
      authors ? people(say(authors.length ? "written_by" : "house_lie"), authors, gain ? "happy" : "", () => gain > 0 && h("b", {}, `+${gain}`)) : people("", [], "")],
  ];
}

const truthOf = ({ answers: all }) => all.find((answer) => answer.true);
export const turn = ({ round, me }) => me.task && `${me.task} ${round.id}`;
export const scene = ({ round, me }) => `${round && round.id} ${me.note} ${me.task} ${isLettered({ round })}`;

export function news({ round, me }) {
  const truth = round && truthOf(round);
  return [
    me.task && [say(`your_turn_to_${me.task}`), round.id],
    me.note && [say("look"), me.note],
    truth && [`${say("truth")}: ${truth.text}`],
  ];
}

const isLettered = ({ round }) => Boolean(round) && round.answers.length > 0;

const letter = (place) => "ABCDEFG"[place];

function question({ round }, bare = false) {
  const { id, chef, kind, picture, description } = round;
  return ["question", id, () =>
    h("section", { class: `card question ${kind}` },
      h("p", { class: "kind" }, `${say(kind)} · ${say("chef", { name: chef })}`),
      h("h2", {}, round.question),
      picture && !bare && h("img", { src: picture, alt: say("picture_alt") }),
      description && h("p", { class: "description" }, description))];
}

function answers({ round }, me = {}) {
  return ["answers", [round.id, round.answers, me.vote, me.ownAnswer], () =>
    h("ol", { class: "answers", "aria-label": say("answers") }, round.answers.map((answer, place) => {
      const revealed = "true" in answer;
      const tags = revealed ? verdict(answer) : [
        me.vote === place && h("span", { class: "tag" }, say("your_vote")),
        me.ownAnswer === place && h("span", { class: "tag" }, say("your_lie")),
      ];
      return h("li", { class: revealed ? (answer.true ? "truth" : "lie") : "" },
        h("b", { class: "letter" }, letter(place)),
        h("span", {}, h("span", { class: "text" }, answer.text), " ", tags));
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

function waiting({ busy: names }) {
  return names.length > 0 && ["waiting", names, () => h("p", { class: "hint" }, say("waiting_for", { names: listed(names) }))];
}

function lastTruth({ lastTruth: last, round }) {
  return last && !round.answers.length && ["last", last, () => h("p", { class: "hint" }, say("last_truth", { ...last, truth: "" }), h("span", { class: "text" }, last.truth))];
}
