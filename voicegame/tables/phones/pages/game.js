// The script of the game that is being played. It may export any of these.
import games from "/games.js";

const nothing = {
  // Parts for arrange(), on a phone that has a seat and on the big screen.
  phone: () => [],
  screen: () => [],
  // One part that stays at the bottom of a phone.
  underThumb: () => null,
  // Parts that stay beside the winners.
  lastMove: () => [],
  stageClass: () => "",
  // For tell(), in news.js.
  news: () => [],
  // Anything, while something is wanted of the player. When it changes, they are nudged.
  turn: () => "",
  // When this changes, a phone scrolls to the top.
  scene: () => "",
};

export const gameOf = (state) => ({ ...nothing, ...games[state.game] });
