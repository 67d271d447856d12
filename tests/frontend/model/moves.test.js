import assert from "node:assert/strict";
import test from "node:test";
import { FACES } from "../../../frontend/js/model/cards.js";
import { isMeld } from "../../../frontend/js/model/melds.js";
import { accepts, move, tailFrom, tidy } from "../../../frontend/js/model/moves.js";
import { readings } from "../../../frontend/js/model/readings.js";
import { cards, dice, faces, table, written } from "./position.js";

const RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D";
const SETS = "10S 10H 10D, 8S 8H 8D, 9S 9H 9D";

function dropped(melds, held, place) {
  const before = table(melds);
  const target = typeof place === "number" ? { to: "meld", meld: before[place] } : { to: place };
  return written(move(before, cards(held), target, {}));
}

for (const [name, melds, held, place, expected] of [
  ["a card extends a run", "6C 7C 8C", "5C", 0, "5C 6C 7C 8C"],
  ["a second six splits a run", "4H 5H 6H 7H 8H", "6H.2", 0, "4H 5H 6H, 6H 7H 8H"],
  ["two more sevens make two sets", "7S 7H 7C 7D", "7S.2 7H.2", 0, "7S 7H 7C, 7S 7H 7D"],
  [
    "the middle card leaves two runs",
    "3H 4H 5H 6H 7H 8H 9H",
    "6H",
    "felt",
    "3H 4H 5H, 6H, 7H 8H 9H",
  ],
  ["a short run keeps its hole", "4H 5H 6H", "5H", "felt", "4H 6H, 5H"],
  ["a joker closes the hole", "4H 5H 6H X", "5H", "felt", "4H X 6H, 5H"],
  ["two runs join", "3H 4H 5H, 6H 7H 8H", "6H 7H 8H", 0, "3H 4H 5H 6H 7H 8H"],
  ["a selection lands as its melds", "", "KS 2C KH 3C 4C KD", "felt", "2C 3C 4C, KS KH KD"],
  ["a meld that misses the felt stays a meld", "2C 3C 4C", "KS KH KD", 0, "2C 3C 4C, KS KH KD"],
  ["a wrong card makes the meld faulty", "2C 3C 4C", "KS", 0, "2C 3C 4C KS"],
  ["parked cards lie apart", "", "2C 3C 4C", "park", "2C, 3C, 4C"],
  ["a card goes back to the hand", "2C 3C 4C 5C", "5C", "hand", "2C 3C 4C"],
  ["a card dropped on its own meld stays", "2C 3C 4C", "3C", 0, "2C 3C 4C"],
  ["a third run regroups a heap of two", "8H 9H 10H 8S 9S 10S, 8D 9D 10D", "8D 9D 10D", 0, SETS],
  ["runs dropped together regroup", RUNS, RUNS.replaceAll(",", ""), "felt", SETS],
]) {
  test(name, () => assert.equal(dropped(melds, held, place), expected));
}

test("a meld accepts the cards that belong on it, and no others", () => {
  const takes = (meld, held) => accepts(cards(meld), cards(held), {});
  assert.ok(takes("4H 5H 6H", "7H 8H"));
  assert.ok(takes("4H 5H 6H 7H 8H", "6H.2"));
  assert.ok(takes("7H", "7S"));
  assert.ok(takes("7H", "9H"));
  assert.ok(!takes("7H", "8S"));
  assert.ok(!takes("4H 5H 6H", "8H"));
  assert.ok(!takes("4H 5H 6H", "6H"));
  assert.ok(!takes("4H 5H 6H", "JH QH KH"));
  assert.ok(!takes("8H 9H 10H", "8S 9S 10S 8D 9D 10D"));
});

test("only a run has a tail", () => {
  const melds = table("JH QH KH AH, 7S 7H 7D");
  assert.equal(faces(tailFrom(melds, "KH.1", {})), "KH AH");
  assert.equal(faces(tailFrom(melds, "7S.1", {})), "7S");
});

test("tidying puts runs first, then sets, then the unfinished", () => {
  const tidied = tidy(table("2D, KS KH KD, 4H 5H 6H, 3S 3H 3D, 9S 10S JS"), {});
  assert.deepEqual(tidied.map(faces), ["9S 10S JS", "4H 5H 6H", "3S 3H 3D", "KS KH KD", "2D"]);
});

test("every reading of a random heap is valid melds of exactly its cards", () => {
  const roll = dice(7);
  const deck = [...FACES.flatMap((face) => [`${face}.1`, `${face}.2`]), "X.1", "X.2", "X.3"];
  let found = 0;
  for (let round = 0; round < 80; round++) {
    const rules = { ace: ["both", "low", "high", "wrap"][round % 4] };
    const heap = deck.filter(() => roll(100) < 20 + round);
    for (const melds of readings(heap, rules)) {
      found++;
      assert.ok(melds.every((meld) => isMeld(meld, rules)));
      assert.deepEqual(melds.flat().sort(), [...heap].sort());
    }
  }
  assert.ok(found > 10);
});
