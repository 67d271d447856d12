// A table being rearranged, with its undo and redo.

import { among, tableKey, without } from "./cards.js";
import { meldFault } from "./melds.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */

export class Draft {
  /** @type {Table[]} */
  past = [];
  /** @type {Table[]} */
  future = [];
  touched = false;

  /**
   * @param {Table} found the table as the turn found it
   * @param {string[]} hand
   */
  constructor(found, hand) {
    this.found = found;
    this.hand = hand;
    this.table = found;
  }

  /** Whether a table has every card that was found, none twice, and others only from the hand. */
  allows(/** @type {Table} */ table) {
    const cards = table.flat();
    const found = this.found.flat();
    return (
      new Set(cards).size === cards.length &&
      !without(found, cards).length &&
      !without(without(cards, found), this.hand).length
    );
  }

  /**
   * Makes one gesture, and says whether it changed anything.
   * @param {Table} table
   * @param {boolean} freeUndo without it, only this gesture can be undone
   */
  change(table, freeUndo) {
    if (tableKey(table) === tableKey(this.table)) return false;
    this.past = [...(freeUndo ? this.past : []), this.table];
    this.future = [];
    this.table = table.filter((meld) => meld.length);
    this.touched = true;
    return true;
  }

  undo() {
    return this.#travel(this.past, this.future);
  }

  redo() {
    return this.#travel(this.future, this.past);
  }

  /** @param {Table[]} from @param {Table[]} to */
  #travel(from, to) {
    const table = from.pop();
    if (!table) return false;
    to.push(this.table);
    this.table = table;
    return true;
  }
}

/**
 * @param {Table} table
 * @param {{found: Table, hand: string[]}} turn
 * @param {Rules} rules
 */
export function statusOf(table, { found, hand }, rules) {
  const faults = table.flatMap((cards, index) => {
    const fault = meldFault(cards, rules);
    return fault ? [{ index, cards, fault }] : [];
  });
  return {
    valid: !faults.length,
    laid: among(hand, table.flat()).length,
    changed: tableKey(table) !== tableKey(found),
    faults,
  };
}
