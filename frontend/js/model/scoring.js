// What cards are worth, in a hand at the end of a deal and in an opening.

import { isJoker, rankOf } from "./cards.js";

/** @import { Rules } from "./melds.js" */

/** @param {string} card @param {Rules} rules */
export function worthOf(card, rules) {
  const rank = rankOf(card);
  if (rules.scoring === "tiles") return isJoker(card) ? 30 : rank;
  return isJoker(card) ? 25 : rank === 1 ? 11 : Math.min(rank, 10);
}

/** @param {string[]} cards @param {Rules} [rules] */
export const pointsOf = (cards, rules = {}) =>
  cards.reduce((sum, card) => sum + worthOf(card, rules), 0);
