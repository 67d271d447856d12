import assert from "node:assert/strict";
import test from "node:test";
import { remember } from "../../../frontend/js/base/storage.js";
import { nextPuzzle, notePuzzleDone } from "../../../frontend/js/learn/puzzles/progress.js";

test("only the next puzzle of a level moves it on", () => {
  for (const number of [1, 500, 2, 1]) notePuzzleDone("easy", number);
  assert.deepEqual([nextPuzzle("easy"), nextPuzzle("hard")], [3, 1]);
});

test("damaged storage counts as no progress", () => {
  remember("puzzles.medium", { next: 4 });
  assert.equal(nextPuzzle("medium"), 1);
});
