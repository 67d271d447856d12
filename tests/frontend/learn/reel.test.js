import assert from "node:assert/strict";
import test from "node:test";
import { framesOf } from "../../../frontend/js/learn/study/reel.js";
import { tableKey } from "../../../frontend/js/model/cards.js";

const melds = (text) => (text ? text.split(", ").map((meld) => meld.split(" ")) : []);

for (const [before, cards, after, steps] of [
  ["", "2C 3C 4C", "2C 3C 4C", 1],
  ["7S 7H 7D 7C", "8D 9D", "7S 7H 7C, 7D 8D 9D", 1],
  ["4H 5H 6H.1 7H 8H", "6H.2", "4H 5H 6H.1, 6H.2 7H 8H", 1],
  ["8H 9H 10H, 8S 9S 10S, 8D 9D 10D", "10C", "8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C", 3],
]) {
  test(`the miniature reaches ${after} in ${steps} steps, and loses no card on the way`, () => {
    const frames = framesOf({ before: melds(before), after: melds(after), cards: melds(cards)[0] });
    assert.equal(frames.length, steps + 1);
    assert.equal(tableKey(frames[0].table), tableKey(melds(before)));
    assert.equal(tableKey(frames.at(-1).table), tableKey(melds(after)));
    for (const { table, hand } of frames) {
      assert.deepEqual([...table.flat(), ...hand].sort(), melds(after).flat().sort());
    }
  });
}
