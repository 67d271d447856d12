// What a drop does to the table.

import { among, byRank, bySuit, meldKey, naturalsOf, without } from "./cards.js";
import { freedBy } from "./house/joker-swap.js";
import { arrange, isMeld, LONGEST_RUN, lacks, oneRank, oneSuit } from "./melds.js";
import { readings } from "./readings.js";

/** @import { Table } from "./cards.js" */
/** @import { Rules } from "./melds.js" */
/** @typedef {{to: "meld", meld: string[]} | {to: "felt" | "park" | "hand"}} Target */

/**
 * The table after `cards`, from the hand or from any melds, go to `target`.
 * @param {Table} table
 * @param {string[]} cards
 * @param {Target} target
 * @param {Rules} rules
 * @param {Table} [found] the table as the turn found it, whose jokers a drop can free
 * @returns {Table}
 */
export function move(table, cards, target, rules, found = table) {
  const joined = target.to === "meld" ? without(target.meld, cards) : [];
  if (target.to === "meld" && !without(cards, target.meld).length) return table;
  const heap = [...joined, ...cards];
  const rest = table.flatMap((meld) => remainder(meld, heap, rules));
  if (target.to === "hand") return rest;
  const freed = freedBy(joined, cards, found, rules);
  if (freed.length) return [...rest, without(heap, freed), ...freed.map((joker) => [joker])];
  if (target.to === "park") return [...rest, ...cards.map((card) => [card])];

  // Whole melds dropped together regroup when they can: that is the only reason to do it.
  const old = new Set(table.map(meldKey));
  const unchanged = (/** @type {Table} */ melds) => melds.filter((meld) => old.has(meldKey(meld)));
  const [reading] = readings(heap, rules).sort((a, b) => unchanged(a).length - unchanged(b).length);
  if (reading && unchanged(reading).length < reading.length) return [...rest, ...reading];
  if (reading && target.to === "felt") return table;
  return [...rest, ...piles(arrange(heap, rules))];
}

/**
 * What stays of a meld when cards leave it. A run parts at its holes, unless only scraps remain.
 * @param {string[]} meld
 * @param {string[]} taken
 * @param {Rules} rules
 * @returns {Table}
 */
function remainder(meld, taken, rules) {
  const left = without(meld, taken);
  if (left.length === meld.length) return [meld];
  if (!left.length) return [];
  const [reading] = readings(left, rules);
  if (reading) return reading;
  if (!isRun(meld, rules)) return [left];
  /** @type {Table} */
  const parts = [[]];
  for (const card of arrange(meld, rules)) {
    if (left.includes(card)) parts[parts.length - 1].push(card);
    else parts.push([]);
  }
  return left.length > 3 ? parts.filter((part) => part.length) : [left];
}

/** A heap longer than any meld would not fit across a phone. @param {string[]} heap */
function piles(heap) {
  return Array.from({ length: Math.ceil(heap.length / LONGEST_RUN) }, (_, index) =>
    heap.slice(index * LONGEST_RUN, (index + 1) * LONGEST_RUN),
  );
}

/** @param {string[]} meld @param {Rules} rules */
const isRun = (meld, rules) => !oneRank(meld) && isMeld(meld, rules);

/**
 * Whether these cards belong on this meld: the result is valid, or is one card from it and the
 * meld was unfinished anyway.
 * @param {string[]} meld
 * @param {string[]} cards
 * @param {Rules} rules
 * @param {Table} [found] as for `move`
 */
export function accepts(meld, cards, rules, found = [meld]) {
  if (!cards.length || among(meld, cards).length) return false;
  if (freedBy(meld, cards, found, rules).length) return true;
  const heap = [...meld, ...cards];
  if (heap.length > 2 * LONGEST_RUN) return false;
  const sound = isMeld(meld, rules);
  const alike = oneSuit(heap) || oneRank(heap);
  if (sound && !alike) return false;
  const changesMeld = (/** @type {Table} */ melds) => !melds.map(meldKey).includes(meldKey(meld));
  if (readings(heap, rules).some(changesMeld)) return true;
  return !sound && alike && lacks(heap, rules).any.length > 0;
}

/**
 * A card with those that follow it in its run; alone if it is in no run.
 * @param {Table} table
 * @param {string} card
 * @param {Rules} rules
 */
export function tailFrom(table, card, rules) {
  const meld = arrange(table.find((each) => each.includes(card)) ?? [card], rules);
  return oneSuit(meld) ? meld.slice(meld.indexOf(card)) : [card];
}

/**
 * Each meld at the place of the one in `found` that gave it most cards; new ones last.
 * @param {Table} table
 * @param {Table} found
 */
export function inOrderOf(table, found) {
  const place = (/** @type {string[]} */ meld) => {
    const shares = found.map((old) => among(old, meld).length);
    const most = Math.max(1, ...shares);
    return shares.includes(most) ? shares.indexOf(most) : found.length;
  };
  return [...table].sort((a, b) => place(a) - place(b));
}

/**
 * Runs by suit, then sets by rank, then whatever is unfinished.
 * @param {Table} table
 * @param {Rules} rules
 */
export function tidy(table, rules) {
  const lead = (/** @type {string[]} */ meld) => naturalsOf(arrange(meld, rules))[0] ?? meld[0];
  const kind = (/** @type {string[]} */ meld) => (isMeld(meld, rules) ? Number(oneRank(meld)) : 2);
  return table
    .map((meld) => ({ meld, kind: kind(meld), lead: lead(meld) }))
    .sort((a, b) => a.kind - b.kind || (a.kind ? byRank : bySuit)(a.lead, b.lead))
    .map(({ meld }) => meld);
}
