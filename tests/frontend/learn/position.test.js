import assert from "node:assert/strict";
import test from "node:test";
import {
  isPossible,
  readPosition,
  USUAL_RULES,
  writePosition,
} from "../../../frontend/js/learn/exercise/position.js";

test("links that have been shared keep their meaning", () => {
  for (const [text, position] of [
    ["8H9H10H/10CAS", { table: [["8H", "9H", "10H"]], hand: ["10C", "AS"], rules: USUAL_RULES }],
    ["0/0", { table: [], hand: [], rules: USUAL_RULES }],
    [
      "KDAD2D-7CX7S/X/wrap-3-4",
      {
        table: [
          ["KD", "AD", "2D"],
          ["7C", "X", "7S"],
        ],
        hand: ["X"],
        rules: { ace: "wrap", decks: 3, jokers: 4 },
      },
    ],
    [
      "0/2C/both-2-0-limit8-first-points",
      {
        table: [],
        hand: ["2C"],
        rules: { ...USUAL_RULES, lay_limit: 8, own_meld_first: true, victory: "points" },
      },
    ],
  ]) {
    assert.deepEqual(readPosition(text), position);
    assert.deepEqual(readPosition(text.toLowerCase()), position);
    assert.equal(writePosition(position), text);
  }
});

test("a link that is cut short, mistyped or too long is no position", () => {
  const long = `0/${"2C".repeat(400)}`;
  for (const text of ["", "8H9H10H", "8H9H10H/1", "8H--9H/2C", "0/2C/low-4-0", "0/<b>", long]) {
    assert.equal(readPosition(text), null, text);
  }
});

test("a position needs melds, a hand, and cards that the decks can supply", () => {
  assert.ok(isPossible(readPosition("7C7D7S/7C")));
  for (const text of ["7C7D/7S", "7C7D7S/0", "7C7D7S/7C7C", "0/X"]) {
    assert.ok(!isPossible(readPosition(text)), text);
  }
});

test("a link carries the swap, an opening and tiles", () => {
  const text = "4CX6C/5C/low-2-2-swap-open30-tiles";
  const house = { joker_swap: true, opening_points: 30, scoring: "tiles" };
  assert.deepEqual(readPosition(text).rules, { ace: "low", decks: 2, jokers: 2, ...house });
  assert.equal(writePosition(readPosition(text)), text);
  assert.equal(readPosition(text.replace("30", "51")), null);
});
