// No tap that was meant for one screen acts on the next. For a moment, a finger does not reach a
// control that has just appeared or moved, nor any button after one has been tapped.

const MOMENT_MS = 500;
const CONTROLS = "button, label";

function rest(element, name) {
  element.classList.add(name);
  clearTimeout(element.resting);
  element.resting = setTimeout(() => element.classList.remove(name), MOMENT_MS);
}

const places = () => new Map([...document.querySelectorAll(CONTROLS)].map((each) => [each, each.getBoundingClientRect()]));

export function guarded(draw) {
  const before = places();
  draw();
  for (const [control, now] of places()) {
    const old = before.get(control);
    const moved = old && (Math.abs(old.top - now.top) > now.height / 2 || Math.abs(old.left - now.left) > now.width / 2);
    if (!old || (moved && !control.dataset.repeats)) rest(control, "fresh");
  }
}

// A key acts where the focus is, so only the same button again is in doubt.
let last = {};

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || button.dataset.repeats) return;
  const name = button.id || button.textContent;
  const again = name === last.name && event.timeStamp - last.at < MOMENT_MS;
  if (again || button.getAttribute("aria-disabled") === "true") {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = { name, at: event.timeStamp };
  if (event.detail) rest(document.body, "resting");
}, true);

document.addEventListener("input", () => {
  last = {};
}, true);

document.addEventListener("keydown", (event) => {
  if (!(event.repeat && event.key === "Enter")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
