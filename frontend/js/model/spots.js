// Finding room for melds in rows of a given width.

/** @typedef {{row: number, x: number, width: number}} Spot */

export const LEAST_GAP = 6;

/**
 * Lays widths out in rows and in order, one gap apart.
 * @param {number[]} widths
 * @param {{width: number, gap: number, centred: boolean}} how
 * @returns {Spot[]}
 */
export function pack(widths, { width, gap, centred }) {
  /** @type {Spot[][]} */
  const rows = [];
  const spots = widths.map((wanted) => {
    const last = rows.at(-1);
    if (!last || taken(last) + last.length * gap + wanted > width) rows.push([]);
    const row = rows.length - 1;
    const spot = { row, x: 0, width: wanted };
    rows[row].push(spot);
    return spot;
  });
  for (const row of rows) {
    const margin = Math.max(0, width - taken(row) - gap * (row.length - 1)) / 2;
    let x = Math.floor(centred ? margin : Math.min(margin, LEAST_GAP));
    for (const spot of row) {
      spot.x = x;
      x += spot.width + gap;
    }
  }
  return spots;
}

/** @param {Spot[]} row */
const taken = (row) => row.reduce((sum, spot) => sum + spot.width, 0);

/** @param {Spot[]} spots */
export const rowCount = (spots) => Math.max(0, ...spots.map((spot) => spot.row + 1));

/** @param {Spot[]} spots @param {number} row */
const inRow = (spots, row) => spots.filter((spot) => spot.row === row).sort((a, b) => a.x - b.x);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/**
 * The free stretches of a row, each `gap` clear of its neighbours.
 * @param {Spot[]} spots
 * @param {number} row
 * @param {number} width
 * @param {number} gap
 */
export function stretches(spots, row, width, gap) {
  let from = 0;
  const free = inRow(spots, row).map((spot) => {
    const stretch = { from, to: spot.x - gap };
    from = spot.x + spot.width + gap;
    return stretch;
  });
  return [...free, { from, to: width }];
}

/**
 * Makes room for `spot` in its row by nudging the neighbours, if the row is wide enough.
 * @param {Spot[]} spots
 * @param {Spot} spot
 * @param {number} width
 */
export function nudgeAside(spots, spot, width) {
  const row = [...inRow(spots, spot.row), spot];
  if (taken(row) + (row.length - 1) * LEAST_GAP > width) return false;
  separate(row, LEAST_GAP, width);
  return true;
}

/**
 * Opens the gaps of every row to `gap`, or as near as its width allows. Returns the narrowest.
 * @param {Spot[]} spots
 * @param {number} gap
 * @param {number} width
 */
export function loosen(spots, gap, width) {
  let narrowest = gap;
  for (let index = 0; index < rowCount(spots); index++) {
    const row = inRow(spots, index);
    if (row.length < 2) continue;
    const between = Math.min(gap, Math.floor((width - taken(row)) / (row.length - 1)));
    separate(row, between, width);
    narrowest = Math.min(narrowest, between);
  }
  return narrowest;
}

/** Moves a row's spots just far enough apart. @param {Spot[]} row @param {number} gap @param {number} width */
function separate(row, gap, width) {
  row.sort((a, b) => a.x + a.width / 2 - (b.x + b.width / 2));
  let edge = 0;
  for (const each of row) {
    each.x = Math.max(each.x, edge);
    edge = each.x + each.width + gap;
  }
  edge = width;
  for (const each of row.reverse()) {
    each.x = Math.min(each.x, edge - each.width);
    edge = each.x - gap;
  }
}
