import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { arrange, lacks, meldFault } from "../../../frontend/js/model/melds.js";
import { cards, faces } from "./position.js";

const fixture = JSON.parse(readFileSync(new URL("../../fixtures/melds.json", import.meta.url)));

test("the page names every fault of the fixture that the engine is tested on", () => {
  for (const { cards: text, ace, fault } of fixture) {
    const meld = text.split(" ").filter(Boolean);
    assert.equal(meldFault(meld, { ace }), fault, `${text} (${ace})`);
    assert.equal(meldFault(meld.reverse(), { ace }), fault, `${text} reversed (${ace})`);
  }
});

test("arranging loses no card", () => {
  for (const { cards: text, ace } of fixture) {
    const meld = text.split(" ").filter(Boolean);
    assert.deepEqual(arrange(meld, { ace }).sort(), meld.sort());
  }
});

test("each card finds its place", () => {
  const arranged = (text, ace) => faces(arrange(cards(text), { ace }));
  assert.equal(arranged("AH QH KH"), "QH KH AH");
  assert.equal(arranged("3H AH 2H"), "AH 2H 3H");
  assert.equal(arranged("AH KH"), "KH AH");
  assert.equal(arranged("2D AD KD", "wrap"), "KD AD 2D");
  assert.equal(arranged("X 6H 4H"), "4H X 6H");
  assert.equal(arranged("X 5H 4H"), "4H 5H X");
  assert.equal(arranged("X AH KH"), "X KH AH");
});

test("an unfinished meld knows what it lacks", () => {
  const lacking = (text, ace) => lacks(cards(text), { ace });
  assert.deepEqual(lacking("8H 9H"), { any: ["7H", "10H"], all: [] });
  assert.deepEqual(lacking("8H 8S"), { any: ["8C", "8D"], all: [] });
  assert.deepEqual(lacking("QH KH", "low"), { any: ["JH"], all: [] });
  assert.deepEqual(lacking("4H 5H 8H"), { any: [], all: ["6H", "7H"] });
  assert.deepEqual(lacking("4H 9S"), { any: [], all: [] });
});
