// All that the board knows: the scene, the player's draft or plan, and the cards held.

import { among, tableKey, without } from "./cards.js";
import { Draft } from "./draft.js";
import { ordered, readOrder } from "./hand-order.js";
import { lockedCards } from "./house/opening.js";
import { jokerMarks } from "./joker-marks.js";
import { statusOf } from "./judge.js";
import { arrange } from "./melds.js";
import { accepts, move } from "./moves.js";
import { carry } from "./plan.js";

/** @import { Table } from "./cards.js" */
/** @import { Target } from "./moves.js" */
/** @import { Scene } from "./scene.js" */
/**
 * @typedef {object} WorkNews what became of the player's work, when that was not their own doing
 * @property {"kept" | "spoiled" | "gone" | "put_back" | "replaced"} what
 * @property {string[]} cards those that are back in the hand
 */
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
  /** A hint's cards and, for one of its steps, where they go. @type {{cards: string[], target?: Target}} */
  highlighted = { cards: [] };
  order = readOrder(null);
  /** It stands until the player's next gesture. @type {WorkNews | null} */
  news = null;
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
    else if (replaced) {
      if (this.turn.touched) this.news = { what: "replaced", cards: [] };
      this.turn = new Draft(scene.table, hand);
    }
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
    const { plan, turn: last } = this;
    const mine = this.#hadTurn;
    this.turn = turn;
    this.#hadTurn = this.looking = false;
    this.gestures = 0;
    this.highlighted = { cards: [] };
    if (mine || !isSameDeal(last, turn))
      [this.selected, this.planning, this.news] = [[], false, null];
    this.#inherit(plan, mine ? last : null);
  }

  /**
   * Keeps what still fits of the work of an earlier turn, and notes what became of it.
   * @param {Draft | null} plan
   * @param {Draft | null} own that turn's draft, if it was this player's
   */
  #inherit(plan, own) {
    const { turn, scene, rules } = this;
    const unplayed = own?.changed && !without(own.hand, turn.hand).length ? own : null;
    const work = unplayed ?? plan;
    this.plan = null;
    if (!work || !isSameDeal(work, turn) || scene.plans === undefined) return;
    if (!scene.plans) {
      this.news = { what: "put_back", cards: [] };
      return;
    }
    const carried = carry(work, turn, rules);
    const kept = carried.plan.changed;
    this.plan = carried.plan;
    if (carried.lost) this.news = { what: kept ? "spoiled" : "gone", cards: carried.lost };
    else if (own && kept) this.news = { what: "kept", cards: [] };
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
    /** @param {import("./draft.js").SavedDraft | undefined} work */
    const revived = (work) => {
      const draft = new Draft(saved.found, saved.hand);
      return work && draft.restore(work) ? draft : null;
    };
    this.tidied = saved.tidied === true;
    if (sameTurn) this.plan = revived(saved.plan);
    else this.#inherit(revived(saved.plan), saved.hadTurn ? revived(saved.turn) : null);
    this.setPlanning(this.plan !== null && saved.planning === true);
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

  /** What each joker on the screen's table stands for. */
  get jokers() {
    const { table } = this;
    return jokerMarks(table, this.scene.past ? table : this.turn.found, this.rules);
  }

  /** The melds on the screen that would take these cards. @param {string[]} cards */
  takers(cards) {
    if (!cards.length || !this.canLay) return [];
    const { locked, rules, turn } = this;
    return this.table.filter(
      (meld) => !locked.includes(meld[0]) && accepts(meld, cards, rules, turn.found),
    );
  }

  /** Forgets all that was one player's own, for the next one at this device. */
  handOver() {
    Object.assign(this, new Workspace(), { tidied: this.tidied });
    this.#turnId = "";
    this.#hadTurn = false;
  }

  /** The cards of the table that wait for this player's opening. */
  get locked() {
    return this.canLay ? lockedCards(this.table, this.turn, this.rules) : [];
  }

  /** @param {string} card */
  canHold(card) {
    if (this.looking || this.scene.past || this.scene.tools === false) return false;
    const inHand = this.turn.hand.includes(card);
    if (!this.work) return inHand && !this.scene.draft?.flat().includes(card);
    if (inHand || !this.turn.found.some((meld) => meld.includes(card))) return inHand;
    return !lockedCards(this.work.table, this.turn, this.rules).includes(card);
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
    if (aim && among(aim, this.locked).length) return false;
    const table = move(work.table, moving, place, this.rules, work.found);
    const changed = work.change(table, this.freeUndo);
    if (changed && work === this.turn) this.gestures += 1;
    return changed;
  }
}

/** Within a deal, no card leaves the table, and none leaves a hand but for the table. @param {Draft} earlier @param {Draft} later */
const isSameDeal = (earlier, later) =>
  !without(earlier.hand, [...later.hand, ...later.found.flat()]).length &&
  !without(earlier.found.flat(), later.found.flat()).length;
