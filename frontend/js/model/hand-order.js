// The order in which a player holds their cards.

import { among, byRank, bySuit, without } from "./cards.js";

/** @typedef {{sort: "suit" | "rank" | "own", own: string[]}} HandOrder */

/**
 * An order from storage, which may hold anything.
 * @param {Partial<HandOrder> | null} stored
 * @returns {HandOrder}
 */
export function readOrder(stored) {
  const own = Array.isArray(stored?.own) ? [...new Set(stored.own)] : [];
  return { sort: stored?.sort === "rank" || stored?.sort === "own" ? stored.sort : "suit", own };
}

/**
 * @param {string[]} hand
 * @param {HandOrder} order in the player's own, new cards go to the end
 */
export function ordered(hand, { sort, own }) {
  if (sort !== "own") return [...hand].sort(sort === "rank" ? byRank : bySuit);
  return [...among(own, hand), ...without(hand, own).sort(bySuit)];
}

/**
 * The player's own order, with `cards` moved in front of `next`, or to the end.
 * @param {string[]} hand
 * @param {HandOrder} order
 * @param {string[]} cards
 * @param {string | undefined} next
 * @returns {HandOrder}
 */
export function reordered(hand, order, cards, next) {
  const before = ordered(hand, order);
  const cut = next ? before.indexOf(next) : before.length;
  const own = [
    ...without(before.slice(0, cut), cards),
    ...among(before, cards),
    ...without(before.slice(cut), cards),
  ];
  return own.join() === before.join() ? order : { sort: "own", own };
}

/**
 * What the sort button does next: suit, rank, then the player's own order if there is one.
 * @param {HandOrder} order
 * @returns {HandOrder["sort"]}
 */
export function nextSort({ sort, own }) {
  if (sort === "suit") return "rank";
  return sort === "rank" && own.length ? "own" : "suit";
}
