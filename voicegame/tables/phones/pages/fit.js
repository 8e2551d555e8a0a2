// Nobody scrolls a television, so the stage's type is made as large as fits.

const SMALLEST = [700, 460];
const LEAST_PX = 16;
const SIZES = Array.from({ length: 30 }, (_, step) => 1.3 * 0.95 ** (step - 5));
const FILLED = 0.97;
const BREAKS_WORDS_FROM = 0.62;

// Where the window is small, or zoomed in, the page is one column like a phone's.
export function fit(stage) {
  const root = document.documentElement;
  const fixed = innerWidth >= SMALLEST[0] && innerHeight >= SMALLEST[1];
  const rem = innerWidth > innerHeight ? Math.min(innerWidth / 54, innerHeight / 33.5) : innerWidth / 36;
  root.classList.toggle("fixed", fixed);
  root.style.fontSize = fixed ? `${Math.max(LEAST_PX, rem)}px` : "";
  const isTooWide = (text) => text.scrollWidth > text.clientWidth + 1;
  const fits = () => stage.offsetHeight <= FILLED * stage.parentElement.clientHeight && ![...stage.querySelectorAll("h2, p, li")].some(isTooWide);
  for (const size of fixed ? SIZES : [1]) {
    stage.style.fontSize = `${size}rem`;
    stage.style.overflowWrap = fixed && size > BREAKS_WORDS_FROM ? "normal" : "";
    if (!fixed || fits()) break;
  }
}
