// The judge of a whole play. The server has the same one; one fixture tests both.

import { among, isJoker, rankOf, tableKey, without } from "./cards.js";
import { isMeld, meldFault } from "./melds.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */
/**
 * @typedef {object} Turn
 * @property {Table} found the table as the turn found it
 * @property {string[]} hand as the turn found it
 * @property {boolean} [opened] false until the player's first play of the deal
 */
/** @typedef {"wrong_cards" | "invalid_meld" | "nothing_laid" | "too_many_laid" | "own_meld_first"} Refusal */

/**
 * Whether a table has every card that was found, none twice, and others only from the hand.
 * @param {Table} table
 * @param {Turn} turn
 */
export function hasRightCards(table, { found, hand }) {
  const [cards, old] = [table.flat(), found.flat()];
  return (
    new Set(cards).size === cards.length &&
    !without(old, cards).length &&
    !without(without(cards, old), hand).length
  );
}

/**
 * Why the referee would refuse this table as a play, or null.
 * @param {Table} table
 * @param {Turn} turn
 * @param {Rules} rules
 * @returns {Refusal | null}
 */
export function judgePlay(table, turn, rules) {
  if (!hasRightCards(table, turn)) return "wrong_cards";
  if (!table.every((meld) => isMeld(meld, rules))) return "invalid_meld";
  const laid = among(turn.hand, table.flat());
  if (!laid.length) return "nothing_laid";
  if (laid.length > (rules.lay_limit || Infinity) && !isMeld(laid, rules)) return "too_many_laid";
  return mustOpen(turn, rules) && !holdsMeld(laid, rules) ? "own_meld_first" : null;
}

/** @param {Turn} turn @param {Rules} rules */
export const mustOpen = ({ opened = true }, rules) => Boolean(rules.own_meld_first) && !opened;

/** Every meld has three cards that are a meld. @param {string[]} cards @param {Rules} rules */
function holdsMeld(cards, rules) {
  return cards.some((first, i) =>
    cards.some(
      (second, j) =>
        j > i && cards.slice(j + 1).some((third) => isMeld([first, second, third], rules)),
    ),
  );
}

/**
 * All that the page says about a draft.
 * @param {Table} table
 * @param {Turn} turn
 * @param {Rules} rules
 */
export function statusOf(table, turn, rules) {
  const faults = table.flatMap((cards, index) => {
    const fault = meldFault(cards, rules);
    return fault ? [{ index, cards, fault }] : [];
  });
  return {
    valid: !faults.length,
    laid: among(turn.hand, table.flat()).length,
    changed: tableKey(table) !== tableKey(turn.found),
    refusal: judgePlay(table, turn, rules),
    faults,
  };
}

/** What these cards score against their holder when a deal ends. @param {string[]} cards */
export function pointsOf(cards) {
  const worth = (/** @type {string} */ card) =>
    isJoker(card) ? 25 : rankOf(card) === 1 ? 11 : Math.min(rankOf(card), 10);
  return cards.reduce((sum, card) => sum + worth(card), 0);
}
