// A table being rearranged, with its undo and redo.

import { tableKey } from "./cards.js";
import { hasRightCards } from "./judge.js";

/** @import { Table } from "./cards.js" */
/** @typedef {Pick<Draft, "table" | "past" | "future">} SavedDraft */

const MOST_SAVED = 60;

export class Draft {
  /** @type {Table[]} */
  past = [];
  /** @type {Table[]} */
  future = [];
  opened = true;

  /**
   * @param {Table} found the table as the turn found it
   * @param {string[]} hand
   */
  constructor(found, hand) {
    this.found = found;
    this.hand = hand;
    this.table = found;
  }

  /** Whether a gesture has been made on it here. */
  get touched() {
    return this.past.length + this.future.length > 0;
  }

  get changed() {
    return tableKey(this.table) !== tableKey(this.found);
  }

  /** @param {Table} table */
  allows(table) {
    return hasRightCards(table, this);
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

  /** @returns {SavedDraft} */
  save() {
    const [past, future] = [this.past, this.future].map((tables) => tables.slice(-MOST_SAVED));
    return { table: this.table, past, future };
  }

  /** Takes saved work if it is of these cards, and says whether it was. @param {SavedDraft} saved */
  restore({ table, past, future }) {
    const fits = [table, ...past, ...future].every((each) => isTable(each) && this.allows(each));
    if (fits) Object.assign(this, { table, past: [...past], future: [...future] });
    return fits;
  }
}

/** @param {unknown} value */
const isTable = (value) =>
  Array.isArray(value) &&
  value.every((meld) => Array.isArray(meld) && meld.every((card) => typeof card === "string"));
