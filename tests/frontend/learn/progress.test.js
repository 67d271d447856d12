import assert from "node:assert/strict";
import test from "node:test";
import { remember } from "../../../frontend/js/base/storage.js";
import {
  dailyStreak,
  nextPuzzle,
  noteDailySolved,
  notePuzzleDone,
} from "../../../frontend/js/learn/progress.js";

test("the streak grows once a day, and a missed day ends it", () => {
  const days = ["2030-12-31", "2030-12-31", "2031-01-01", "2031-01-02", "2031-01-04"];
  assert.deepEqual(days.map(noteDailySolved), [1, 1, 2, 3, 1]);
  assert.deepEqual(dailyStreak("2031-01-05"), { days: 1, solved: false });
  assert.deepEqual(dailyStreak("2031-01-06"), { days: 0, solved: false });
});

test("only the next puzzle of a level moves it on", () => {
  for (const number of [1, 500, 2, 1]) notePuzzleDone("easy", number);
  assert.deepEqual([nextPuzzle("easy"), nextPuzzle("hard")], [3, 1]);
});

test("damaged storage counts as no progress", () => {
  remember("daily", "yesterday");
  remember("puzzles.medium", { next: 4 });
  assert.deepEqual([dailyStreak("2031-01-01").days, nextPuzzle("medium")], [0, 1]);
});
