// Carrying a private plan over to a table that others have changed since.

import { among, meldKey, without } from "./cards.js";
import { readings } from "./readings.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */

/**
 * The new table with every part of the plan, finished or not, that still fits.
 * @param {{found: Table, table: Table}} plan
 * @param {{found: Table, hand: string[]}} turn
 * @param {Rules} rules
 */
export function carry(plan, { found, hand }, rules) {
  const available = [...found.flat(), ...hand];
  let table = found;
  for (const part of independentParts(plan)) {
    if (without(part.flat(), available).length) continue;
    table = fitted(part, table, rules) ?? table;
  }
  return table;
}

/**
 * The plan's new melds, grouped so that no two groups take cards from the same old meld.
 * @param {{found: Table, table: Table}} plan
 */
function independentParts({ found, table }) {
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
