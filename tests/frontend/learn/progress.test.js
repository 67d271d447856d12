import assert from "node:assert/strict";
import test, { beforeEach } from "node:test";
import { remember } from "../../../frontend/js/base/storage.js";
import * as practice from "../../../frontend/js/learn/puzzles/progress.js";
import { noteProgress } from "../../../frontend/js/me/progress.js";

const { dueFinish, hasMissed, noteFinish, noteMissed, noteResult, standing } = practice;
const DAY_MS = 86_400_000;

beforeEach(() => {
  const kept = new Map();
  const storage = { getItem: (key) => kept.get(key), setItem: (key, text) => kept.set(key, text) };
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
});

function levelsAfter(outcomes) {
  return outcomes.split(" ").map((outcome) => {
    noteResult(outcome);
    return standing().level;
  });
}

test("the level rises and falls with the results, quickly at first, and keeps to the ladder", () => {
  assert.deepEqual(levelsAfter("shown unaided unaided unaided"), [1, 2, 3, 4]);
  assert.deepEqual(levelsAfter("unaided unaided nudged helped shown"), [4, 5, 5, 4, 3]);
  assert.equal(levelsAfter("unaided ".repeat(20).trim()).at(-1), 8);
  assert.deepEqual(levelsAfter("shown"), [7]);
});

test("the numbered puzzles of an earlier release set the first level", () => {
  remember("puzzles.medium", 12);
  assert.equal(standing().level, 3);
});

test("a missed finish comes back after three days, among other puzzles, until it is solved", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: Date.parse("2027-01-10T12:00") });
  noteMissed("a", "4H5H6H/7H");
  noteMissed("b", "4S5S6S/7S");
  t.mock.timers.tick(2 * DAY_MS);
  assert.equal(dueFinish(), undefined);
  t.mock.timers.tick(DAY_MS);
  noteFinish(dueFinish(), "shown");
  assert.equal(dueFinish(), undefined);
  noteResult("nudged");
  assert.equal(dueFinish().deal, "b");
  noteFinish(dueFinish(), "unaided");
  noteResult("nudged");
  assert.deepEqual([dueFinish(), hasMissed("b"), standing().level], [undefined, true, 1]);
  t.mock.timers.tick(3 * DAY_MS);
  assert.equal(dueFinish().deal, "a");
});

test("damaged progress counts as none", () => {
  for (const value of ["far", 7, [null, 3], { skill: "x", played: -2 }]) {
    noteProgress("practice", value);
    noteProgress("missed", value);
    assert.deepEqual([standing().level, standing().played, dueFinish()], [1, 0, undefined]);
  }
});
