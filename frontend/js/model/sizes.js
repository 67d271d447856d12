// How large cards are, and how a hand is fanned. Every length is in CSS pixels.

/** The least of a card that shows, so that it can be read and tapped. */
export const LEAST_STEP = 24;
/** On a narrower card a court picture is a smudge. */
export const SMALLEST_PICTURED = 44;
const LEAST_LARGE_STEP = 32;
const CARD_RATIO = 1.4;
const TIGHT_GAP = 10;
/** In cards. A wider hand is not taken in at a glance. */
const WIDEST_FAN = 14;

/**
 * @typedef {object} Size
 * @property {number} card the width of a whole card
 * @property {number} height
 * @property {number} step how much of a covered card shows
 * @property {number} grip the height of the strip under a meld
 * @property {number} row from one row of melds to the next
 * @property {number} gap between melds, as room to grow
 * @property {boolean} tight the gap is too small for that
 */

const WIDTHS = [168, 148, 130, 114, 100, 88, 78, 72, 66, 61, 56, 52, 48, 45, 42, 38, 34, 31, 28];

/**
 * The sizes that suit a felt, largest first.
 * @param {{width: number, height: number, large: boolean}} felt
 * @returns {Size[]}
 */
export function sizesFor({ width, height, large }) {
  const least = large ? 42 : 28;
  const tallest = Math.max(height / 5.2, Math.min(72, height / 3.6));
  const most = Math.max(least, Math.min(width / 5.4, tallest) * (large ? 1.25 : 1), 42);
  const roomy = WIDTHS.filter((card) => card >= least && card <= most).map((card) => {
    const step = Math.max(large ? LEAST_LARGE_STEP : LEAST_STEP, Math.round(card * 0.48));
    const tall = Math.round(card * CARD_RATIO);
    const grip = Math.max(18, Math.round(11 + card * 0.18));
    const row = tall + grip + Math.max(6, Math.round(card * 0.18));
    return { card, height: tall, step, grip, row, gap: step + 8, tight: false };
  });
  // Only when the smallest cards do not fit do melds give up their room to grow.
  return [...roomy, ...roomy.slice(-2).map((size) => ({ ...size, gap: TIGHT_GAP, tight: true }))];
}

/**
 * Rows for a hand: one while its cards stay easy to tap, then more, each covering the last.
 * @param {number} count
 * @param {{width: number, height: number, large: boolean}} room the hand's width, the board's height
 */
export function fanFor(count, { width, height, large }) {
  const low = height < 420;
  const natural = Math.min(width / 7.4, Math.max(52, width / 8.5), low ? 40 : height / 10, 110);
  const card = Math.round(Math.max(38, natural) * (large ? 1.2 : 1));
  const index = Math.max(large ? LEAST_LARGE_STEP : LEAST_STEP, Math.round(card * 0.54));
  const across = (/** @type {number} */ step) => Math.max(1, 1 + Math.floor((width - card) / step));
  const rows = Math.max(1, Math.ceil(count / across(index)));
  const perRow = Math.max(1, Math.ceil(count / rows));
  const span = Math.min(width, WIDEST_FAN * card) - card;
  const step = Math.max(index, Math.min(card + 4, Math.floor(span / Math.max(1, perRow - 1))));
  const tall = Math.round(card * CARD_RATIO);
  const rowStep = Math.round(index * 1.62);
  return { card, height: tall, index, step, perRow, rowStep, total: (rows - 1) * rowStep + tall };
}
