// What makes cards a meld. The server has the same check; one fixture tests both.

import { byRank, FACES, faceAt, isJoker, naturalsOf, rankOf, suitOf } from "./cards.js";

/**
 * The part of a room's rules that the board reads. A whole `rules` object will do.
 * @typedef {object} Rules
 * @property {"both" | "low" | "high" | "wrap"} [ace]
 * @property {number} [lay_limit]
 * @property {boolean} [own_meld_first]
 * @property {boolean} [joker_swap]
 * @property {number} [opening_points]
 * @property {"cards" | "tiles"} [scoring]
 * @property {string} [victory]
 */

export const SHORTEST_MELD = 3;
export const LONGEST_RUN = 14;
export const LARGEST_SET = 4;

// The places that a run may cover. Place 1 is the low ace, 14 the high ace, 15 a two after it.
const RUN_PLACES = { both: [1, 14], low: [1, 13], high: [2, 14], wrap: [1, 26] };

/** @param {Rules} rules */
export const runPlaces = (rules) => RUN_PLACES[rules.ace ?? "both"];

/** @param {string[]} cards @param {Rules} [rules] */
export const isMeld = (cards, rules) => meldFault(cards, rules) === null;

/** @param {string[]} cards */
export const oneRank = (cards) => new Set(naturalsOf(cards).map(rankOf)).size === 1;

/** @param {string[]} cards */
export const oneSuit = (cards) => new Set(naturalsOf(cards).map(suitOf)).size === 1;

/**
 * The reason that these cards are no meld, or null when they are one.
 * @param {string[]} cards faces or cards, in any order
 * @param {Rules} [rules]
 */
export function meldFault(cards, rules = {}) {
  const naturals = naturalsOf(cards);
  const size = cards.length;
  if (size < SHORTEST_MELD) return "too_short";
  if (!naturals.length) return "only_jokers";
  const ranks = new Set(naturals.map(rankOf)).size;
  const suits = new Set(naturals.map(suitOf)).size;
  if (ranks === 1 && suits === naturals.length && size <= LARGEST_SET) return null;
  if (suits === 1 && runStarts(naturals, size, rules).length) return null;
  if (ranks === 1) return suits < naturals.length ? "repeated_suit" : "too_long";
  if (suits > 1) return "mixed";
  const [first, last] = runPlaces(rules);
  if (size > Math.min(LONGEST_RUN, last - first + 1)) return "too_long";
  return ranks < naturals.length ? "repeated_rank" : "gap";
}

/**
 * Every place at which a run of `size` cards holds the ranks of all these.
 * @param {string[]} naturals
 * @param {number} size
 * @param {Rules} rules
 */
export function runStarts(naturals, size, rules) {
  if (size > LONGEST_RUN) return [];
  const [first, last] = runPlaces(rules);
  const ranks = naturals.map(rankOf);
  const repeats = ranks.length - new Set(ranks).size;
  const starts = [];
  for (let start = first; start <= Math.min(13, last - size + 1); start++) {
    // Only the longest run meets a rank twice: at its two ends.
    const atBothEnds = size === LONGEST_RUN && ranks.filter((rank) => rank === start).length === 2;
    if (repeats > Number(atBothEnds)) continue;
    if (ranks.every((rank) => (rank - start + 13) % 13 < size)) starts.push(start);
  }
  return starts;
}

/**
 * The shortest run that holds these cards, place by place, or null. A place that no card fills
 * has `card: undefined`. Spare jokers go to the high end where there is room.
 * @param {string[]} cards
 * @param {Rules} rules
 */
function spreadAsRun(cards, rules) {
  if (!oneSuit(cards)) return null;
  const naturals = naturalsOf(cards).sort(byRank);
  const suit = suitOf(naturals[0]);
  for (let size = cards.length; size <= LONGEST_RUN; size++) {
    const starts = runStarts(naturals, size, rules);
    const start =
      starts.find((place) => naturals.some((card) => rankOf(card) === place)) ?? starts.at(-1);
    if (!start) continue;
    const jokers = cards.filter(isJoker).sort();
    return Array.from({ length: size }, (_, offset) => {
      const face = faceAt(start + offset, suit);
      const index = naturals.findIndex((card) => rankOf(card) === rankOf(face));
      return { face, card: index < 0 ? jokers.shift() : naturals.splice(index, 1)[0] };
    });
  }
  return null;
}

/**
 * The cards in the order in which a player would lay them.
 * @param {string[]} cards
 * @param {Rules} [rules]
 */
export function arrange(cards, rules = {}) {
  const run = spreadAsRun(cards, rules);
  return run ? run.flatMap(({ card }) => card ?? []) : [...cards].sort(byRank);
}

/**
 * What would make these cards a meld: any one face of `any`, or else all the faces of `all`.
 * Both are empty when adding cards cannot help, or when too many choices would.
 * @param {string[]} cards
 * @param {Rules} rules
 */
export function lacks(cards, rules) {
  const any = FACES.filter((face) => isMeld([...cards, face], rules));
  const holes = spreadAsRun(cards, rules)?.filter(({ card }) => !card) ?? [];
  return { any, all: any.length ? [] : holes.map(({ face }) => face) };
}
