// What lies in place of the game for a moment: the rarer wishes, and a question before a drastic one.

import { h, say } from "/dom.js";
import { has, NEEDS, note, tick } from "/joining.js";

export const MORE = { holds: ({ me, ended }) => me.name && !ended };

export function open(page, sheet) {
  page.sheet = sheet;
  page.draw();
}

export function sheet(page) {
  if (page.sheet && !page.sheet.holds(page.state)) page.sheet = null;
  if (!page.sheet) return null;
  return page.sheet === MORE ? more(page) : [confirmation(page)];
}

function confirmation(page) {
  const { question, act } = page.sheet;
  const yes = () => {
    act();
    open(page, null);
  };
  return ["confirmation", question, () =>
    h("section", { class: "card" }, h("h2", {}, question),
      h("button", { id: "not-sure", class: "plain", onclick: () => open(page, null) }, say("not_sure")),
      h("button", { id: "sure", onclick: yes }, say("sure")))];
}

function more(page) {
  const { me, players, game } = page.state;
  const [mayChange, mayGo] = ["skip", "leave"].map((intent) => me.wishes.includes(intent));
  const others = players.map(({ name }) => name).filter((_, seat) => seat !== me.seat);
  const sending = (message) => () => {
    page.send(message);
    open(page, null);
  };
  const wish = (intent, player = "") => sending({ type: "wish", intent, player });
  const asking = (words, intent, name) => () =>
    page.confirm(say(words, { name }), wish(intent, name), (state) => state.me.wishes.includes(intent));
  const button = (label, onclick) => h("button", { type: "button", class: "plain", onclick }, label);
  return [
    ["mine", [mayChange, mayGo, me.mayLeave], () =>
      h("section", { class: "card" }, h("h2", {}, say("more")),
        h("button", { id: "close", onclick: () => open(page, null) }, say("close")),
        mayChange && button(say("more_time"), wish("more_time")),
        mayChange && button(say("skip_me"), asking("sure_skip", "skip", me.name)),
        mayGo && button(say("leave_game"), asking("sure_leave", "leave", me.name)),
        me.mayLeave && button(say("leave"), () => page.confirm(say("sure_not_me", me), sending({ type: "leave" }), (state) => state.me.mayLeave)))],
    mayChange && others.length > 0 && ["others", others, () =>
      h("section", { class: "card" }, h("h2", {}, say("others")), others.map((name) =>
        h("div", { class: "row" },
          button(say("wish_skip", { name }), asking("sure_skip", "skip", name)),
          button(say("wish_leave", { name }), asking("sure_remove", "leave", name)))))],
    ["needs", [me.types, me.blind], () =>
      h("fieldset", {}, h("legend", {}, say("needs")), NEEDS.map((need) =>
        tick(need, need in me ? me[need] : has(need), (on) => {
          note(need, on);
          if (need in me) page.send({ type: "needs", need, on });
        })))],
    game && mayChange && ["rename", 0, () => {
      const name = h("input", { id: "new-name", required: true, maxlength: me.longestName, autocomplete: "off" });
      const onsubmit = (event) => {
        event.preventDefault();
        sending({ type: "wish", intent: "rename", name: name.value })();
      };
      return h("form", { class: "card", onsubmit },
        h("label", { for: "new-name" }, say("your_name")), name, h("button", { class: "plain" }, say("rename")));
    }],
    ["awake", 0, () => h("p", { class: "hint" }, say("stay_awake"))],
  ];
}
