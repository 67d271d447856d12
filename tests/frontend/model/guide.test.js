import assert from "node:assert/strict";
import test from "node:test";
import { stepsTo } from "../../../frontend/js/model/guide.js";
import { cards, faces, table, written } from "./position.js";

function steps(found, hand, goal, draft = found) {
  return stepsTo({ found: table(found), hand: cards(hand), table: table(draft) }, table(goal), {});
}

const told = (some) => some.map(({ cards: held, made }) => `${faces(held)} > ${written(made)}`);

test("the twin of the card that is lit makes the step too", () => {
  const position = ["3C 4C 5C, 9H 9S 9D", "6C 6C.2 9C KD 2S", "3C 4C 5C 6C, 9H 9S 9D 9C"];
  assert.equal(steps(...position).length, 2);
  assert.deepEqual(told(steps(...position, "3C 4C 5C 6C.2, 9H 9S 9D")), ["9C > 9S 9H 9C 9D"]);
});

test("a run that a twin parts is one step", () => {
  const found = steps("4H 5H 6H 7H 8H", "6H.2", "4H 5H 6H.2, 6H 7H 8H");
  assert.deepEqual(told(found), ["6H > 4H 5H 6H, 6H 7H 8H"]);
});

test("a card that the play does not lay is taken back first", () => {
  const found = steps("4H 5H 6H 7H", "8H 7S 7D KD", "4H 5H 6H, 7H 7S 7D", "4H 5H 6H 7H 8H");
  assert.deepEqual(told(found), ["8H > ", "7H 7S 7D > 7S 7H 7D"]);
});

test("another play that lays as many needs no step", () => {
  assert.deepEqual(
    steps("4H 5H 6H, 7S 7D 7C", "7H", "4H 5H 6H 7H, 7S 7D 7C", "4H 5H 6H, 7S 7D 7C 7H"),
    [],
  );
});

test("with no play, the steps mend the table", () => {
  assert.deepEqual(told(steps("4H 5H 6H", "KD", "4H 5H 6H", "4H 5H, 6H")), ["6H > 4H 5H 6H"]);
});
