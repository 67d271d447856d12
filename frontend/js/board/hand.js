// The player's cards, fanned on the rail.

import { t } from "../base/i18n.js";
import { fanFor, SMALLEST_PICTURED } from "../model/sizes.js";
import { element, setChildren, setPixels } from "./dom.js";

const MARGIN = 8;
const MOST_OF_BOARD = 0.42;

export class Hand {
  fan = element("div", "hand-fan");
  element = element(
    "div",
    "hand",
    { "data-zone": "hand", role: "group", "aria-label": t("board.hand") },
    this.fan,
  );
  #room = { width: 0, height: 0, large: false };
  #shape = fanFor(0, this.#room);

  /**
   * Sizes the rail for the hand that the turn found, so that laying cards does not shift the felt.
   * @param {number} count
   * @param {{height: number, large: boolean}} board
   */
  fit(count, board) {
    const most = Math.floor(board.height * MOST_OF_BOARD);
    this.#room = { ...board, width: this.element.offsetWidth - 2 * MARGIN };
    // Large cards give way before the hand has to scroll.
    if (fanFor(count, this.#room).total > most) this.#room.large = false;
    const scrolls = fanFor(count, this.#room).total > most;
    this.#shape = fanFor(count, this.#room);
    const { card, index, total } = this.#shape;
    this.element.classList.toggle("scrolls", scrolls);
    this.element.classList.toggle("small-cards", card < SMALLEST_PICTURED);
    setPixels(this.element, { height: Math.min(total, most) + 2 * MARGIN });
    setPixels(this.fan, { "--card-w": card, height: total });
    setPixels(this.fan, {
      "--card-index": Math.min(index, this.#room.large ? 99 : Math.max(24, card * 0.46)),
    });
  }

  /** @param {HTMLElement[]} cards */
  render(cards) {
    const { card: whole, height, step, perRow, rowStep } = this.#shape;
    const lastRow = Math.ceil(cards.length / perRow) - 1;
    const span = (Math.min(perRow, cards.length) - 1) * step + whole;
    const start = Math.round((this.#room.width - span) / 2);
    cards.forEach((card, index) => {
      const [row, place] = [Math.floor(index / perRow), index % perRow];
      const isLast = place === perRow - 1 || index === cards.length - 1;
      const isInFront = index + perRow > cards.length || row === lastRow;
      setPixels(card, {
        left: start + place * step,
        top: row * rowStep,
        width: isLast ? whole : Math.min(step, whole),
        height: isInFront ? height : rowStep,
      });
      card.classList.toggle("covered", !isInFront || (!isLast && step < whole * 0.94));
    });
    setChildren(this.fan, cards);
  }

  /**
   * The card nearest to a point of the screen, and whether the point is past its middle.
   * @param {{x: number, y: number}} point
   */
  nearest({ x, y }) {
    let found;
    let least = Number.POSITIVE_INFINITY;
    for (const card of this.fan.children) {
      const { left, top, width, height } = card.getBoundingClientRect();
      const across = x - (left + width / 2);
      const distance = Math.abs(across) + 20 * Math.max(0, top - y, y - top - height);
      if (distance < least) [found, least] = [{ card, past: across > 0 }, distance];
    }
    return found;
  }
}
