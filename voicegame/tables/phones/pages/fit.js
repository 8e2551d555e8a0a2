// Nobody scrolls a television, so the big screen gives way step by step until its stage fits.

const SMALLEST = [700, 460];
const LEAST_PX = 16;
// The size of the stage, the size of what matters most on it, the captions' characters, and a class.
const STEPS = [
  [1, 1.4, 420, ""],
  [0.85, 1.2, 300, ""],
  [0.75, 1, 200, ""],
  [0.65, 1, 130, ""],
  [0.8, 1, 130, "tight"],
  [0.6, 1, 130, "tight"],
  [0.6, 1, 100, "tight tighter"],
  [0.5, 1, 100, "tight tighter"],
  ...[1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4].map((size) => [size / 2, size, 100, "tight tighter bare"]),
];

// Where the window is small, or zoomed in, the page is one column like a phone's.
export function fit(stage, caption) {
  const root = document.documentElement;
  const fixed = innerWidth >= SMALLEST[0] && innerHeight >= SMALLEST[1];
  const rem = innerWidth > innerHeight ? Math.min(innerWidth / 54, innerHeight / 33.5) : innerWidth / 36;
  root.classList.toggle("fixed", fixed);
  root.style.fontSize = fixed ? `${Math.max(LEAST_PX, rem)}px` : "";
  const frame = stage.parentElement;
  for (const [size, vital, room, look] of STEPS) {
    root.style.setProperty("--size", `${size}rem`);
    root.style.setProperty("--vital", `${vital}rem`);
    frame.parentElement.className = look;
    caption(room);
    if (!fixed || stage.offsetHeight <= frame.clientHeight) break;
  }
  for (const name of document.querySelectorAll(".scores .name")) {
    name.style.fontSize = "";
    for (let size = 0.95; fixed && size > 0.1 && name.scrollWidth > name.clientWidth; size -= 0.05) name.style.fontSize = `${size}em`;
  }
}
