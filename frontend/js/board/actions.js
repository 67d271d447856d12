// What the player can do. The pointer, the keyboard and the tools all come here.

import { t } from "../base/i18n.js";
import { recall, remember } from "../base/storage.js";
import { among, without } from "../model/cards.js";
import { nextSort, readOrder, reordered } from "../model/hand-order.js";
import { inOrderOf, tailFrom } from "../model/moves.js";
import { openingCount } from "./advice.js";
import { meldName, spokenNames } from "./words.js";

/** @import { Target } from "../model/moves.js" */
/** @import { Tool } from "./toolbar.js" */
/** @import { BoardOptions } from "./types.js" */
/** @import { Table } from "../model/cards.js" */
/** @import { Change, View } from "./view.js" */
/**
 * @typedef {object} Landing
 * @property {{x: number, y: number}} [point] where on the felt
 * @property {{next?: string}} [slot] in front of which card of the hand
 * @property {Change["released"]} [released]
 */

export class Actions {
  /** @param {View} view @param {BoardOptions} options */
  constructor(view, options) {
    this.view = view;
    this.workspace = view.workspace;
    this.options = options;
    this.keepOrderAt(options.storageKey);
  }

  /** Takes the hand's order from storage, and keeps it there from now on. @param {string} [key] */
  keepOrderAt(key) {
    this.storageKey = key;
    this.workspace.order = readOrder(key ? recall(key, null) : null);
  }

  /**
   * Whether these cards must wait for the player's opening, which is then said.
   * @param {string[]} cards
   * @param {Change["released"]} [released]
   */
  refusesLocked(cards, released) {
    const { locked, rules } = this.workspace;
    if (!among(cards, locked).length) return false;
    this.#refuse(t("board.notice.locked", { needed: rules.opening_points ?? 0 }), released);
    return true;
  }

  /** @param {string[]} cards */
  toggle(cards) {
    if (this.refusesLocked(cards)) return;
    const before = this.workspace.selected;
    this.workspace.toggle(cards);
    const { selected } = this.workspace;
    const [picked, dropped] = [without(selected, before), without(before, selected)];
    this.select(selected);
    if (picked.length) this.view.announce(t("board.said.picked", { cards: spokenNames(picked) }));
    if (dropped.length) this.view.announce(t("board.said.let_go", { cards: spokenNames(dropped) }));
  }

  /** @param {string[]} cards */
  select(cards) {
    this.workspace.selected = [...new Set(cards)].filter((card) => this.workspace.canHold(card));
    this.view.clearNotice();
    this.view.paint();
  }

  /** @param {string} card */
  tail(card) {
    return tailFrom(this.workspace.table, card, this.workspace.rules);
  }

  /**
   * A tap on a card that a hint's step outlines gathers it, even from a meld that would take the
   * others. Once all are held, one more sends them where the step says. False for any other card.
   * @param {string} card
   */
  tapHinted(card) {
    const { selected, highlighted } = this.workspace;
    const { cards, target } = highlighted;
    if (!target || !cards.includes(card)) return false;
    if (without(cards, selected).length) this.select([...among(selected, cards), card]);
    else this.put(cards, target);
    return true;
  }

  /**
   * A tap on a meld that takes the selection puts it there. Any other tap selects.
   * @param {string[]} cards those tapped
   * @param {string[]} meld empty in the hand
   */
  tap(cards, meld) {
    const { selected } = this.workspace;
    if (among(this.workspace.takers(selected).flat(), meld).length) {
      this.put(selected, { to: "meld", meld });
    } else {
      this.toggle(cards);
    }
  }

