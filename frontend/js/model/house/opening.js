// `opening_points`: a player's first play is new melds of their own, worth so much together.

import { beyond, meldKey, naturalsOf, without } from "../cards.js";
import { rolesIn } from "../jokers.js";
import { pointsOf } from "../scoring.js";

/** @import { Table } from "../cards.js" */
/** @import { HouseRule, Turn } from "../judge.js" */
/** @import { Rules } from "../melds.js" */

/** What this play must be worth; 0 once the player has opened. @param {Turn} turn @param {Rules} rules */
export const openingNeeded = ({ opened = true }, rules) =>
  opened ? 0 : (rules.opening_points ?? 0);

/**
 * How far a table has come towards an opening. A joker is worth the dearest card that it can be.
 * @param {Table} table
 * @param {Turn} turn
 * @param {Rules} rules
 */
export function openingOf(table, turn, rules) {
  const touched = beyond(turn.found, table, meldKey).length > 0;
  const own = table.filter((meld) => !without(meld, turn.hand).length);
  const worths = own.map((meld) => {
    const readings = rolesIn(meld, rules).map((roles) => roles.map(({ face }) => face));
    return Math.max(
      0,
      ...readings.map((faces) => pointsOf([...naturalsOf(meld), ...faces], rules)),
    );
  });
  const worth = worths.reduce((sum, each) => sum + each, 0);
  return { needed: openingNeeded(turn, rules), worth, touched };
}

/** @type {HouseRule} */
export function opening({ table, turn }, rules) {
  if (!openingNeeded(turn, rules)) return null;
  const { needed, worth, touched } = openingOf(table, turn, rules);
  return touched || worth < needed ? "opening" : null;
}

/**
 * The cards that must stay as they lie until the player has opened. A meld that was touched
 * all the same, on another device say, is left free so that it can be mended.
 * @param {Table} table
 * @param {Turn} turn
 * @param {Rules} rules
 */
export function lockedCards(table, turn, rules) {
  if (!openingNeeded(turn, rules)) return [];
  const found = new Set(turn.found.map(meldKey));
  return table.filter((meld) => found.has(meldKey(meld))).flat();
}
