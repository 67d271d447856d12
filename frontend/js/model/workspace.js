// All that the board knows: the scene, the player's draft or plan, and the cards held.

import { among, tableKey, without } from "./cards.js";
import { Draft } from "./draft.js";
import { ordered, readOrder } from "./hand-order.js";
import { statusOf } from "./judge.js";
import { arrange } from "./melds.js";
import { move } from "./moves.js";
import { carry } from "./plan.js";

/** @import { Table } from "./cards.js" */
/** @import { Target } from "./moves.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {ReturnType<Workspace["save"]>} SavedWork */

export class Workspace {
  /** @type {Scene} */
  scene = { turnKey: "", table: [], mode: "watch" };
  turn = new Draft([], []);
  /** The private table. It outlives a look at the real one. @type {Draft | null} */
  plan = null;
  planning = false;
  /** Looking at the table as the turn found it. */
  looking = false;
  /** The melds lie in this player's own order, and not in everybody's. */
  tidied = false;
  gestures = 0;
  /** @type {string[]} */
  selected = [];
  /** @type {{cards: string[], onto?: string}} */
  highlighted = { cards: [] };
  order = readOrder(null);
  #turnId = "";
  #hadTurn = false;

  /** Takes a scene, and says whether it starts a new turn. @param {Scene} scene */
  show(scene) {
    const hand = scene.hand ?? [];
    const turnId = `${scene.turnKey}|${tableKey([hand])}|${tableKey(scene.table)}`;
    const isNew = turnId !== this.#turnId;
    const replaced = scene.draftKey !== this.scene.draftKey;
    this.#turnId = turnId;
    this.scene = scene;
    if (isNew) this.#begin(new Draft(scene.table, hand));
    else if (replaced) this.turn = new Draft(scene.table, hand);
    this.turn.opened = scene.opened ?? true;
    this.#hadTurn ||= scene.mode === "edit";
    if (scene.mode === "watch") this.planning = false;
    if (scene.mode !== "edit") this.looking = false;
    if (!this.turn.touched) {
      const draft = scene.draft?.filter((meld) => meld.length);
      this.turn.table = draft && this.turn.allows(draft) ? draft : scene.table;
    }
    this.selected = this.selected.filter((card) => this.canHold(card));
    return isNew;
  }

  /** @param {Draft} turn */
  #begin(turn) {
    const { plan } = this;
    const goesOn = !this.#hadTurn && isSameDeal(this.turn, turn);
    this.turn = turn;
    this.#hadTurn = this.looking = false;
    this.gestures = 0;
    this.highlighted = { cards: [] };
    this.plan = null;
    if (goesOn && plan) this.#carry(plan);
    if (goesOn) return;
    this.selected = [];
    this.planning = false;
  }

  /** @param {{found: Table, table: Table}} plan made on an earlier table */
  #carry(plan) {
    this.plan = new Draft(this.turn.found, this.turn.hand);
    this.plan.table = carry(plan, this.turn, this.rules);
  }

  save() {
    const { turn, plan, planning, tidied, gestures } = this;
    return {
      turnId: this.#turnId,
      hadTurn: this.#hadTurn,
      found: turn.found,
      hand: turn.hand,
      turn: turn.save(),
      plan: plan?.save(),
      planning,
      tidied,
      gestures,
    };
  }

  /**
   * Takes what still holds of saved work, and says whether it was of this very turn.
   * @param {SavedWork} saved
   */
  restore(saved) {
    const sameTurn = saved.turnId === this.#turnId;
    const plan = new Draft(saved.found, saved.hand);
    const goesOn = sameTurn || (!saved.hadTurn && isSameDeal(plan, this.turn));
    this.tidied = saved.tidied === true;
    if (goesOn && saved.plan && plan.restore(saved.plan)) {
      if (sameTurn) this.plan = plan;
      else this.#carry(plan);
      this.setPlanning(saved.planning === true);
    }
    // The scene's own draft is the newer, if the two differ.
    const { draft } = this.scene;
    const current = !draft || tableKey(draft) === tableKey(saved.turn.table);
    if (sameTurn && current && saved.hadTurn && this.turn.restore(saved.turn)) {
      this.gestures = Number(saved.gestures) || 0;
    }
    return sameTurn;
  }

  get rules() {
    return this.scene.rules ?? {};
  }

  /** The draft that gestures change, if any. */
  get work() {
    if (this.scene.past || this.looking) return null;
    if (this.planning) return this.plan;
    return this.scene.mode === "edit" ? this.turn : null;
  }

  get freeUndo() {
    return this.planning || Boolean(this.scene.freeReset);
  }

  /** Whether a card can go to the table now. Out of turn, that starts a plan. */
  get canLay() {
    return this.work !== null || this.scene.mode === "plan";
  }

  /** The table that counts: never the plan, nor a look back. */
  get draft() {
    const { mode, draft, table } = this.scene;
    return this.#arranged(mode === "edit" ? this.turn.table : (draft ?? table));
  }

  /** The table on the screen. */
  get table() {
    const shown = this.scene.past ?? (this.looking ? this.turn.found : this.work?.table);
    return shown ? this.#arranged(shown) : this.draft;
  }

  /** The hand on the screen. */
  get hand() {
    return ordered(without(this.turn.hand, this.table.flat()), this.order);
  }

  get status() {
    const { gestures, planning } = this;
    return { ...statusOf(this.draft, this.turn, this.rules), gestures, planning };
  }

  /** The plan as it stands, while the turn that has come could still begin with it. */
  get offer() {
    const { plan, scene, turn } = this;
    return scene.mode === "edit" && !scene.past && plan?.changed && !turn.changed
      ? plan.table
      : null;
  }

  /** @param {Table} table */
  #arranged(table) {
    return table.filter((meld) => meld.length).map((meld) => arrange(meld, this.rules));
  }

  /** @param {string} card */
  canHold(card) {
    if (this.looking || this.scene.past || this.scene.tools === false) return false;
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
    this.planning = planning && (this.scene.mode === "plan" || this.offer !== null);
    if (this.planning) this.plan ??= new Draft(this.turn.found, this.turn.hand);
    this.selected = this.selected.filter((card) => this.canHold(card));
  }

  /**
   * Moves cards, and says whether the table changed. Only cards of this hand may go back to it.
   * @param {string[]} cards
   * @param {Target} target
   */
  move(cards, target) {
    if (target.to !== "hand" && this.scene.mode === "plan") this.setPlanning(true);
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
    const changed = work.change(move(work.table, moving, place, this.rules), this.freeUndo);
    if (changed && work === this.turn) this.gestures += 1;
    return changed;
  }
}

/** Within a deal, no card leaves a waiting player's hand or the table. @param {Draft} earlier @param {Draft} later */
const isSameDeal = (earlier, later) =>
  !without(earlier.hand, later.hand).length &&
  !without(earlier.found.flat(), later.found.flat()).length;
