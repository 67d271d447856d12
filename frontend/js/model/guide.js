// The way from any draft to a known play, one drop at a time. Each step is tried with the board's
// own `move`, so it does by hand just what it says, and either of two equal cards will do.

import { among, beyond, faceKey, faceOf, meldKey, without } from "./cards.js";
import { freedBy } from "./house/joker-swap.js";
import { openingNeeded } from "./house/opening.js";
import { judgePlay } from "./judge.js";
import { isMeld } from "./melds.js";
import { accepts, move } from "./moves.js";

/** @import { Table } from "./cards.js" */
/** @import { Turn } from "./judge.js" */
/** @import { Rules } from "./melds.js" */
/** @import { Target } from "./moves.js" */
/** @typedef {Turn & {table: Table}} Progress */
/**
 * @typedef {object} Step
 * @property {string[]} cards those to pick up
 * @property {string[]} laid those of them that are still in the hand
 * @property {Target} target
 * @property {string[]} freed the jokers whose places they take
 * @property {Table} made the melds in which they land
 * @property {Table} table afterwards
 */

/**
 * The steps from a draft to `goal`, or to a play that lays as many. None when it is there.
 * @param {Progress} draft
 * @param {Table} goal the table after a legal play, or the one found when there is no play
 * @param {Rules} rules
 * @returns {Step[]}
 */
export function stepsTo(draft, goal, rules) {
  if (openingNeeded(draft, rules) && draft.found.length) return stepsToOpen(draft, goal, rules);
  /** @type {Step[]} */
  const steps = [];
  let { table } = draft;
  while (!hasArrived(table, draft, goal, rules)) {
    const now = { found: draft.found, hand: draft.hand, table };
    const step = takeBack(now, goal, rules) ?? finishOne(now, goal, rules);
    steps.push(step);
    table = step.table;
  }
  return steps;
}

/**
 * The melds that were found go back, card for card, and are then left out of the question.
 * @type {typeof stepsTo}
 */
function stepsToOpen(draft, goal, rules) {
  const { found, table } = draft;
  const [touched] = beyond(found, table, meldKey);
  if (touched) {
    const step = tried(draft, touched, { to: "felt" }, rules);
    return [step, ...stepsToOpen({ ...draft, table: step.table }, goal, rules)];
  }
  const own = { ...draft, found: [], table: beyond(table, found, meldKey) };
  const steps = stepsTo(own, beyond(goal, found, faceKey), rules);
  return steps.map((step) => ({ ...step, table: [...found, ...step.table] }));
}

/** @param {Table} table @param {Turn} turn @param {Table} goal @param {Rules} rules */
function hasArrived(table, turn, goal, rules) {
  if (!table.every((meld) => isMeld(meld, rules))) return false;
  const [cards, wanted] = [table.flat(), goal.flat()];
  if (wanted.length === turn.found.flat().length) return cards.length === wanted.length;
  const asGood = cards.length >= wanted.length && !judgePlay(table, turn, rules);
  return asGood || !beyond(goal, table, faceKey).length;
}

/**
 * @param {Progress} progress
 * @param {string[]} cards
 * @param {Target} target
 * @param {Rules} rules
 * @returns {Step}
 */
function tried({ table, found }, cards, target, rules) {
  const after = move(table, cards, target, rules, found);
  const onto = target.to === "meld" ? target.meld : [];
  const freed = freedBy(onto, cards, found, rules);
  const landed = [...cards, ...without(onto, freed)];
  const made = after.filter((meld) => among(meld, landed).length);
  return { cards, laid: without(cards, table.flat()), target, freed, made, table: after };
}

/**
 * The step that returns the cards which the goal does not lay, if there are any.
 * @param {Progress} progress
 * @param {Table} goal
 * @param {Rules} rules
 */
function takeBack(progress, goal, rules) {
  const { table, hand } = progress;
  const sound = table.filter((meld) => isMeld(meld, rules)).flat();
  const laid = among(hand, table.flat());
  // Of two equal cards, the one that stays is the one that was found, or else lies in a meld.
  const cards = [...without(table.flat(), hand), ...among(laid, sound), ...without(laid, sound)];
  const spare = beyond(cards, goal.flat(), faceOf);
  return spare.length ? tried(progress, spare, { to: "hand" }, rules) : undefined;
}

