// How large cards are, and how a hand is fanned. Every length is in CSS pixels.

/** The least of a card that shows, so that it can be read and tapped. */
export const LEAST_STEP = 24;
const LEAST_LARGE_STEP = 32;
export const CARD_RATIO = 1.4;

/**
 * @typedef {object} Size
 * @property {number} card the width of a whole card
 * @property {number} height
 * @property {number} step how much of a covered card shows
 * @property {number} grip the height of the strip under a meld
 * @property {number} row from one row of melds to the next
 * @property {number} gap between melds, as room to grow
 */

const WIDTHS = [168, 148, 130, 114, 100, 88, 78, 70, 62, 56, 50, 46, 42, 38, 34, 31, 28];

/**
 * The sizes that suit a felt, largest first.
 * @param {{width: number, height: number, large: boolean}} felt
 * @returns {Size[]}
 */
export function sizesFor({ width, height, large }) {
  const least = large ? 42 : 28;
  const most = Math.max(least, Math.min(width / 7, height / 5.6) * (large ? 1.25 : 1), 42);
  return WIDTHS.filter((card) => card >= least && card <= most).map((card) => {
    const step = Math.max(large ? LEAST_LARGE_STEP : LEAST_STEP, Math.round(card * 0.54));
    const tall = Math.round(card * CARD_RATIO);
    const grip = card < 38 ? 18 : Math.max(24, Math.round(card * 0.26));
    const gap = card < 38 ? 12 : step + 12;
    return { card, height: tall, step, grip, gap, row: tall + grip + Math.round(card * 0.16) };
  });
}

/**
 * Rows for a hand: one while its cards stay easy to tap, then more, each covering the last.
 * @param {number} count
 * @param {{width: number, height: number, large: boolean}} room the hand's width, the board's height
 */
export function fanFor(count, { width, height, large }) {
  const low = height < 420;
  const natural = Math.min(width / 7.4, low ? 40 : height / 10, 110);
  const card = Math.round(Math.max(38, natural) * (large ? 1.2 : 1));
  const index = Math.max(large ? LEAST_LARGE_STEP : LEAST_STEP, Math.round(card * 0.54));
  const across = (/** @type {number} */ step) => Math.max(1, 1 + Math.floor((width - card) / step));
  const rows = Math.max(1, Math.ceil(count / across(index)));
  const perRow = Math.max(1, Math.ceil(count / rows));
  const step = Math.min(card + 4, Math.floor((width - card) / Math.max(1, perRow - 1)));
  const tall = Math.round(card * CARD_RATIO);
  const rowStep = Math.round(index * 1.62);
  return { card, height: tall, index, step, perRow, rowStep, total: (rows - 1) * rowStep + tall };
}
