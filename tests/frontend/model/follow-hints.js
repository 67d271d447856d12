// Follows each hint on standard input as a careless person would, and checks every step on the way.
// test_hints.py feeds it from the solver.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { among, faceOf, meldKey, tableKey, without } from "../../../frontend/js/model/cards.js";
import { Draft } from "../../../frontend/js/model/draft.js";
import { stepsTo } from "../../../frontend/js/model/guide.js";
import { hasRightCards, statusOf } from "../../../frontend/js/model/judge.js";
import { isMeld } from "../../../frontend/js/model/melds.js";
import { accepts, move } from "../../../frontend/js/model/moves.js";
import { dice } from "./position.js";

const CARELESS_MOVES = 14;
const done = { swap: 0, whole: 0, part: 0, twin: 0, stray: 0, undo: 0 };

function follow({ seed, rules, turn, goal, laid }) {
  const roll = dice(1000 * seed + 7);
  const pick = (items) => items[roll(items.length)];
  const draft = new Draft(turn.found, turn.hand);
  const drop = (cards, target) =>
    draft.change(move(draft.table, cards, target, rules, turn.found), true);
  const all = [...turn.found.flat(), ...turn.hand];

  /** The hint as it would be on screen, checked against the table as it stands. */
  function shown() {
    const { table } = draft;
    const steps = stepsTo({ ...turn, table }, goal, rules);
    if (!steps.length) {
      const status = statusOf(table, turn, rules);
      assert.deepEqual([status.refusal, status.laid], [laid ? null : "nothing_laid", laid]);
      return steps;
    }
    done.swap += steps[0].freed.length;
    const [{ cards, target, made, table: after }] = steps;
    assert.ok(cards.length && hasRightCards(after, turn));
    assert.notEqual(tableKey(after), tableKey(table));
    assert.deepEqual(steps[0].laid, without(cards, table.flat()));
    if (target.to === "hand") assert.deepEqual(among(cards, turn.hand), cards);
    else assert.ok(made.every((meld) => isMeld(meld, rules)));
    if (target.to === "meld") {
      assert.ok(table.map(meldKey).includes(meldKey(target.meld)));
      assert.ok(accepts(target.meld, cards, rules, turn.found), "the meld lights up for a tap");
    }
    return steps;
  }

  const twinOf = (card, step) =>
    without(all, [...step.cards, ...(step.target.meld ?? [])]).find(
      (other) =>
        faceOf(other) === faceOf(card) && (step.target.to !== "hand" || turn.hand.includes(other)),
    );
  const habits = {
    whole: (step) => step && drop(step.cards, step.target),
    part: (step) => step && drop([pick(step.cards)], step.target),
    twin: (step) =>
      step?.cards.some((card) => twinOf(card, step)) &&
      drop([...new Set(step.cards.map((card) => twinOf(card, step) ?? card))], step.target),
    stray: () => {
      const meld = pick(draft.table);
      return drop([pick(all)], meld && roll(2) ? { to: "meld", meld } : { to: "park" });
    },
    undo: () => draft.undo(),
  };
  for (let count = 0; count < CARELESS_MOVES; count++) {
    const habit = pick(Object.keys(habits));
    if (habits[habit](shown()[0])) done[habit] += 1;
  }

  for (let left = shown().length; left > 0; left--) {
    const steps = shown();
    assert.equal(steps.length, left, "each step made as told is one step fewer");
    habits.whole(steps[0]);
  }
  assert.deepEqual(shown(), []);
}

for (const hint of JSON.parse(readFileSync(0, "utf8"))) {
  try {
    follow(hint);
  } catch (error) {
    throw new Error(`Seed ${hint.seed}`, { cause: error });
  }
}
console.log(JSON.stringify(done));
