// How large cards are, and how a hand is fanned. Every length is in CSS pixels.

/** The least of a card that shows, so that it can be read and tapped. */
export const LEAST_STEP = 24;
/** The same with Large. */
const LARGE_STEP = 48;
/** On a narrower card a court picture is a smudge. */
export const SMALLEST_PICTURED = 44;
/** With Large, on a table that would otherwise scroll through more rows than these. */
const [CROWDED_STEP, MOST_LARGE_ROWS] = [32, 8];
const SHELF = 6;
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
 * @property {number} [rows] how many the table may take, even if it must then scroll
 */
/** @typedef {{width: number, height: number, large: boolean, tiles?: boolean}} Room */

const WIDTHS = [168, 148, 130, 114, 100, 88, 78, 72, 66, 61, 56, 52, 48, 45, 42, 38, 34, 31, 28];
/** Tiles stand side by side, so they are narrower than cards, which overlap. */
const TILE_WIDTHS = [...WIDTHS, 26, LEAST_STEP];
const TILE_SHARE = 0.74;

/**
 * The sizes that suit a felt, largest first.
 * @param {Room} felt
 * @returns {Size[]}
 */
export function sizesFor({ width, height, large, tiles }) {
  const tallest = Math.max(height / 5.2, Math.min(72, height / 3.6));
  const natural = Math.max(Math.min(width / 5.4, tallest) * (large ? 1.25 : 1), 42);
  const most = Math.max(natural * (tiles ? TILE_SHARE : 1), large ? LARGE_STEP : 0);
  /** @param {number} card @param {number} least step @returns {Size} */
  const sized = (card, least) => {
    const step = tiles ? card : Math.max(least, Math.round(card * 0.48));
    const tall = Math.round(card * CARD_RATIO);
    const grip = Math.max(large ? 24 : 18, Math.round(11 + card * 0.18));
    const below = Math.max(grip + Math.max(6, Math.round(card * 0.18)), least);
    return { card, height: tall, step, grip, row: tall + below, gap: step + 8, tight: false };
  };
  /** @param {Size} size */
  const tight = (size) => ({ ...size, gap: TIGHT_GAP, tight: true });
  const least = large ? LARGE_STEP : LEAST_STEP;
  const roomy = (tiles ? TILE_WIDTHS : WIDTHS)
    .filter((card) => card >= least && card <= most)
    .map((card) => sized(card, least));
  // Only when the smallest cards do not fit do melds give up their room to grow.
  const sizes = [...roomy, ...roomy.slice(-2).map(tight)];
  if (!large) return sizes;
  const scrolling = { ...sizes[sizes.length - 1], rows: MOST_LARGE_ROWS };
  return [...sizes, scrolling, tight(sized(tiles ? CROWDED_STEP : 42, CROWDED_STEP))];
}

/**
 * Rows for a hand: one while its cards stay easy to tap, then more, each covering the last.
 * @param {number} count
 * @param {Room & {crowded?: boolean}} room the hand's width, the board's height
 */
export function fanFor(count, { width, height, large, crowded }) {
  const low = height < 420;
  const natural = Math.min(width / 7.4, Math.max(52, width / 8.5), low ? 40 : height / 10, 110);
  const card = Math.round(large ? Math.max(LARGE_STEP, natural * 1.1) : Math.max(38, natural));
  const index = Math.max(large ? CROWDED_STEP : LEAST_STEP, Math.round(card * 0.54));
  const least = Math.max(index, large && !crowded ? LARGE_STEP : 0);
  const rows = Math.max(1, Math.ceil(count / Math.max(1, 1 + Math.floor((width - card) / least))));
  const perRow = Math.max(1, Math.ceil(count / rows));
  const span = Math.min(width, WIDEST_FAN * card) - card;
  const step = Math.max(least, Math.min(card + 4, Math.floor(span / Math.max(1, perRow - 1))));
  const tall = Math.round(card * CARD_RATIO);
  const rowStep = Math.round(index * 1.62);
  return { card, height: tall, index, step, perRow, rowStep, total: (rows - 1) * rowStep + tall };
}

/**
 * Shelves for a rack: the fewest on which its tiles, side by side, stay easy to tap.
 * @type {typeof fanFor}
 */
export function rackFor(count, { width, height, large, crowded }) {
  const least = !large ? 30 : crowded ? 38 : LARGE_STEP;
  const most = Math.max(
    least,
    Math.floor(Math.min(height / (width < 600 ? 16 : 12), 64) * (large ? 1.1 : 1)),
  );
  const rows = Math.max(1, Math.ceil(count / Math.max(1, Math.floor(width / least))));
  const perRow = Math.max(1, Math.ceil(count / rows));
  const step = Math.max(least, Math.min(most, Math.floor(width / perRow)));
  const tall = Math.round(step * CARD_RATIO);
  const rowStep = tall + SHELF;
  return { card: step, height: tall, index: step, step, perRow, rowStep, total: rows * rowStep };
}
