// Draws a workspace: the felt, the line of advice, the hand and the bar.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { among, isJoker } from "../model/cards.js";
import { inOrderOf, tidy } from "../model/moves.js";
import { adviceFor, describeNews, openingCount } from "./advice.js";
import { cardFace } from "./card.js";
import { element, setAttribute, setHidden } from "./dom.js";
import { Felt } from "./felt.js";
import { Hand } from "./hand.js";
import { inked } from "./ink.js";
import { reducedMotion, watchCards } from "./motion.js";
import { nameAmong, showsTiles, spoken } from "./words.js";

/** @import { Drop } from "../model/layout.js" */
/** @import { Workspace } from "../model/workspace.js" */
/** @import { Box } from "./motion.js" */
/** @import { Toolbar } from "./toolbar.js" */
/** @import { BoardOptions } from "./types.js" */
/** @import { Table } from "../model/cards.js" */
/**
 * @typedef {object} Change
 * @property {boolean} [refit] cards may take a new size
 * @property {boolean} [inOrder] the melds must lie in the order of the table, or tidied
 * @property {Drop} [drop]
 * @property {Map<string, Box>} [released] where dragged cards left the pointer
 * @property {boolean} [still] no animation
 */

let boards = 0;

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
  note = element("div", "board-note");
  cancel = element("button", "board-chip", { type: "button" }, t("board.cancel"));
  usePlan = element("button", "button primary turn-button", {
    type: "button",
    "data-action": "use_plan",
  });
  #advice = element("p", "");
  #line = element("div", "board-advice");
  /** @type {Workspace["jokers"]} */
  jokers = new Map();
  /** What each card's picture was drawn as. @type {WeakMap<Element, string>} */
  #pictured = new WeakMap();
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
    const { tidy, park, sort } = toolbar.buttons;
    this.#line.append(tidy, park, this.#advice, this.cancel, sort);
    const bar = element("div", "board-bar", {}, toolbar.element, this.usePlan, this.slot);
    const parts = [this.felt.element, this.hand.element, this.note, this.#line, bar, this.#spoken];
    const keys = element("p", "", { id: `board-keys-${++boards}`, hidden: "" }, t("board.keys"));
    // A click on the cloth leaves the focus here, where the keys work.
    this.root = element("div", "board", { tabindex: "-1" }, ...parts, keys);
    // With the zones as toolbars; otherwise a screen reader keeps the arrows and letters for itself.
    this.root.setAttribute("role", "application");
    this.root.setAttribute("aria-label", t("board.label"));
    this.root.setAttribute("aria-describedby", keys.id);
  }

  /** The draft in the order that everybody shares: as it lies here, unless that is tidied. */
  get draft() {
    const { draft, tidied, work, turn } = this.workspace;
    return inOrderOf(draft, work === turn && !tidied ? this.felt.layout.order : turn.found);
  }

  /** Tells a screen reader. @param {string} text */
  announce(text) {
    this.#spoken.replaceChildren(element("p", "", {}, spoken(text)));
  }

  /**
   * Scrolls the card's own zone to it, and never the page.
   * @param {string | undefined} name
   * @param {{gently?: boolean}} [how]
   */
  reveal(name, { gently } = {}) {
    const card = this.cards.get(name ?? "");
    const zone = card?.closest(".scrolls");
    if (!card || !zone) return;
    const [box, frame] = [card.getBoundingClientRect(), zone.getBoundingClientRect()];
    if (box.top >= frame.top && box.bottom <= frame.bottom) return;
    const top = box.top - frame.top - (frame.height - box.height) / 2;
    zone.scrollBy({ top, behavior: gently && !reducedMotion() ? "smooth" : "auto" });
  }

  /** Where a hint's card and its place are too far apart for both, the card wins. */
  revealHighlight() {
    const { cards, target } = this.workspace.highlighted;
    if (target?.to === "meld") this.reveal(target.meld[0]);
    this.reveal(cards[0]);
  }

  /** Whether the room or the card setting has changed since the last drawing. */
  get isStale() {
    const { width, height, large } = this.felt.layout.felt;
    const { room } = this.felt;
    return room.width !== width || room.height !== height || large !== largeCards();
  }

  /** Puts every card in its place. @param {Change} [change] */
  render({ refit, inOrder, drop, released, still } = {}) {
    const { workspace, felt, cards, root } = this;
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    const animate = still ? null : watchCards(cards, this.origin, root);
    // A plan stays up into its owner's turn only while it has something to offer.
    if (!this.dragged.length) workspace.setPlanning(workspace.planning);
    const { table, hand, tidied, rules } = workspace;
    const { layout } = felt;
    const isFirst = !layout.melds.length || !among(table.flat(), [...cards.keys()]).length;
    const room = this.#measure();
    const resized =
      room.width !== layout.felt.width ||
      room.large !== layout.felt.large ||
      room.tiles !== Boolean(layout.felt.tiles);
    if (!resized) layout.felt = room;
    layout.update(table, drop);
    const order = tidied ? tidy(table, rules) : table;
    if ((isFirst && (refit || resized)) || (inOrder && !layout.follows(order)))
      layout.fit(room, order);
    else if (refit || resized || layout.isCramped) layout.fit(room);

    const cardFor = (/** @type {string} */ name) => {
      if (!cards.has(name)) cards.set(name, playingCard(name));
      return /** @type {HTMLElement} */ (cards.get(name));
    };
    this.jokers = workspace.jokers;
    for (const name of [...table.flat(), ...hand]) this.#picture(name, cardFor(name));
    felt.render(cardFor, rules, this.jokers);
    this.hand.render(hand.map(cardFor));
    for (const [name, card] of cards) if (!root.contains(card)) cards.delete(name);
    if (focused !== document.activeElement && root.contains(focused)) {
      focused?.focus({ preventScroll: true });
    }
    this.paint();
    animate?.(released);
  }

  /** @param {string} name @param {HTMLElement} card */
  #picture(name, card) {
    const mark = isJoker(name) ? this.jokers.get(name) : undefined;
    const key = `${showsTiles()} ${mark?.faces}`;
    setAttribute(card, "data-joker", mark?.state ?? null);
    if (this.#pictured.get(card) !== key) card.replaceChildren(cardFace(name, mark?.faces));
    this.#pictured.set(card, key);
  }

  /** Shapes the board to its container, and returns the room that is left for melds. */
  #measure() {
    const { root, workspace } = this;
    const { hand, tools = true } = workspace.scene;
    const { offsetWidth: width, offsetHeight: height } = root;
    const [large, tiles] = [largeCards(), showsTiles()];
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const low = Boolean(height < 420 && width > 520 && hand && tools);
    root.dataset.shape = low ? "low" : width < 47.5 * rem ? "narrow" : "wide";
    root.dataset.tools = this.toolbar.fit({ width, height, rem, low });
    setHidden(this.hand.element, !hand);
    for (const part of [this.toolbar.element, this.#line]) setHidden(part, !hand || !tools);
    this.hand.element.setAttribute("aria-label", t("board.hand"));
    if (hand) this.hand.fit(hand.length, { height, large, tiles });
    return { ...this.felt.room, large, tiles, spare: hand && tools ? 2 : 1 };
  }

  /** Shows what is held, marked and possible. No card moves. */
  paint() {
    const { workspace, dragged, felt, root } = this;
    const { scene, selected, highlighted, turn, work } = workspace;
    const focused = document.activeElement;
    const found = new Set(turn.found.flat());
    for (const [name, card] of this.cards) {
      const onTable = card.parentElement !== this.hand.fan;
      const marks = {
        drawn: !onTable && scene.drawn?.includes(name),
        laid: onTable && !found.has(name) && !scene.past,
        fresh: onTable && scene.fresh?.includes(name),
      };
      const mark = Object.entries(marks).find(([, applies]) => applies)?.[0];
      const hinted = highlighted.cards.includes(name);
      const held = selected.includes(name);
      const notes = [held && "held", mark, hinted && "hinted"].flatMap((note) =>
        note ? t(`card.mark.${note}`) : [],
      );
      setAttribute(card, "data-mark", mark ?? null);
      setAttribute(card, "aria-label", [nameAmong(name, this.jokers), ...notes].join(", "));
      setAttribute(card, "data-held", workspace.canHold(name) ? `${held}` : null);
      card.classList.toggle("hinted", hinted);
      card.classList.toggle("lifted", dragged.includes(name));
    }
    const held = dragged.length ? dragged : selected;
    const awaits = highlighted.target?.to === "meld" ? highlighted.target.meld : [];
    felt.light({ accepts: workspace.takers(held).flat(), awaits, locked: workspace.locked });
    felt.offerVacancy(work !== null && selected.length > 0 && !dragged.length);
    root.dataset.mode = workspace.planning
      ? "plan"
      : workspace.looking
        ? "look"
        : work
          ? "edit"
          : "watch";
    const untidy = !felt.layout.follows(tidy(felt.layout.order, workspace.rules));
    this.toolbar.render(workspace, { holding: held.length > 0, untidy });
    // What is on screen then is not what Draw or Play would act on.
    const planDue = workspace.planning && scene.mode === "edit";
    setHidden(this.slot, planDue);
    setHidden(this.usePlan, !planDue);
    setHidden(this.cancel, !selected.length);
    this.#advise();
    if (root.contains(focused) && focused?.closest("[hidden]")) root.focus({ preventScroll: true });
    this.keepTabStops();
  }

  #advise() {
    const { workspace } = this;
    const notice = this.notice || describeNews(workspace);
    const opening = openingCount(workspace);
    const count = opening
      ? html`<b class="opening-count ${opening.worth >= opening.needed ? "reached" : ""}">${t("board.opening", { worth: opening.worth, needed: opening.needed })}</b> `
      : nothing;
    this.#line.classList.toggle("refusing", notice !== "");
    render([count, inked(notice || adviceFor(workspace, this.felt.overflows))], this.#advice);
  }

  /** Any gesture ends what the line of advice had to tell. */
  clearNotice() {
    this.notice = "";
    this.workspace.news = null;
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
}

const largeCards = () => document.documentElement.classList.contains("large-cards");

/** @param {string} name */
function playingCard(name) {
  const attributes = { type: "button", tabindex: "-1", translate: "no", "data-card": name };
  return element("button", "card", attributes);
}
