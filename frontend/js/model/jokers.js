// What the jokers of a meld stand for.

import { beyond, faceAt, faceOf, isJoker, naturalsOf, rankOf, SUITS, suitOf } from "./cards.js";
import { isMeld, LARGEST_SET, oneRank, oneSuit, runStarts } from "./melds.js";

/** @import { Rules } from "./melds.js" */
/** @typedef {{joker: string, face: string}[]} Roles one way to read some jokers */

/**
 * Every way to read the jokers of a valid meld, which take the faces in the order in which they lie.
 * @param {string[]} meld
 * @param {Rules} rules
 * @returns {Roles[]} none for cards that are no meld
 */
export function rolesIn(meld, rules) {
  if (!isMeld(meld, rules)) return [];
  const jokers = meld.filter(isJoker).sort();
  if (!jokers.length) return [[]];
  const naturals = naturalsOf(meld);
  const wholes = [...runsOf(naturals, meld.length, rules), ...setsOf(naturals, meld.length)];
  return wholes
    .map((whole) => beyond(whole, naturals, faceOf))
    .filter((faces) => faces.length === jokers.length)
    .map((faces) => faces.map((face, n) => ({ joker: jokers[n], face })));
}

/** @param {string[]} naturals @param {number} size @param {Rules} rules */
function runsOf(naturals, size, rules) {
  if (!oneSuit(naturals)) return [];
  return runStarts(naturals, size, rules).map((start) =>
    Array.from({ length: size }, (_, offset) => faceAt(start + offset, suitOf(naturals[0]))),
  );
}

/** @param {string[]} naturals @param {number} size */
function setsOf(naturals, size) {
  if (!oneRank(naturals) || size > LARGEST_SET) return [];
  const four = SUITS.map((suit) => faceAt(rankOf(naturals[0]), suit));
  return size === LARGEST_SET ? [four] : four.map((_, left) => four.filter((_, n) => n !== left));
}

/**
 * The faces that each joker of a meld could be.
 * @param {string[]} meld
 * @param {Rules} rules
 */
export const standsFor = (meld, rules) => facesByJoker(rolesIn(meld, rules).flat());

/** @param {Roles} roles */
export function facesByJoker(roles) {
  /** @type {Map<string, string[]>} */
  const faces = new Map();
  for (const { joker, face } of roles) {
    faces.set(joker, [...new Set([...(faces.get(joker) ?? []), face])]);
  }
  return faces;
}