  /**
   * @param {string[]} held
   * @param {Target} target
   * @param {Landing} [landing]
   */
  put(held, target, { point, slot, released } = {}) {
    const { workspace, view } = this;
    const cards = held.filter((card) => workspace.canHold(card));
    const toHand = target.to === "hand";
    if (!cards.length || !(toHand || workspace.canLay)) {
      this.#refuse(cards.length ? t("board.notice.wait") : "", released);
      return;
    }
    if (target.to === "meld" && this.refusesLocked(target.meld, released)) return;
    const own = among(cards, workspace.turn.hand);
    if (toHand && !own.length) {
      this.#refuse(t("board.notice.stays"), released);
      return;
    }
    // Taking a card back does not upset a sorted hand.
    const sorts = workspace.order.sort === "own" || !without(own, workspace.hand).length;
    if (slot && sorts)
      this.#keepOrder(reordered(workspace.turn.hand, workspace.order, own, slot.next));
    const before = String(view.draft);
    const touched = target.to === "meld" ? [...cards, ...target.meld] : cards;
    const changed = workspace.move(cards, target);
    workspace.selected = toHand && !changed && !slot ? workspace.selected : [];
    view.clearNotice();
    if (toHand && own.length < cards.length) view.notice = t("board.notice.stays");
    view.render({ drop: this.#dropFor(cards, target, point), released });
    if (!changed) {
      // A meld that only changed places does so for everybody.
      if (String(view.draft) !== before) this.#report([]);
      return;
    }
    const melds = workspace.table.filter((meld) => among(meld, touched).length);
    const said = toHand
      ? [t("board.said.back", { cards: spokenNames(own) })]
      : melds.map((meld) => meldName(meld, workspace.rules, view.jokers));
    const opening = openingCount(workspace);
    if (opening) said.push(t("board.opening", { worth: opening.worth, needed: opening.needed }));
    view.announce(said.join(". "));
    view.reveal(cards[0], { gently: Boolean(point) });
    this.#report(cards);
  }

  /** @param {string[]} cards @param {Target} target @param {Landing["point"]} point */
  #dropFor(cards, target, point) {
    const { felt } = this.view;
    if (target.to === "park") return felt.parking(cards);
    if (target.to === "hand") return undefined;
    if (point) return felt.dropAt(cards, point);
    const { row, x, width } =
      (target.to === "meld" &&
        felt.layout.melds.find((meld) => meld.cards.includes(target.meld[0]))) ||
      felt.layout.vacancy(cards.length);
    return { cards, x: x + width / 2, y: (row + 0.5) * felt.layout.size.row };
  }

  /** @param {string} reason @param {Change["released"]} released */
  #refuse(reason, released) {
    this.view.notice = reason;
    this.view.announce(reason);
    this.view.render({ released });
  }

  /** Replaces the table as one gesture. @param {Table} table */
  replace(table) {
    const { workspace } = this;
    workspace.looking = workspace.planning = false;
    this.#follow(workspace.work?.change(table, workspace.freeUndo), t("board.said.changed"));
  }

  /** @param {Tool} tool */
  use(tool) {
    const { workspace, view } = this;
    const { work } = workspace;
    view.clearNotice();
    if (tool === "undo") this.#follow(work?.undo(), t("board.said.undone"));
    else if (tool === "redo") this.#follow(work?.redo(), t("board.said.redone"));
    else if (tool === "reset") this.#reset();
    else if (tool === "park") this.put(workspace.selected, { to: "park" });
    else if (tool === "tidy") this.#tidy();
    else {
      if (tool === "sort") this.#keepOrder({ ...workspace.order, sort: nextSort(workspace.order) });
      if (tool === "plan") workspace.setPlanning(!workspace.planning);
      if (tool === "look") [workspace.looking, workspace.selected] = [!workspace.looking, []];
      view.render({ inOrder: tool === "plan" && !workspace.planning });
    }
  }

  #reset() {
    const { work, turn, freeUndo } = this.workspace;
    this.#follow(work?.change(turn.found, freeUndo), t("board.said.changed"), true);
  }

  /** Between this player's own order and everybody's. */
  #tidy() {
    const { workspace } = this;
    const { work } = workspace;
    workspace.tidied = !workspace.tidied;
    if (work) work.table = inOrderOf(work.table, work.found);
    this.view.render({ inOrder: true, refit: true });
  }

  /** @param {boolean | undefined} changed @param {string} said */
  #follow(changed, said, inOrder = false) {
    this.workspace.selected = [];
    this.view.clearNotice();
    this.view.render({ inOrder });
    if (!changed) return;
    this.view.announce(said);
    this.#report([]);
  }

  /** @param {string[]} moved */
  #report(moved) {
    const { workspace, view, options } = this;
    options.onLand?.();
    if (workspace.work === workspace.turn) options.onChange?.(view.draft, workspace.status, moved);
  }

  /** @param {import("../model/hand-order.js").HandOrder} order */
  #keepOrder(order) {
    this.workspace.order = order;
    if (this.storageKey) remember(this.storageKey, order);
  }
}
