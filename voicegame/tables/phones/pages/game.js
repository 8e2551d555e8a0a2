// The script of the game that is being played. It may export any of these.
import games from "/games.js";

const nothing = {
  // Parts for arrange(), on a phone that has a seat and on the big screen.
  phone: () => [],
  screen: () => [],
  // Parts that stay at the bottom of a phone.
  underThumb: () => [],
  // Parts that stay beside a pause, an objection and the winners.
  lastMove: () => [],
  // The look of the whole screen. In `move` the board is large, and in `beside` it is slim.
  stageClass: () => "",
  // Whether the game's moment still goes before a menu or the winners.
  lingers: () => false,
  // For each kind of space on the board: one such space, and what it means.
  legend: () => [],
  // Texts that captions show in capitals.
  quotes: () => [],
  // For tell(), in news.js.
  news: () => [],
  // Anything, while something is wanted of the player. When it changes, they are nudged.
  turn: () => "",
  // When this changes, a phone scrolls to the top.
  scene: () => "",
};

export const gameOf = (state) => ({ ...nothing, ...games[state.game] });
