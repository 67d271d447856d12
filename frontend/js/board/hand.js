// The player's cards, fanned on the rail, or their tiles on a rack.

import { fanFor, rackFor, SMALLEST_PICTURED } from "../model/sizes.js";
import { element, setChildren, setPixels } from "./dom.js";

const MARGIN = 8;
const MOST_OF_BOARD = 0.42;

export class Hand {
  fan = element("div", "hand-fan");
  element = element("div", "hand", { "data-zone": "hand", role: "toolbar" }, this.fan);
  #width = 0;
  #shape = fanFor(0, { width: 0, height: 0, large: false });

  /**
   * Sizes the rail for the hand that the turn found, so that laying cards does not shift the felt.
   * @param {number} count
   * @param {{height: number, large: boolean, tiles: boolean}} board
   */
  fit(count, board) {
    const most = Math.floor(board.height * MOST_OF_BOARD);
    this.#width = this.element.offsetWidth - 2 * MARGIN;
    // Large cards close up, and then give way, before the hand has to scroll.
    const shapes = [{}, { crowded: true }, { large: false }].map((less) =>
      (board.tiles ? rackFor : fanFor)(count, { ...board, width: this.#width, ...less }),
    );
    this.#shape = shapes.find(({ total }) => total <= most) ?? shapes[2];
    const { card, index, total, rowStep } = this.#shape;
    this.element.classList.toggle("rack", board.tiles);
    this.element.classList.toggle("scrolls", total > most);
    this.element.classList.toggle("small-cards", card < SMALLEST_PICTURED);
    setPixels(this.element, { height: Math.min(total, most) + 2 * MARGIN });
    setPixels(this.fan, {
      "--card-w": card,
      "--card-index": Math.min(index, board.large ? 99 : Math.max(24, card * 0.46)),
      "--shelf": rowStep,
      height: total,
    });
  }

  /** @param {HTMLElement[]} cards */
  render(cards) {
    const { card: whole, height, step, perRow, rowStep } = this.#shape;
    const lastRow = Math.ceil(cards.length / perRow) - 1;
    const span = (Math.min(perRow, cards.length) - 1) * step + whole;
    const start = Math.round((this.#width - span) / 2);
    setPixels(this.fan, { "--span": Math.max(span, (perRow - 1) * step + whole) });
    cards.forEach((card, index) => {
      const [row, place] = [Math.floor(index / perRow), index % perRow];
      const isLast = place === perRow - 1 || index === cards.length - 1;
      const isInFront = index + perRow > cards.length || row === lastRow;
      setPixels(card, {
        left: start + place * step,
        top: row * rowStep,
        width: isLast ? whole : Math.min(step, whole),
        height: isInFront ? height : Math.min(height, rowStep),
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
