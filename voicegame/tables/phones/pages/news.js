// What a screen reader is told. Each piece of news is told once, and goes when it no longer holds.

import { h } from "/dom.js";

const KEPT_MS = 10000;
const region = document.getElementById("spoken");
let told = new Map();

export function announce(text) {
  const line = h("p", {}, text);
  region.append(line);
  setTimeout(() => line.remove(), KEPT_MS);
  return line;
}

// Each is [text, what makes it new].
export function tell(news) {
  const now = new Map(news.filter(Boolean).map((each) => [JSON.stringify(each), each[0]]));
  for (const [key, line] of told) if (!now.has(key)) line.remove();
  told = new Map([...now].map(([key, text]) => [key, told.get(key) || announce(text)]));
}
