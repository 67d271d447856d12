import assert from "node:assert/strict";
import test from "node:test";
import { Entry } from "../../../frontend/js/learn/entry.js";
import { readPosition, writePosition } from "../../../frontend/js/learn/position.js";

function tapped(faces, entry = new Entry(readPosition("0/0"))) {
  for (const face of faces.split(" ")) entry.add(face);
  return entry;
}

const textOf = (entry) => writePosition(entry.position);

test("a card that cannot join a finished meld begins the next", () => {
  assert.equal(textOf(tapped("4H 5H 6H 7H 7C 7D 7S 2C")), "4H5H6H7H-7C7D7S-2C/0");
});

test("a meld that was pointed at takes any card, and the hand takes all", () => {
  const entry = tapped("4H 5H 6H");
  entry.aim(entry.melds[0]);
  tapped("8H 7H", entry).aim(entry.hand);
  assert.equal(textOf(tapped("2C 3C 4C KD", entry)), "4H5H6H8H7H/2C3C4CKD");
});

test("no more copies go in than the decks hold", () => {
  assert.equal(textOf(tapped("4H 4H 4H X")), "4H4H/0");
});

test("erasing goes back through the cards in order, past those already removed", () => {
  const entry = tapped("4H 5H 6H KC KD");
  entry.remove(entry.melds[1], "KD");
  entry.erase();
  assert.equal(textOf(entry), "4H5H6H/0");
  entry.erase();
  assert.equal(textOf(tapped("3H", entry)), "4H5H3H/0");
});
