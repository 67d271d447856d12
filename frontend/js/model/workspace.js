// All that the board knows: the scene, the player's draft or plan, and the cards held.

import { among, tableKey, without } from "./cards.js";
import { Draft, statusOf } from "./draft.js";
import { ordered, readOrder } from "./hand-order.js";
import { arrange } from "./melds.js";
import { move } from "./moves.js";
import { carry } from "./plan.js";

/** @import { Scene } from "./scene.js" */
/** @import { Table } from "./cards.js" */
/** @import { Target } from "./moves.js" */

export class Workspace {
  /** @type {Scene} */
  scene = { turnKey: "", table: [], mode: "watch" };
  turn = new Draft([], []);
  /** The private table. It outlives a look at the real one. @type {Draft | null} */
  plan = null;
  planning = false;
  /** Looking at the table as the turn found it. */
  looking = false;
  /** @type {string[]} */
  selected = [];
  /** @type {string[]} */
  highlighted = [];
  order = readOrder(null);
  #turnId = "";

  /** Takes a scene, and says whether it starts a new turn. @param {Scene} scene */
  show(scene) {
    const hand = scene.hand ?? [];
    const turnId = `${scene.turnKey}|${tableKey([hand])}|${tableKey(scene.table)}`;
    const isNew = turnId !== this.#turnId;
    const hadTurn = this.scene.mode === "edit";
    this.#turnId = turnId;
    this.scene = scene;
    if (isNew) this.#begin(new Draft(scene.table, hand), hadTurn);
    if (scene.mode !== "plan") this.planning = false;
    if (scene.mode !== "edit") this.looking = false;
    if (!this.turn.touched) {
      const draft = scene.draft?.filter((meld) => meld.length);
      this.turn.table = draft && this.turn.allows(draft) ? draft : scene.table;
    }
    this.selected = this.selected.filter((card) => this.canHold(card));
    return isNew;
  }

  /** @param {Draft} turn @param {boolean} hadTurn */
  #begin(turn, hadTurn) {
    const { plan } = this;
    // Within a deal, no card leaves a waiting player's hand or the table.
    const sameDeal =
      !without(this.turn.hand, turn.hand).length &&
      !without(this.turn.found.flat(), turn.found.flat()).length;
    this.turn = turn;
    this.looking = false;
    this.highlighted = [];
    this.plan = null;
    if (hadTurn || !sameDeal) {
      this.selected = [];
      this.planning = false;
    } else if (plan) {
      this.plan = new Draft(turn.found, turn.hand);
      this.plan.table = carry(plan, turn, this.rules, { unfinished: true });
    }
  }

  get rules() {
    return this.scene.rules ?? {};
  }

  /** The draft that gestures change, if any. */
  get work() {
    if (this.scene.mode === "edit") return this.looking ? null : this.turn;
    return this.planning ? this.plan : null;
  }

  get freeUndo() {
    return this.planning || Boolean(this.scene.freeReset);
  }

  /** Whether a card can go to the table now. Out of turn, that starts a plan. */
  get canLay() {
    return this.work !== null || this.scene.mode === "plan";
  }

  /** The table that counts: never the plan, nor the look back. */
  get draft() {
    const { mode, draft, table } = this.scene;
    return this.#arranged(mode === "edit" ? this.turn.table : (draft ?? table));
  }

  /** The table on the screen. */
  get table() {
    const shown = this.looking ? this.turn.found : this.work?.table;
    return shown ? this.#arranged(shown) : this.draft;
  }

  /** The hand on the screen. */
  get hand() {
    return ordered(without(this.turn.hand, this.table.flat()), this.order);
  }

  get status() {
    return statusOf(this.draft, this.turn, this.rules);
  }

  /** The turn's table with the finished parts of the plan that still fit, if there are any. */
  get offer() {
    if (!this.plan || this.scene.mode !== "edit" || this.status.changed) return null;
    const table = carry(this.plan, this.turn, this.rules, { unfinished: false });
    return tableKey(table) === tableKey(this.turn.found) ? null : table;
  }

  /** @param {Table} table */
  #arranged(table) {
    return table.filter((meld) => meld.length).map((meld) => arrange(meld, this.rules));
  }

  /** @param {string} card */
  canHold(card) {
    if (this.looking || this.scene.tools === false) return false;
    const inHand = this.turn.hand.includes(card);
    if (!this.work) return inHand && !this.scene.draft?.flat().includes(card);
    return inHand || this.turn.found.some((meld) => meld.includes(card));
  }

  /** Selects these cards, or lets them go when all are selected. @param {string[]} cards */
  toggle(cards) {
    const added = without(cards, this.selected).filter((card) => this.canHold(card));
    this.selected = added.length ? [...this.selected, ...added] : without(this.selected, cards);
  }

  /** @param {boolean} planning */
  setPlanning(planning) {
    this.planning = planning && this.scene.mode === "plan";
    if (this.planning) this.plan ??= new Draft(this.turn.found, this.turn.hand);
    this.selected = this.selected.filter((card) => this.canHold(card));
  }

  /**
   * Moves cards, and says whether the table changed. Only cards of this hand may go back to it.
   * @param {string[]} cards
   * @param {Target} target
   */
  move(cards, target) {
    if (target.to !== "hand") this.setPlanning(true);
    const { work } = this;
    if (!work) return false;
    const moving = target.to === "hand" ? among(cards, work.hand) : cards;
    // The meld aimed at may be another player's work in progress, which a plan does not hold.
    const aim =
      target.to === "meld" ? work.table.find((meld) => among(meld, target.meld).length) : undefined;
    /** @type {Target} */
    const place = aim
      ? { to: "meld", meld: aim }
      : { to: target.to === "meld" ? "felt" : target.to };
    return work.change(move(work.table, moving, place, this.rules), this.freeUndo);
  }
}
