// Builds elements. Text only ever goes in as text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const art = (name, look = "") => h("img", { class: `art ${look}`, src: `/${name}.svg`, alt: "" });

const loaded = new Map();

export function preload(names) {
  for (const name of names) if (!loaded.has(name)) loaded.set(name, art(name));
}

// Each part is [name, data, build], and is built again only when its data has changed. So other
// players' news takes away neither the focus, nor a half-written text, nor a screen reader's place.
export function arrange(parent, parts) {
  const old = new Map([...parent.children].map((element) => [element.dataset.part, element]));
  const wanted = parts.filter(Boolean).map(([name, data, build]) => {
    const made = JSON.stringify([document.documentElement.lang, data]);
    if (old.has(name) && old.get(name).made === made) return old.get(name);
    const element = Object.assign(build(), { made });
    element.dataset.part = name;
    return element;
  });
  const focused = parent.contains(document.activeElement) && document.activeElement;
  for (const element of old.values()) if (!wanted.includes(element)) element.remove();
  wanted.forEach((element, place) => {
    if (parent.children[place] !== element) parent.insertBefore(element, parent.children[place] || null);
  });
  if (focused && !focused.isConnected) {
    const same = focused.id && document.getElementById(focused.id);
    const next = same || parent.querySelector("h2") || parent;
    if (!same) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  }
}

// A browser may refuse to store anything. Then it lasts as long as the page.
const kept = new Map();

export function recall(key) {
  try {
    return kept.has(key) ? kept.get(key) : localStorage.getItem(key) || "";
  } catch {
    return "";
  }
}

export function remember(key, value) {
  kept.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {}
}

let words = {};

export function learn(lang, given) {
  document.documentElement.lang = lang;
  words = given;
}

export const say = (key, blanks = {}) =>
  (words[key] || "").replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

export const listed = (names) =>
  Intl.ListFormat ? new Intl.ListFormat(document.documentElement.lang).format(names) : names.join(", ");
