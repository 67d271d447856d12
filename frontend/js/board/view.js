// Draws a workspace: the felt, the line of advice, the hand and the bar.

import { t } from "../base/i18n.js";
import { among } from "../model/cards.js";
import { tailFrom } from "../model/moves.js";
import { cardFace } from "./card.js";
import { element, setAttribute, setText } from "./dom.js";
import { Felt } from "./felt.js";
import { Hand } from "./hand.js";
import { watchCards } from "./motion.js";
import { cardName, describeFault } from "./words.js";

/** @import { Drop } from "../model/layout.js" */
/** @import { Workspace } from "../model/workspace.js" */
/** @import { Box } from "./motion.js" */
/** @import { Toolbar } from "./toolbar.js" */
/** @import { BoardOptions } from "./types.js" */
/** @import { Table } from "../model/cards.js" */
/**
 * @typedef {object} Change
 * @property {boolean} [refit] cards may take a new size
 * @property {Table} [order] lay the melds out afresh, in this order
 * @property {Drop} [drop]
 * @property {Map<string, Box>} [released] where dragged cards left the pointer
 * @property {boolean} [still] no animation
 */

export class View {
  felt = new Felt();
  hand = new Hand();
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  /** @type {string[]} */
  dragged = [];
  /** Replaces the usual advice until the next gesture. */
  notice = "";
  slot = element("div", "board-slot");
  cancel = element("button", "board-chip", { type: "button" }, t("board.cancel"));
  usePlan = element("button", "board-chip", { type: "button", "data-action": "use_plan" });
  #advice = element("p", "");
  #line = element("div", "board-advice", {}, this.#advice, this.usePlan, this.cancel);
  #spoken = element("div", "visually-hidden", { "aria-live": "polite" });

  /**
   * @param {Workspace} workspace
   * @param {Toolbar} toolbar
   * @param {BoardOptions["origin"]} origin
   */
  constructor(workspace, toolbar, origin = () => null) {
    this.workspace = workspace;
    this.toolbar = toolbar;
    this.origin = origin;
    this.usePlan.append(t("board.use_plan"));
    const bar = element("div", "board-bar", {}, toolbar.element, this.slot);
    const parts = [this.felt.element, this.hand.element, this.#line, bar, this.#spoken];
    this.root = element("div", "board", {}, ...parts);
  }

  /** Tells a screen reader. @param {string} text */
  announce(text) {
    this.#spoken.replaceChildren(element("p", "", {}, text));
  }

  /** Scrolls the card's own zone to it, and never the page. @param {string | undefined} name */
  reveal(name) {
    const card = this.cards.get(name ?? "");
    const zone = card?.closest(".scrolls");
    if (!card || !zone) return;
    const [box, frame] = [card.getBoundingClientRect(), zone.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) {
      zone.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
    }
  }

  /** Whether the room or the card setting has changed since the last drawing. */
  get isStale() {
    const { width, height, large } = this.felt.layout.felt;
    const { room } = this.felt;
    return room.width !== width || room.height !== height || large !== largeCards();
  }

  /** Puts every card in its place. @param {Change} [change] */
  render({ refit, order, drop, released, still } = {}) {
    const { workspace, felt, cards, root } = this;
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const animate = still ? null : watchCards(cards, this.origin, root);
    const { table, hand } = workspace;
    const isFirst = !felt.layout.melds.length || !among(table.flat(), [...cards.keys()]).length;
    const room = this.#measure();
    const resized = room.width !== felt.layout.felt.width || room.large !== felt.layout.felt.large;
    felt.layout.update(table, drop);
    if (refit || resized || order) felt.layout.fit(room, order ?? (isFirst ? table : undefined));
    else felt.layout.felt = room;

    const cardFor = (/** @type {string} */ name) => {
      if (!cards.has(name)) cards.set(name, playingCard(name));
      return /** @type {HTMLElement} */ (cards.get(name));
    };
    felt.render(cardFor, workspace.rules);
    this.hand.render(hand.map(cardFor));
    for (const [name, card] of cards) if (!root.contains(card)) cards.delete(name);
    if (focused !== document.activeElement && root.contains(focused)) {
      focused?.focus({ preventScroll: true });
    }
    this.paint();
    animate?.(released);
  }

  /** Shapes the board to its container, and returns the room that is left for melds. */
  #measure() {
    const { root, workspace } = this;
    const { hand, tools = true } = workspace.scene;
    const { offsetWidth: width, offsetHeight: height } = root;
    const large = largeCards();
    const low = height < 420 && width > 520 && hand && tools;
    root.dataset.shape = low ? "low" : width < 760 ? "narrow" : "wide";
    this.hand.element.hidden = !hand;
    this.toolbar.element.hidden = this.#line.hidden = !hand || !tools;
    this.toolbar.render(workspace, false);
    if (hand) this.hand.fit(hand.length, { height, large });
    return { ...this.felt.room, large, spare: hand && tools ? 4 : 1 };
  }

