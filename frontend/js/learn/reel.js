// One play in miniature, over and over: the melds that it touched take the cards from the hand.

import { cardElement } from "../board/card.js";
import { among, bySuit, without } from "../model/cards.js";
import { arrange } from "../model/melds.js";

/** @import { Table } from "../model/cards.js" */
/** @typedef {{table: Table, hand: string[]}} Frame */
/** @typedef {{width: number, height: number}} Box */

const STEP_MS = 1100;
const REST_MS = 2200;
const WIDEST_CARD = 48;
const NARROWEST_CARD = 16;

/**
 * From `before` to `after`, one finished meld at a time.
 * @param {{before: Table, after: Table, cards: string[]}} play
 * @returns {Frame[]}
 */
export function framesOf({ before, after, cards }) {
  let table = before.map((meld) => arrange(meld));
  let hand = [...cards].sort(bySuit);
  const frames = [{ table, hand }];
  // What is left of an old meld finishes itself when the others have taken their cards.
  const gathered = after.filter((meld) => before.every((old) => without(meld, old).length));
  for (const meld of [...gathered, ...after]) {
    const shares = table.map((old) => among(old, meld).length);
    const most = Math.max(0, ...shares);
    const home = shares.indexOf(most);
    if (most === meld.length && table[home].length === most) continue;
    table = table.map((old) => without(old, meld));
    table.splice(most ? home : table.length, 0, arrange(meld));
    table = table.filter((old) => old.length);
    hand = without(hand, meld);
    frames.push({ table, hand });
  }
  return frames;
}

/**
 * Where each card lies: the melds in centred rows, and the hand below. Null if they do not fit.
 * @param {Frame} frame
 * @param {Box} box
 * @param {number} width of a card
 */
function placesIn({ table, hand }, box, width) {
  const [step, gap, line] = [
    Math.max(width * 0.54, Math.min(24, width * 0.8)),
    10,
    width * 1.4 + 7,
  ];
  const span = (/** @type {Table} */ row) =>
    row.reduce((sum, meld) => sum + (meld.length - 1) * step + width + gap, -gap);
  /** @type {Table[]} */
  const rows = [[]];
  for (const meld of table) {
    if (span([...rows[rows.length - 1], meld]) > box.width) rows.push([]);
    rows[rows.length - 1].push(meld);
  }
  const spare = box.height - (rows.length + 1) * line;
  if (spare < 0 && width > NARROWEST_CARD) return null;
  /** @type {Map<string, [number, number]>} */
  const places = new Map();
  for (const [index, row] of [...rows, [hand]].entries()) {
    if (span(row) > box.width && width > NARROWEST_CARD) return null;
    const y = index < rows.length ? spare / 2 + index * line : box.height - line + 5;
    let x = (box.width - span(row)) / 2;
    for (const meld of row) {
      for (const [at, card] of meld.entries()) places.set(card, [x + at * step, y]);
      x += span([meld]) + gap;
    }
  }
  return places;
}

export class Reel {
  element = Object.assign(document.createElement("div"), { className: "reel-cards" });
  playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #at = 0;
  #timer = 0;
  #frames;
  #cards;
  /** @type {ReturnType<typeof placesIn>[]} */
  #places = [];

  /** @param {Parameters<typeof framesOf>[0]} play @param {AbortSignal} signal */
  constructor(play, signal) {
    this.#frames = framesOf(play);
    this.#cards = new Map(play.after.flat().map((card) => [card, cardElement(card)]));
    for (const card of play.cards) this.#cards.get(card)?.classList.add("learn-marked");
    this.element.setAttribute("aria-hidden", "true");
    this.element.append(...this.#cards.values());
    const observer = new ResizeObserver(([{ contentRect }]) => this.#fit(contentRect));
    observer.observe(this.element);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      clearTimeout(this.#timer);
    });
  }

  toggle() {
    this.playing = !this.playing;
    this.#show(this.playing ? this.#at + 1 : this.#at);
  }

  /** @param {Box} box */
  #fit(box) {
    for (let width = WIDEST_CARD; width >= NARROWEST_CARD; width -= 2) {
      this.#places = this.#frames.map((frame) => placesIn(frame, box, width));
      this.element.style.setProperty("--card-w", `${width}px`);
      if (this.#places.every(Boolean)) break;
    }
    this.#show(this.playing ? 0 : this.#frames.length - 1);
  }

  /** @param {number} at */
  #show(at) {
    clearTimeout(this.#timer);
    this.#at = at % this.#frames.length;
    for (const [index, [card, [x, y]]] of [...(this.#places[this.#at] ?? [])].entries()) {
      const { style } = /** @type {HTMLElement} */ (this.#cards.get(card));
      style.transform = `translate(${x}px, ${y}px)`;
      style.zIndex = String(index);
    }
    const atAnEnd = this.#at % (this.#frames.length - 1) === 0;
    if (this.playing) {
      this.#timer = setTimeout(() => this.#show(this.#at + 1), atAnEnd ? REST_MS : STEP_MS);
    }
  }
}
