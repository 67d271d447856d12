import assert from "node:assert/strict";
import test from "node:test";
import { pointsOf, turningPoints } from "../../../frontend/js/learn/study/story.js";

/** Two players in turn, each of whom holds nine cards and lays what they can, but at `drew`. */
function told(lefts, winner, drew = 0) {
  const turns = lefts.map((left, at) => {
    const most = left === null ? null : 9 - left;
    return { move: at + 1, seat: at % 2, held: 9, most, laid: at + 1 === drew ? 0 : most };
  });
  return turningPoints(pointsOf(turns), winner).map(({ kind, move }) => `${kind} ${move}`);
}

test("the turn from which the winner stayed nearest, and the largest leap, are turning points", () => {
  assert.deepEqual(told([8, 7, 8, 3, 6, 4, 4, 5, 3, 5, 2, 5, 0], 0), ["leap 4", "lead 9"]);
});

test("so is a way out that was not taken", () => {
  assert.deepEqual(told([2, 1, 0, 0], 1, 3), ["missed 3"]);
});

test("a deal that one player led throughout, by small steps, has none", () => {
  assert.deepEqual(told([3, 8, 2, 8, null, 7, 0], 0), []);
});
