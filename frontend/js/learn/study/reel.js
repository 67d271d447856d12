// One play in miniature, over and over: the melds that it touched take the cards from the hand.

import { cardElement } from "../../board/card.js";
import { showsTiles } from "../../board/words.js";
import { among, bySuit, without } from "../../model/cards.js";
import { arrange } from "../../model/melds.js";

/** @import { Table } from "../../model/cards.js" */
/** @typedef {{table: Table, hand: string[]}} Frame */
/** @typedef {{width: number, height: number}} Box */

const STEP_MS = 1100;
const REST_MS = 2200;
const WIDEST_CARD = 48;
const NARROWEST_CARD = 26;
const GAP = 10;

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

/** The measures of cards of this width, as cards.css fans them. @param {number} width */
function measures(width) {
  const step = showsTiles() ? width : Math.max(width * 0.54, Math.min(24, width * 0.8));
  const span = (/** @type {Table} */ row) =>
    row.reduce((sum, meld) => sum + (meld.length - 1) * step + width + GAP, -GAP);
  return { step, span, line: width * 1.4 + 7 };
}

/** Melds in rows no wider than `room`. @param {Table} table @param {number} room @param {number} width */
function rowsOf(table, room, width) {
  const { step, span } = measures(width);
  const most = Math.max(1, Math.floor((room - width) / step) + 1);
  /** @type {Table[]} */
  const rows = [];
  for (const meld of table) {
    for (let from = 0; from < meld.length; from += most) {
      const part = meld.slice(from, from + most);
      const last = rows.at(-1);
      if (last && span([...last, part]) <= room) last.push(part);
      else rows.push([part]);
    }
  }
  return rows;
}

/** @param {Frame[]} frames @param {number} room @param {number} width */
function heightFor(frames, room, width) {
  const lines = frames.map(
    ({ table, hand }) =>
      rowsOf(table, room, width).length + (rowsOf([hand], room, width).length || 1),
  );
  return Math.max(...lines) * measures(width).line;
}

/**
 * Where each card lies: the melds in centred rows, and the hand at the foot.
 * @param {Frame} frame
 * @param {Box} box
 * @param {number} width of a card
 */
function placesIn({ table, hand }, box, width) {
  const { step, span, line } = measures(width);
  const [melds, held] = [rowsOf(table, box.width, width), rowsOf([hand], box.width, width)];
  const spare = box.height - (melds.length + (held.length || 1)) * line;
  return [...melds, ...held].flatMap((row, index) => {
    const y = index * line + (index < melds.length ? spare / 2 : spare) + 3;
    return row.flatMap((meld, before) => {
      const left = (box.width - span(row)) / 2 + span(row.slice(0, before)) + GAP;
      return meld.map((card, at) => ({
        card,
        x: left + at * step,
        y,
        covered: at + 1 < meld.length,
      }));
    });
  });
}

export class Reel {
  element = Object.assign(document.createElement("div"), { className: "reel-cards small-cards" });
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
    // Fitting may change the height, which an observer's own callback must not do.
    const observer = new ResizeObserver(([{ contentRect }]) =>
      requestAnimationFrame(() => signal.aborted || this.#fit(contentRect)),
    );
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

  /** The cards shrink only as far as they can be read; then the cloth grows. @param {Box} box */
  #fit({ width: room, height: given }) {
    if (!room) return;
    let width = WIDEST_CARD;
    while (width > NARROWEST_CARD && heightFor(this.#frames, room, width) > given) width -= 2;
    const least = heightFor(this.#frames, room, NARROWEST_CARD);
    const box = { width: room, height: Math.max(given, least) };
    this.#places = this.#frames.map((frame) => placesIn(frame, box, width));
    this.element.style.setProperty("--card-w", `${width}px`);
    this.element.style.minHeight = `${least}px`;
    this.#show(this.playing ? 0 : this.#frames.length - 1);
  }

  /** @param {number} at */
  #show(at) {
    clearTimeout(this.#timer);
    this.#at = at % this.#frames.length;
    for (const [index, { card, x, y, covered }] of (this.#places[this.#at] ?? []).entries()) {
      const { style, classList } = /** @type {HTMLElement} */ (this.#cards.get(card));
      style.transform = `translate(${x}px, ${y}px)`;
      style.zIndex = String(index);
      classList.toggle("covered", covered);
    }
    const atAnEnd = this.#at % (this.#frames.length - 1) === 0;
    if (this.playing) {
      this.#timer = setTimeout(() => this.#show(this.#at + 1), atAnEnd ? REST_MS : STEP_MS);
    }
  }
}
