// Yes-no on a phone and on the big screen.
import { h, listed, say } from "/dom.js";
import { has } from "/joining.js";
import { asked, clock } from "/parts.js";

export function phone(page) {
  const { state } = page;
  const mine = isAsked(state) && !state.offer.menu;
  return [
    ruling(state),
    mine && ["cue", state.listening, () => h("p", { class: `cue ${state.listening ? "go" : ""}` }, say(state.listening ? "your_turn" : "get_ready"))],
    state.asked && asked(state, remark(state)),
    clock(state),
    mine && writes(state) && answering(page),
  ];
}

export const screen = (state) => [ruling(state), state.asked && asked(state, remark(state)), clock(state)];
export const lastMove = (state) => [ruling(state)];
export const stageClass = (state) => (state.asked ? "" : "ruled");
export const underThumb = (page) => page.state.me.mayRing && bell(page);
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

function sentences({ answerer: name, verdict, word, bell: rung, warning, scorers, rang_wrongly: wrong }) {
  const foul = verdict === "word" && !word ? "slip" : verdict;
  return [
    rung ? say("ding") : warning ? say("warned") : scorers.length > 0 && say("clean_card"),
    (rung || warning) && say(`ruled_${foul}`, { name, word }),
    scorers.length > 0 && say("point", { names: listed(scorers) }),
    wrong.length > 0 && say("wrong_ring", { names: listed(wrong) }),
  ].filter(Boolean);
}

function ruling({ ruling: ruled }) {
  return ruled && ["ruling", ruled, () => {
    const [title, ...rest] = sentences(ruled);
    const look = ruled.bell ? "rung" : ruled.scorers.length ? "clean" : "";
    return h("section", { class: `card ruling ${look}` },
      h("img", { src: "/bell.svg", alt: "" }),
      h("div", {}, h("b", {}, title), rest.map((sentence) => h("p", {}, sentence))));
  }];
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
    }, h("img", { src: "/bell.svg", alt: "" }), say("ring"))];
}

document.addEventListener("keydown", (event) => {
  const button = document.getElementById("bell");
  if (event.key !== " " || !button || event.target.closest("input, textarea, button:not(#bell)")) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
