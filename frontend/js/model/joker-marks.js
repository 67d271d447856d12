// What each joker on a table has to say.

import { isJoker } from "./cards.js";
import { owedFaces } from "./house/joker-swap.js";
import { standsFor } from "./jokers.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */
/**
 * @typedef {object} JokerMark
 * @property {"stands" | "bound" | "free"} state "bound": made into something else, while one of
 *   `faces` is still owed. "free": its card has been laid, and it is in no finished meld
 * @property {string[]} faces
 */

/**
 * @param {Table} table finished or not
 * @param {Table} found the table as the turn found it
 * @param {Rules} rules
 */
export function jokerMarks(table, found, rules) {
  /** @type {Map<string, JokerMark>} */
  const marks = new Map();
  const owed = owedFaces(table, found, rules);
  for (const meld of table.filter((cards) => cards.some(isJoker))) {
    const roles = standsFor(meld, rules);
    for (const joker of meld.filter(isJoker)) {
      const [role, debt] = [roles.get(joker), owed.get(joker)];
      if (debt) marks.set(joker, { state: role ? "bound" : "stands", faces: debt });
      else if (role) marks.set(joker, { state: "stands", faces: role });
      else if (rules.joker_swap && found.flat().includes(joker)) {
        marks.set(joker, { state: "free", faces: [] });
      }
    }
  }
  return marks;
}
