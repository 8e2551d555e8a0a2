// The script of the game that is being played. It may export any of these.
import games from "/games.js";

const nothing = {
  // Parts for arrange(), on a phone that has a seat and on the big screen.
  phone: () => [],
  screen: () => [],
  // One part in place of all others.
  wholePhone: () => null,
  stageClass: () => "",
  // The name of the words that tell a screen reader that something is wanted.
  news: () => "",
  // When this changes, a phone scrolls to the top.
  scene: () => "",
};

export const gameOf = (state) => ({ ...nothing, ...games[state.game] });