/**
 * The drop that finishes a meld of the goal and leaves the table least broken. A finished meld is
 * never touched again, and a card takes a joker's place once, so the steps end.
 * @param {Progress} progress
 * @param {Table} goal
 * @param {Rules} rules
 */
function finishOne(progress, goal, rules) {
  const { table, found } = progress;
  const lying = new Set(table.map(meldKey));
  const wanted = matched(goal, table).filter((meld) => !lying.has(meldKey(meld)));
  const open = table.filter((meld) => among(meld, wanted.flat()).length);
  // A joker is freed before it is used, so that no step shows it bound.
  const [swap] = without(wanted.flat(), table.flat()).flatMap((card) =>
    open
      .filter((meld) => freedBy(meld, [card], found, rules).length)
      .map((meld) => tried(progress, [card], { to: "meld", meld }, rules))
      .filter(({ freed }) => !wanted.some((meld) => meld.includes(card) && meld.includes(freed[0])))
      .filter(({ made }) =>
        wanted.some((meld) => meld.includes(card) && among(meld, made[0]).length > 1),
      ),
  );
  if (swap) return swap;
  const gatherings = wanted.map((cards) => {
    const [meld] = open
      .filter((part) => !without(part, cards).length)
      .sort((a, b) => b.length - a.length);
    const target = /** @type {Target} */ (meld ? { to: "meld", meld } : { to: "felt" });
    return tried(progress, without(cards, meld ?? []), target, rules);
  });
  const left = (/** @type {Table} */ melds) => beyond(goal, melds, faceKey).length;
  // One card dropped on a run can part it into two melds of the goal.
  const splits = wanted
    .flat()
    .flatMap((card) =>
      open
        .filter((meld) => meld.length > 4 && accepts(meld, [card], rules, found))
        .map((meld) => tried(progress, [card], { to: "meld", meld }, rules)),
    )
    .filter((step) => left(step.table) < wanted.length - 1);
  const costs = [...gatherings, ...splits].map((step) => {
    const broken = step.table.filter((meld) => !isMeld(meld, rules)).length;
    return { step, cost: 1e4 * broken + 100 * left(step.table) + step.cards.length };
  });
  return costs.sort((a, b) => a.cost - b.cost)[0].step;
}

/**
 * The goal, with equal cards exchanged so that it is as near to this table as can be found.
 * @param {Table} goal with room for every card of the table
 * @param {Table} table
 */
function matched(goal, table) {
  let melds = goal;
  /** @param {string} a @param {string} b */
  const exchanged = (a, b) =>
    melds.map((meld) => meld.map((card) => (card === a ? b : card === b ? a : card)));
  /** @param {string[]} cards @param {string} card */
  const twinAmong = (cards, card) => cards.find((each) => faceOf(each) === faceOf(card)) ?? card;

  const down = table.flat();
  for (const card of without(down, goal.flat())) {
    melds = exchanged(card, twinAmong(without(melds.flat(), down), card));
  }
  /** @type {Table} */
  const done = [];
  for (const meld of table) {
    const at = melds.findIndex((each) => faceKey(each) === faceKey(meld));
    if (at < 0) continue;
    for (const card of without(meld, melds[at])) {
      melds = exchanged(card, twinAmong(without(melds[at], meld), card));
    }
    done.push(meld);
    melds = melds.filter((_, index) => index !== at);
  }

  const home = new Map(table.flatMap((meld) => meld.map((card) => [card, meld])));
  /** How many pairs of cards lie together already. @param {Table} some */
  const together = (some) =>
    some.flatMap((meld) => meld.flatMap((card) => among(home.get(card) ?? [], meld))).length;
  const cards = melds.flat();
  const twins = cards.flatMap((a) =>
    cards.filter((b) => a < b && faceOf(a) === faceOf(b)).map((b) => [a, b]),
  );
  for (const [a, b] of [...twins, ...twins]) {
    if (together(exchanged(a, b)) > together(melds)) melds = exchanged(a, b);
  }
  return [...done, ...melds];
}