  /** Shows what is held, marked and possible. No card moves. */
  paint() {
    const { workspace, dragged, felt, root } = this;
    const { scene, selected, highlighted, turn, work } = workspace;
    const found = new Set(turn.found.flat());
    for (const [name, card] of this.cards) {
      const onTable = card.parentElement !== this.hand.fan;
      const marks = {
        drawn: !onTable && scene.drawn?.includes(name),
        laid: onTable && !found.has(name),
        fresh: onTable && scene.fresh?.includes(name),
      };
      const mark = Object.entries(marks).find(([, applies]) => applies)?.[0];
      const hinted = highlighted.includes(name);
      const notes = [mark, hinted && "hinted"].flatMap((note) =>
        note ? t(`card.mark.${note}`) : [],
      );
      setAttribute(card, "data-mark", mark ?? null);
      setAttribute(card, "aria-label", [cardName(name), ...notes].join(", "));
      setAttribute(
        card,
        "aria-pressed",
        workspace.canHold(name) ? `${selected.includes(name)}` : null,
      );
      card.classList.toggle("hinted", hinted);
      card.classList.toggle("lifted", dragged.includes(name));
    }
    const held = dragged.length ? dragged : selected;
    felt.light(workspace.canLay ? held : [], workspace.rules);
    felt.offerVacancy(work !== null && selected.length > 0 && !dragged.length);
    root.dataset.mode = workspace.planning
      ? "plan"
      : workspace.looking
        ? "look"
        : work
          ? "edit"
          : "watch";
    this.toolbar.render(workspace, held.length > 0);
    this.cancel.hidden = !selected.length;
    this.usePlan.hidden = selected.length > 0 || !workspace.offer;
    setText(this.#advice, this.notice || this.#advise());
    this.keepTabStops();
  }

  /** Each zone is one stop for the Tab key: the card last focused, or else its first. */
  keepTabStops() {
    for (const zone of [this.felt.element, this.hand.element]) {
      const cards = [...this.cards.values()].filter((card) => zone.contains(card));
      const stop =
        cards.find((card) => card === document.activeElement) ??
        cards.find((card) => card.tabIndex === 0) ??
        zone.querySelector("[data-card]");
      for (const card of cards) setAttribute(card, "tabindex", card === stop ? "0" : "-1");
    }
  }

  #advise() {
    const { selected, table, rules, work, looking, planning, canLay } = this.workspace;
    if (looking) return t("board.advice.look");
    if (selected.length && canLay) {
      const tail = tailFrom(table, selected[0], rules);
      if (selected.length === 1 && tail.length > 1) return t("board.advice.tail");
      return t("board.advice.selected", { count: selected.length });
    }
    if (planning) return t("board.advice.plan");
    if (!work) return "";
    if (!this.usePlan.hidden) return t("board.advice.plan_fits");
    const { faults, laid, changed } = this.workspace.status;
    if (faults.length) return describeFault(faults[0].cards, rules);
    if (laid) return t("board.advice.laid", { count: laid });
    return t(changed ? "board.advice.nothing_laid" : "board.advice.start");
  }
}

const largeCards = () => document.documentElement.classList.contains("large-cards");

/** @param {string} name */
function playingCard(name) {
  const attributes = { type: "button", tabindex: "-1", "data-card": name };
  return element("button", "card", attributes, cardFace(name));
}
