import assert from "node:assert/strict";
import test from "node:test";
import { movesBetween } from "../../../frontend/js/learn/puzzles/score.js";

const melds = (text) => text.split(", ").map((meld) => meld.split(" "));

for (const [found, table, moves, what] of [
  ["4H 5H 6H, 9C 9D 9S", "9S 9C 9D, 4H 5H 6H", 0, "a table as it was found, in any order"],
  ["7S 7H 7D 7C", "7S 7H 7C, 7D 8D 9D", 3, "a card borrowed and two laid"],
  ["4H 5H 6H 7H 8H", "4H 5H 6H, 6H 7H 8H", 3, "a run that is split"],
  ["4H 5H 6H", "4H, 5H, 6H", 2, "a meld of which one card is left"],
  ["4H 5H 6H, 7H 8H 9H 10H", "4H 5H 6H 7H 8H 9H 10H", 3, "two runs joined"],
  ["4H.1 5H.1 6H.1, 4H.2 4S.1 4D.1", "4H.2 5H.1 6H.1, 4H.1 4S.1 4D.1", 0, "twins exchanged"],
  ["8H 9H 10H, 8S 9S 10S, 8D 9D 10D", "8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C", 10, "runs as sets"],
]) {
  test(`${what}: ${moves} moves`, () =>
    assert.equal(movesBetween(melds(found), melds(table)), moves));
}
