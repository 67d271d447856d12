// How a deal went: how near each player was to going out, and where that changed. It knows no DOM.

/** @import { TurnReview } from "../types.js" */
/** @typedef {{move: number, seat: number, left: number, laid: number, held: number}} Point */
/** @typedef {Point & {kind: "leap" | "missed" | "lead", from?: number}} TurningPoint */

const LEAST_LEAP = 3;

/** For each turn, the cards that even the best play would have left in the hand. @param {TurnReview[]} turns @returns {Point[]} */
export const pointsOf = (turns) =>
  turns.flatMap(({ move, seat, held, laid, most }) =>
    most === null ? [] : [{ move, seat, held, laid, left: held - most }],
  );

/**
 * At most one of each kind, in the order of the deal.
 * @param {Point[]} points
 * @param {number | undefined} winner
 */
export function turningPoints(points, winner) {
  const found = [missedOut(points), lastingLead(points, winner), largestLeap(points)];
  return found
    .filter((point) => point !== undefined)
    .filter((point, at, all) => all.findIndex(({ move }) => move === point.move) === at)
    .sort((a, b) => a.move - b.move);
}

/** @param {Point[]} points @returns {TurningPoint | undefined} */
function missedOut(points) {
  const point = points.find(({ left, laid, held }) => !left && laid < held);
  return point && { ...point, kind: "missed" };
}

/** The winner's turn from which nobody was as near again, if somebody had been. @param {Point[]} points @param {number | undefined} winner @returns {TurningPoint | undefined} */
function lastingLead(points, winner) {
  /** @type {Map<number, number>} */
  const latest = new Map();
  let contested = -1;
  for (const [at, { seat, left }] of points.entries()) {
    latest.set(seat, left);
    const own = latest.get(winner ?? -1) ?? -1;
    if ([...latest].some(([other, theirs]) => other !== winner && theirs <= own)) contested = at;
  }
  const point = points.slice(contested + 1).find(({ seat }) => seat === winner);
  return contested >= 0 && point?.left ? { ...point, kind: "lead" } : undefined;
}

/** @param {Point[]} points @returns {TurningPoint | undefined} */
function largestLeap(points) {
  const leaps = points.map((point, at) => {
    const from = points.slice(0, at).findLast(({ seat }) => seat === point.seat)?.left ?? 0;
    return { ...point, kind: /** @type {const} */ ("leap"), from };
  });
  const [largest] = leaps.sort((a, b) => b.from - b.left - (a.from - a.left));
  return largest && largest.from - largest.left >= LEAST_LEAP ? largest : undefined;
}
