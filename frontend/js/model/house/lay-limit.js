// `lay_limit`: a play lays at most so many cards, or else one meld of any length.

import { without } from "../cards.js";
import { isMeld } from "../melds.js";
import { meldsWith } from "../readings.js";

/** @import { HouseRule } from "../judge.js" */
/** @import { Rules } from "../melds.js" */

/** @type {HouseRule} */
export const layLimit = ({ laid }, rules) =>
  laid.length > (rules.lay_limit || Infinity) && !isMeld(laid, rules) ? "too_many_laid" : null;

/**
 * The cards to take back so that one meld stays, if that keeps more of them than the limit would.
 * @param {string[]} laid
 * @param {Rules} rules
 */
export function beyondOneMeld(laid, rules) {
  const melds = laid.flatMap((card) => meldsWith([card, ...without(laid, [card])], rules));
  const [longest = []] = melds.sort((a, b) => b.length - a.length);
  return longest.length > (rules.lay_limit ?? 0) ? without(laid, longest) : [];
}
