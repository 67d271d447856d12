import assert from "node:assert/strict";
import { test } from "node:test";
import { freshCards } from "../../../frontend/js/game/fresh.js";

const played = (seat, ...cards) => ({ kind: "played", seat, cards });
const history = [
  played(2, "KS.1"),
  { kind: "dealt", seat: 2 },
  played(0, "2C.1"),
  { kind: "drew", seat: 1 },
  played(2, "3C.1"),
  { kind: "hint", seat: 1 },
  played(3, "4C.1", "5C.1"),
];
const tableOf = (count) => [Array(count).fill("AS.1")];
const state = { history, phase: "playing", table: tableOf(12) };

test("the cards laid since my last turn are new to me", () => {
  assert.deepEqual(freshCards({ ...state, you: 1 }), ["3C.1", "4C.1", "5C.1"]);
  assert.deepEqual(freshCards({ ...state, you: 3 }), []);
});

test("before my first turn, all of this deal is new and nothing of the last", () => {
  assert.deepEqual(freshCards({ ...state, you: 4 }), ["2C.1", "3C.1", "4C.1", "5C.1"]);
});

test("a watcher is shown the last play", () => {
  assert.deepEqual(freshCards({ ...state, you: null }), ["4C.1", "5C.1"]);
});

test("a draw made for me is no look at the table", () => {
  const drawn = [...history, { kind: "drew", seat: 1, automatic: true }];
  assert.deepEqual(freshCards({ ...state, history: drawn, you: 1 }), ["3C.1", "4C.1", "5C.1"]);
});

test("the play that ended the deal is marked for its own player too", () => {
  assert.deepEqual(freshCards({ ...state, phase: "over", you: 3 }), ["4C.1", "5C.1"]);
});

test("where most of the table is new, only the latest plays are marked, and each of them whole", () => {
  assert.deepEqual(freshCards({ ...state, table: tableOf(9), you: 4 }), ["3C.1", "4C.1", "5C.1"]);
  assert.deepEqual(freshCards({ ...state, table: tableOf(4), you: 4 }), ["4C.1", "5C.1"]);
});
