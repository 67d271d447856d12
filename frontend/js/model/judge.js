// The judge of a whole play. The server has the same one; one fixture tests both.

import { among, tableKey, without } from "./cards.js";
import { jokerSwap } from "./house/joker-swap.js";
import { layLimit } from "./house/lay-limit.js";
import { opening } from "./house/opening.js";
import { ownMeld } from "./house/own-meld.js";
import { isMeld, meldFault } from "./melds.js";

export { pointsOf } from "./scoring.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */
/**
 * @typedef {object} Turn
 * @property {Table} found the table as the turn found it
 * @property {string[]} hand as the turn found it
 * @property {boolean} [opened] false until the player's first play of the deal
 */
/**
 * @typedef {"wrong_cards" | "invalid_meld" | "nothing_laid" | "too_many_laid" | "own_meld_first"
 *   | "opening" | "joker_bound"} Refusal
 * @typedef {(play: {table: Table, turn: Turn, laid: string[]}, rules: Rules) => Refusal | null} HouseRule
 */

/** In the order in which the referee asks them. */
const HOUSE_RULES = [layLimit, opening, ownMeld, jokerSwap];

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
  const refusals = HOUSE_RULES.map((rule) => rule({ table, turn, laid }, rules));
  return refusals.find(Boolean) ?? null;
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
