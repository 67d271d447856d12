// The cloth with its melds.

import { t } from "../base/i18n.js";
import { among, meldKey } from "../model/cards.js";
import { Layout } from "../model/layout.js";
import { SMALLEST_PICTURED } from "../model/sizes.js";
import {
  cardsIn,
  element,
  setAttribute,
  setChildren,
  setHidden,
  setPixels,
  setText,
} from "./dom.js";
import { faultWords, jokerWords, meldName, showsTiles } from "./words.js";

/** @import { JokerMark } from "../model/joker-marks.js" */
/** @import { Drop } from "../model/layout.js" */
/** @import { Spot } from "../model/spots.js" */
/** @import { MeldRules } from "../model/scene.js" */

/** How far a drop may miss a meld. */
const AIM_SLACK = 3;

export class Felt {
  layout = new Layout();
  /** For those who cannot tap a point: the keyboard, and screen readers. */
  newMeld = element("button", "felt-vacancy", { type: "button", tabindex: "-1", hidden: "" });
  sheet = element("div", "felt-sheet");
  element = element(
    "div",
    "felt",
    { "data-zone": "table", role: "toolbar", "aria-label": t("board.table") },
    this.sheet,
  );
  /** @type {HTMLElement[]} in the order of `layout.melds` */
  melds = [];
  /** Two, because moving them repaints nothing, while resizing one outline would. */
  #brackets = [element("div", "felt-aim"), element("div", "felt-aim closing")];
  /** What each meld's words were last written for. @type {WeakMap<Element, string>} */
  #worded = new WeakMap();

  /** The room inside the felt's padding. A scroll bar does not count, lest it move the melds. */
  get room() {
    const { offsetLeft, offsetTop } = this.sheet;
    const { offsetWidth, offsetHeight } = this.element;
    return { width: offsetWidth - 2 * offsetLeft, height: offsetHeight - offsetTop };
  }

  get overflows() {
    return this.layout.height > this.layout.felt.height;
  }

  /**
   * @param {string[]} cards
   * @param {{x: number, y: number}} point on the screen
   * @returns {Drop}
   */
  dropAt(cards, { x, y }) {
    const { left, top } = this.sheet.getBoundingClientRect();
    return { cards, x: x - left, y: y - top };
  }

  /** @param {{x: number, y: number}} point on the screen */
  meldAt(point) {
    const { x, y } = this.dropAt([], point);
    const row = Math.floor(y / this.layout.size.row);
    const holds = (/** @type {Spot} */ spot) =>
      spot.row === row && spot.x - AIM_SLACK <= x && x <= spot.x + spot.width + AIM_SLACK;
    const { height, grip } = this.layout.size;
    if (y - row * this.layout.size.row > height + grip + 2 * AIM_SLACK) return undefined;
    return this.melds[this.layout.melds.findIndex(holds)];
  }

