// `own_meld_first`: the cards of a player's first play contain a meld by themselves.

import { isMeld } from "../melds.js";

/** @import { HouseRule, Turn } from "../judge.js" */
/** @import { Rules } from "../melds.js" */

/** @param {Turn} turn @param {Rules} rules */
export const owesOwnMeld = ({ opened = true }, rules) => Boolean(rules.own_meld_first) && !opened;

/** @type {HouseRule} */
export const ownMeld = ({ turn, laid }, rules) =>
  owesOwnMeld(turn, rules) && !holdsMeld(laid, rules) ? "own_meld_first" : null;

/** Every meld has three cards that are a meld. @param {string[]} cards @param {Rules} rules */
function holdsMeld(cards, rules) {
  return cards.some((first, i) =>
    cards.some(
      (second, j) =>
        j > i && cards.slice(j + 1).some((third) => isMeld([first, second, third], rules)),
    ),
  );
}
