// Carrying a private plan over to a table that has changed since.

import { among, meldKey, tableKey, without } from "./cards.js";
import { Draft } from "./draft.js";
import { readings } from "./readings.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */

/** Each step of the undo is fitted anew, at every turn of every player. */
const MOST_UNDONE = 12;

/**
 * The plan on a later table of its deal, with every part, finished or not, that still fits.
 * @param {Draft} plan
 * @param {Draft} turn
 * @param {Rules} rules
 * @returns {{plan: Draft, lost: string[] | null}} `lost`: if a part no longer fits, its cards of the hand
 */
export function carry(plan, turn, rules) {
  const played = without(plan.hand, turn.hand);
  /** What this player has since played themselves is done, and not lost. @param {Table} part */
  const isPending = (part) => !played.length || among(part.flat(), turn.hand).length > 0;
  /** @param {Table} planned */
  const fit = (planned) => {
    let table = turn.found;
    const dropped = independentParts(plan.found, planned)
      .filter(isPending)
      .filter((part) => {
        const next = fitted(part, table, rules);
        table = next ?? table;
        return !next;
      });
    return { table, dropped };
  };
  const next = new Draft(turn.found, turn.hand);
  const { table, dropped } = fit(plan.table);
  for (const step of plan.past.slice(-MOST_UNDONE)) next.change(fit(step).table, true);
  next.change(table, true);
  if (tableKey(plan.found) === tableKey(turn.found)) next.future = plan.future;
  return { plan: next, lost: dropped.length ? among(turn.hand, dropped.flat(2)) : null };
}

/**
 * The plan's new melds, grouped so that no two groups take cards from the same old meld.
 * @param {Table} found
 * @param {Table} table
 */
function independentParts(found, table) {
  const kept = new Set(found.map(meldKey));
  let parts = table.filter((meld) => !kept.has(meldKey(meld))).map((meld) => [meld]);
  for (const source of found) {
    const sharing = parts.filter((part) => among(part.flat(), source).length);
    if (sharing.length < 2) continue;
    parts = [...parts.filter((part) => !sharing.includes(part)), sharing.flat()];
  }
  return parts;
}

/**
 * The table with these melds made, or null if that would strand a card that was added meanwhile.
 * @param {Table} part
 * @param {Table} table
 * @param {Rules} rules
 */
function fitted(part, table, rules) {
  const needed = part.flat();
  const untouched = table.filter((meld) => !among(meld, needed).length);
  const strays = without(table.flat(), [...untouched.flat(), ...needed]);
  if (!strays.length) return [...untouched, ...part];
  const [reading] = readings([...needed, ...strays], rules);
  return reading ? [...untouched, ...reading] : null;
}
