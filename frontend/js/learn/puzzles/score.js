// How many moves a table has taken. Only where the cards lie counts, so trying things is free.

import { faceOf } from "../../model/cards.js";

/** @import { Table } from "../../model/cards.js" */

/**
 * The cards that are not in the meld where they began. Each old meld goes on in at most one new
 * one, which has two or more of its faces, and they are paired so that the fewest have moved.
 * @param {Table} found
 * @param {Table} table
 */
export function movesBetween(found, table) {
  const heirs = found.map((old) =>
    table
      .map((meld, at) => ({ at, stay: shared(old, meld), least: Math.min(2, meld.length) }))
      .filter(({ stay, least }) => stay >= least),
  );
  /** @type {Map<string, number>} */
  const known = new Map();

  /** @param {number} from @param {number[]} taken @returns {number} */
  function mostStaying(from, taken) {
    if (from === heirs.length) return 0;
    const wanted = heirs.slice(from).flat();
    const key = `${from}:${taken.filter((at) => wanted.some((heir) => heir.at === at)).sort()}`;
    const most =
      known.get(key) ??
      Math.max(
        mostStaying(from + 1, taken),
        ...heirs[from]
          .filter(({ at }) => !taken.includes(at))
          .map(({ at, stay }) => stay + mostStaying(from + 1, [...taken, at])),
      );
    known.set(key, most);
    return most;
  }

  return table.flat().length - mostStaying(0, []);
}

/** @param {string[]} old @param {string[]} meld */
const shared = (old, meld) =>
  old.filter((card) => meld.some((other) => faceOf(other) === faceOf(card))).length;
