// Cards as text. A face is `10C` or the joker `X`; a card adds its copy number: `10C.2`.

/** @typedef {string[][]} Table A list of melds, each a list of cards such as `10C.1`. */

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = ["C", "D", "H", "S"];
export const JOKER = "X";
export const FACES = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

// Black and red alternate, so that neighbouring suits are told apart.
const SUIT_ORDER = ["S", "H", "C", "D", ""];

/** @type {Map<string, {face: string, rank: number, suit: string}>} */
const known = new Map();

/** Searches ask about the same few cards very often. @param {string} card */
function parts(card) {
  let found = known.get(card);
  if (!found) {
    const [face] = card.split(".");
    const rank = RANKS.indexOf(face.slice(0, -1)) + 1;
    found = rank ? { face, rank, suit: face.slice(-1) } : { face, rank: 14, suit: "" };
    known.set(card, found);
  }
  return found;
}

/** @param {string} card */
export const faceOf = (card) => parts(card).face;

/** @param {string} card */
export const isJoker = (card) => card[0] === JOKER;

/** From 1 (ace) to 13 (king); 14 for a joker, which sorts last. @param {string} card */
export const rankOf = (card) => parts(card).rank;

/** Empty for a joker. @param {string} card */
export const suitOf = (card) => parts(card).suit;

/** @param {string[]} cards */
export const naturalsOf = (cards) => cards.filter((card) => !isJoker(card));

/** The face at a place of a run, where 14 is the ace again. @param {number} place @param {string} suit */
export const faceAt = (place, suit) => RANKS[(place - 1) % 13] + suit;

/** @param {string} card */
const suitIndex = (card) => SUIT_ORDER.indexOf(suitOf(card));

/** @param {string} a @param {string} b */
export const bySuit = (a, b) => suitIndex(a) - suitIndex(b) || byRank(a, b);

/** @param {string} a @param {string} b */
export const byRank = (a, b) =>
  rankOf(a) - rankOf(b) || suitIndex(a) - suitIndex(b) || Number(a > b) - Number(a < b);

/** The same text for the same cards in any order. @param {string[]} cards */
export const meldKey = (cards) => [...cards].sort().join(" ");

/** The same text for the same melds in any order. @param {Table} table */
export const tableKey = (table) => table.map(meldKey).sort().join(",");

/** @param {string[]} cards @param {string[]} others */
export const without = (cards, others) => cards.filter((card) => !others.includes(card));

/** @param {string[]} cards @param {string[]} others */
export const among = (cards, others) => cards.filter((card) => others.includes(card));

/** The same text for the same faces in any order. @param {string[]} cards */
export const faceKey = (cards) => meldKey(cards.map(faceOf));

/**
 * The items that are left when each of `others` has struck out the first one like it.
 * @template T
 * @param {T[]} items
 * @param {T[]} others
 * @param {(item: T) => string} keyOf
 */
export function beyond(items, others, keyOf) {
  const keys = others.map(keyOf);
  return items.filter((item) => {
    const at = keys.indexOf(keyOf(item));
    if (at >= 0) keys.splice(at, 1);
    return at < 0;
  });
}

/**
 * Turns a position in faces into one in cards.
 * @param {Table} table
 * @param {string[]} hand
 */
export function numberCopies(table, hand) {
  /** @type {Record<string, number>} */
  const copies = {};
  /** @param {string} face */
  const numbered = (face) => {
    copies[face] = (copies[face] ?? 0) + 1;
    return `${face}.${copies[face]}`;
  };
  return { table: table.map((meld) => meld.map(numbered)), hand: hand.map(numbered) };
}