  /** Brackets a meld; anything else clears the brackets. @param {HTMLElement | undefined} meld */
  aimAt(meld) {
    const spot = meld && this.layout.melds[this.melds.indexOf(meld)];
    this.#brackets.forEach(({ style }, side) => {
      style.opacity = spot ? "1" : "0";
      if (!spot) return;
      const [x, y] = [spot.x + side * spot.width, spot.row * this.layout.size.row];
      style.transform = `translate(${x}px, ${y}px)`;
    });
  }

  /** Loose cards are parked at the foot of what is in view. @param {string[]} cards */
  parking(cards) {
    const { left, bottom } = this.element.getBoundingClientRect();
    return this.dropAt(cards, { x: left, y: bottom - this.layout.size.row / 2 });
  }

  /**
   * @param {(card: string) => HTMLElement} cardFor
   * @param {MeldRules} rules
   * @param {Map<string, JokerMark>} jokers
   */
  render(cardFor, rules, jokers) {
    const { size, melds, height, felt } = this.layout;
    setPixels(this.sheet, {
      "--card-w": size.card,
      "--card-index": Math.min(size.step, Math.max(24, size.card * (felt.large ? 0.7 : 0.46))),
      "--grip": size.grip,
      "--reach": felt.large ? size.row - size.height - size.grip : 6,
      height,
    });
    this.element.classList.toggle("scrolls", this.overflows);
    this.element.classList.toggle("small-cards", size.card < SMALLEST_PICTURED);
    const unused = new Set(this.melds);
    const homes = melds.map(({ cards }) => {
      const home = cards
        .map((card) => cardFor(card).parentElement)
        .find((old) => old && unused.delete(old));
      return home ?? meldElement();
    });
    const grips = homes.map((meld) => /** @type {HTMLElement} */ (meld.lastElementChild));
    melds.forEach(({ cards, row, x, width }, index) => {
      const meld = homes[index];
      const step = (width - size.card) / Math.max(1, cards.length - 1);
      const children = cards.map((name, place) => {
        const card = cardFor(name);
        const shown = place === cards.length - 1 ? size.card : step;
        setPixels(card, { left: place * step, top: 0, width: shown, height: size.height });
        card.classList.toggle("covered", place < cards.length - 1);
        return card;
      });
      setChildren(meld, [...children, grips[index]]);
      setPixels(meld, { left: x, top: row * size.row, width, height: size.height + size.grip });
      setAttribute(meld, "data-meld", String(index));
      this.#word(meld, cards, width, rules, jokers);
    });
    this.melds = homes;
    // Left where they were, they would widen a table that has shrunk.
    for (const { style } of this.#brackets) Object.assign(style, { opacity: "", transform: "" });
    setChildren(this.sheet, [...homes, this.newMeld, ...this.#brackets]);
  }

  /**
   * @param {HTMLElement} meld
   * @param {string[]} cards
   * @param {number} width
   * @param {MeldRules} rules
   * @param {Map<string, JokerMark>} jokers
   */
  #word(meld, cards, width, rules, jokers) {
    const marks = JSON.stringify(cards.map((card) => jokers.get(card)));
    const key = `${meldKey(cards)} ${width} ${rules.ace} ${marks} ${showsTiles()}`;
    if (this.#worded.get(meld) === key) return;
    this.#worded.set(meld, key);
    const grip = /** @type {HTMLElement} */ (meld.lastElementChild);
    const fault = faultWords(cards, rules);
    const joker = jokerWords(cards, jokers);
    const words = joker ?? fault;
    setAttribute(meld, "data-valid", String(!fault));
    setAttribute(meld, "data-joker", joker && (fault ? "free" : "bound"));
    setAttribute(meld, "aria-label", meldName(cards, rules, jokers));
    const { size, felt } = this.layout;
    const letters = width / Math.max(felt.large ? 11.5 : 7.5, size.grip * 0.36);
    const texts = words ? [words.phrase, ...words.tags] : [];
    const fitting = texts.find((text) => text.replaceAll("\uFE0E", "").length <= letters);
    // The meld's label has said it already.
    const tag = element("span", "", { "aria-hidden": "true" }, fitting ?? "!");
    if (words) tag.title = words.phrase;
    grip.replaceChildren(...(words ? [tag] : []));
  }

  /**
   * Marks melds, each named by any of its cards.
   * @param {Record<"accepts" | "awaits" | "locked", string[]>} marked those that take the held
   *   cards, the one that a hint points to, and those that wait for an opening
   */
  light(marked) {
    for (const meld of this.melds) {
      const cards = cardsIn(meld);
      for (const [mark, named] of Object.entries(marked)) {
        meld.classList.toggle(mark, among(cards, named).length > 0);
      }
    }
  }

  /** Outlines a place for a new meld, or none. @param {boolean} offered */
  offerVacancy(offered) {
    setHidden(this.newMeld, !offered);
    if (!offered) return;
    const { row, x, width } = this.layout.vacancy();
    const { size } = this.layout;
    setPixels(this.newMeld, { left: x, top: row * size.row, width, height: size.height });
    setText(this.newMeld, t("board.new_meld"));
  }
}

function meldElement() {
  const grip = element("button", "meld-grip", {
    type: "button",
    tabindex: "-1",
    translate: "no",
    "aria-label": t("board.whole_meld"),
  });
  return element("div", "meld", { role: "group" }, grip);
}
