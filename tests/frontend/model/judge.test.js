import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { judgePlay, pointsOf } from "../../../frontend/js/model/judge.js";
import { cards } from "./position.js";

const PLAYS = JSON.parse(readFileSync(new URL("../../fixtures/plays.json", import.meta.url)));

test("the page judges every play of the fixture as the referee does", () => {
  assert.equal(new Set(PLAYS.map(({ refusal }) => refusal)).size, 6);
  for (const { name, rules, opened, table, hand, proposed, refusal } of PLAYS) {
    assert.equal(judgePlay(proposed, { found: table, hand, opened }, rules), refusal, name);
  }
});

test("a joker counts 25, an ace 11, a court card 10 and any other its number", () => {
  const each = cards("X AS KD QH JC 10C 2H").map((card) => pointsOf([card]));
  assert.deepEqual(each, [25, 11, 10, 10, 10, 10, 2]);
  assert.equal(pointsOf(cards("X AS 2H")), 38);
});
