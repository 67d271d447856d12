// The ways in which a heap of cards divides into valid melds.

import { byRank, faceAt, faceOf, isJoker, rankOf, SUITS, suitOf, without } from "./cards.js";
import { isMeld, LONGEST_RUN, runPlaces, SHORTEST_MELD } from "./melds.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */

// A drop must answer at once, even when the heap is the whole table.
const MOST_TRIES = 800;

/**
 * Up to two divisions, fewest melds first: one that favours runs and one that favours sets.
 * @param {string[]} cards
 * @param {Rules} rules
 * @returns {Table[]}
 */
export function readings(cards, rules) {
  if (isMeld(cards, rules)) return [[cards]];
  if (cards.length < 2 * SHORTEST_MELD) return [];
  return [divide(cards, rules, [runsWith, setsWith]), divide(cards, rules, [setsWith, runsWith])]
    .filter((reading) => reading !== null)
    .sort((a, b) => a.length - b.length);
}

/**
 * @param {string[]} heap
 * @param {Rules} rules
 * @param {(typeof runsWith)[]} kinds
 */
function divide(heap, rules, kinds) {
  const deadEnds = new Set();
  /** @param {string[]} cards @returns {Table | null} */
  function search(cards) {
    if (!cards.length) return [];
    const key = cards.map(faceOf).join();
    if (isJoker(cards[0]) || deadEnds.has(key) || deadEnds.size > MOST_TRIES) return null;
    for (const meld of kinds.flatMap((kind) => kind(cards, rules))) {
      const rest = search(without(cards, meld));
      if (rest) return [meld, ...rest];
    }
    deadEnds.add(key);
    return null;
  }
  return search([...heap].sort(byRank));
}

/** The melds that hold the first of these cards. @param {string[]} cards @param {Rules} rules */
export const meldsWith = (cards, rules) =>
  isJoker(cards[0]) ? [] : [...runsWith(cards, rules), ...setsWith(cards, rules)];

/**
 * The runs that hold the first of these cards, longest first.
 * @param {string[]} cards
 * @param {Rules} rules
 */
function runsWith(cards, rules) {
  const suit = suitOf(cards[0]);
  const suited = cards.filter((card) => suitOf(card) === suit);
  const faces = suited.map(faceOf);
  const [first, last] = runPlaces(rules);
  const runs = [];
  for (let start = first; start <= 13; start++) {
    /** @type {string[]} */
    const run = [];
    const jokers = cards.filter(isJoker);
    for (let place = start; place <= last && run.length < LONGEST_RUN; place++) {
      const face = faceAt(place, suit);
      const card =
        suited.find((each, index) => faces[index] === face && !run.includes(each)) ?? jokers.pop();
      if (!card) break;
      run.push(card);
      if (run.length >= SHORTEST_MELD && run.includes(cards[0])) runs.push([...run]);
    }
  }
  return runs.sort((a, b) => b.length - a.length);
}

/**
 * The sets that hold the first of these cards, largest first.
 * @param {string[]} cards
 * @param {Rules} rules
 */
function setsWith([first, ...others], rules) {
  const mates = SUITS.filter((suit) => suit !== suitOf(first)).flatMap(
    (suit) => others.find((card) => rankOf(card) === rankOf(first) && suitOf(card) === suit) ?? [],
  );
  let sets = [[first]];
  for (const card of [...mates, ...others.filter(isJoker).slice(0, 3)]) {
    sets = sets.flatMap((set) => [[...set, card], set]);
  }
  return sets.filter((set) => isMeld(set, rules)).sort((a, b) => b.length - a.length);
}
