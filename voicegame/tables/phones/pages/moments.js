// Lets a moment have the big screen for a while, where the game has already gone on.

const began = new Map();
let redraw = () => {};

export function whenOneEnds(draw) {
  redraw = draw;
}

// True for so long after `name` first came with this `mark`.
export function isFresh(name, mark, forMs) {
  if (!began.has(name) || began.get(name).mark !== mark) {
    const moment = { mark, fresh: true };
    began.set(name, moment);
    setTimeout(() => {
      moment.fresh = false;
      redraw();
    }, forMs);
  }
  return began.get(name).fresh;
}
