// Yes-no on a phone and on the big screen.
import { art, h, listed, say } from "/dom.js";
import { has } from "/joining.js";
import { isFresh } from "/moments.js";
import { asked, clock, face, isAboutARing } from "/parts.js";

const BELL_MS = 2600;

export function phone(page) {
  const { state } = page;
  const mine = isAsked(state) && !state.offer.menu;
  return [
    ruling(state),
    mine && ["cue", state.listening, () => h("p", { class: `cue ${state.listening ? "go" : ""}` }, say(state.listening ? "your_turn" : "get_ready"))],
    state.asked && asked(state, remark(state)),
    clock(state),
    mine && writes(state) && answering(page),
    quest(state),
  ];
}

export function screen(state) {
  switch (stageClass(state).split(" ")[0]) {
    case "asked":
      return [ruling(state), quest(state), question(state), state.hearing || !state.clock ? reply(state) : clock(state)];
    case "rung":
    case "clean":
    case "remark":
      return [verdict(state)];
    case "ladder":
      return ladder(state);
    default:
      return [ruling(state), quest(state)];
  }
}

export function stageClass(state) {
  if (state.asked && !isNews(state)) return "asked beside";
  if (isNews(state) || (state.ruling && !state.board.length && !state.climb)) return `${lookOf(state.ruling)} verdict`;
  return state.climb ? "ladder" : "move";
}

// A ruling has the screen for a moment, unless the next question comes first.
const isNews = ({ ruling: ruled }) => Boolean(ruled) && isFresh("ruling", ruled.number, BELL_MS) && !ruled.followed;

export const lingers = isNews;
export const lastMove = (state) => [ruling(state)];
export const legend = () => [[{ kind: "ding", art: "bell" }, say("legend_ding")], [{ kind: "plain" }, say("legend_plain")]];

export function underThumb(page) {
  const { me, asked: card, hearing } = page.state;
  const refused = isAboutARing(page.refusal) && say(page.refusal);
  const line = refused || (card && card.typed && hearing && `“${hearing}”`);
  return me.mayRing ? [line && ["over-the-bell", line, () => h("p", { class: "note" }, line)], bell(page)] : [];
}

export const turn = (state) => isAsked(state) && state.listening && state.question;
export const scene = (state) => isAsked(state) && state.question;

// Nothing is read out over a spoken answer, except to one who cannot hear.
export function news(state) {
  const { asked: card, ruling: ruled, me, hearing } = state;
  const mine = isAsked(state);
  return [
    ruled && [sentences(ruled).join(" – "), ruled.number],
    mine && (writes(state) || has("deaf")) && [`${say("your_turn")} ${card.question} ${hotWord(card)}`.trim(), state.question],
    me.mayRing && [say("ring"), card.answerer],
    me.mayRing && card.typed && hearing && [hearing, state.question],
  ];
}

const isAsked = ({ asked: card, me }) => Boolean(card) && card.answerer.toLowerCase() === me.name.toLowerCase();
const writes = ({ asked: card, me }) => card.typed || me.types;
const hotWord = (card) => (card.hot_word ? say("hot_word", { word: card.hot_word }) : "");

const remark = ({ asked: card }) =>
  [hotWord(card), card.race && card.ringers.length > 0 && say("may_ring", { names: listed(card.ringers) })].filter(Boolean).join(" · ");

const lookOf = ({ bell: rung, scorers }) => (rung ? "rung" : scorers.length ? "clean" : "remark");

function sentences({ answerer: name, verdict: foul, word, heard, bell: rung, warning, spoiled, scorers, rang_wrongly: wrong }) {
  const fouled = foul !== "clean" && (rung || warning || spoiled);
  const told = [
    rung ? say("ding") : warning ? say("warned") : spoiled ? fouled && say("unrung") : scorers.length > 0 && say("clean_card"),
    fouled && say(`ruled_${foul === "word" && !word ? "slip" : foul}`, { name, word }),
    spoiled && say("spoiled"),
    scorers.length > 0 && say("point", { names: listed(scorers) }),
    wrong.length > 0 && say("wrong_ring", { names: listed(wrong) }),
  ].filter(Boolean);
  return told.length ? told : [say(`ruled_${foul === "word" && !word ? "slip" : foul}`, { name, word }), heard && `“${heard}”`].filter(Boolean);
}

function ruling({ ruling: ruled }) {
  return ruled && ["ruling", ruled, () => {
    const [title, ...rest] = sentences(ruled);
    return h("section", { class: `card ruling ${lookOf(ruled)}` },
      art("bell", "bell"), h("div", {}, h("b", {}, title), rest.map((sentence) => h("p", {}, sentence))));
  }];
}

function verdict(state) {
  const { ruling: ruled } = state;
  const slipped = ruled.verdict !== "clean" && (ruled.bell || ruled.warning || ruled.spoiled);
  return ["verdict", ruled, () => {
    const [title, ...rest] = sentences(ruled);
    return h("section", { class: `ruling whole ${lookOf(ruled)}` },
      ruled.bell && art("bell", "bell"),
      h("div", {},
        h("h2", {}, title),
        slipped && ruled.word && h("p", { class: "bubble", "aria-hidden": "true" }, ruled.word),
        rest.map((sentence) => h("p", {}, sentence))),
      face(state, ruled.answerer, slipped ? "oops" : "happy"));
  }];
}

function question(state) {
  const { asked: card, climb } = state;
  return ["asked", [card, climb && climb.asker], () =>
    h("section", { class: "put" },
      climb && art(climb.asker, "face asker"),
      h("div", { class: "card question" },
        h("p", { class: "kind" }, say("asked", card)), h("h2", {}, card.question), remark(state) && h("p", {}, remark(state))),
      face(state, card.answerer))];
}

// It has the clock's place, so that the question stays where it is.
const reply = ({ hearing }) => ["reply", hearing, () => h("p", { class: "reply" }, hearing && `“${hearing}”`)];

const hearts = ({ lives }) =>
  h("span", { class: "signs", role: "img", "aria-label": say("lives", { count: lives }) }, [0, 1, 2].map((at) => art("heart", at < lives ? "" : "spent")));

// How things stand on the ladder, or with the day's cards.
function quest({ climb, day }) {
  if (climb) return ["quest", climb, () => h("p", { class: "quest" }, h("b", {}, `${say("rung", climb)}: ${climb.name}`), hearts(climb), h("span", {}, climb.hardships.join(" ")))];
  return day && ["quest", day, () =>
    h("p", { class: "quest" }, art("calendar"), h("b", {}, say("daily")), h("span", {}, say("daily_score", day)), h("span", {}, say("streak", { count: day.streak })))];
}

function ladder(state) {
  const { climb, players } = state;
  return [
    ["rungs", [climb.rung, players], () =>
      h("ol", { class: "rungs", "aria-label": say("ladder") }, climb.askers.map((asker, below) =>
        h("li", { class: below + 1 < climb.rung ? "beaten" : below + 1 === climb.rung && "here", "aria-current": below + 1 === climb.rung && "step" },
          h("b", {}, below + 1), art(asker, "face"), below + 1 === climb.rung && face(state, players[0].name))))],
    ["asker", climb, () =>
      h("section", { class: "card meeting" },
        art(climb.asker, "face asker"), h("p", { class: "kind" }, say("rung", climb)), h("h2", {}, climb.name),
        climb.hardships.map((hardship) => h("p", {}, hardship)), hearts(climb))],
  ];
}

// It stays for the whole card, and so does the phone's keyboard.
function answering(page) {
  return ["answering", 0, () => {
    const field = h("input", { id: "answer", maxlength: page.state.me.longestAnswer, autocomplete: "off", enterkeyhint: "send" });
    const onsubmit = (event) => {
      event.preventDefault();
      field.focus();
      if (!(field.value.trim() && page.state.me.mayAnswer)) return;
      const turnIn = (now) => isAsked(now) && `${now.question} ${now.asked.question}`;
      page.handIn({ type: "answer", question: page.state.question, text: field.value }, turnIn, () => event.target.reset());
    };
    if (page.state.me.types) setTimeout(() => field.focus({ preventScroll: true }));
    return h("form", { onsubmit }, h("label", { for: "answer" }, say("your_answer")), field, h("button", { id: "send-answer" }, say("answer")));
  }];
}

// It rings on a whole tap, so that scrolling does not, and the race goes by when the finger landed.
function bell(page) {
  let landed = 0;
  return ["bell", 0, () =>
    h("button", {
      id: "bell",
      "data-repeats": "true",
      "aria-keyshortcuts": "Space",
      onpointerdown(event) {
        landed = event.timeStamp;
      },
      onclick(event) {
        page.send({ type: "ring", at: (event.detail && landed) || event.timeStamp });
        landed = 0;
        if (navigator.vibrate) navigator.vibrate(40);
      },
    }, art("bell"), say("ring"))];
}

// Also where the focus is on a command, which Enter still presses.
function ringBySpace(event) {
  const button = document.getElementById("bell");
  if (event.key !== " " || !button || event.target.closest("input, textarea, main button, header button")) return;
  event.preventDefault();
  if (event.type === "keydown" && !event.repeat) button.click();
}

document.addEventListener("keydown", ringBySpace);
document.addEventListener("keyup", ringBySpace);
