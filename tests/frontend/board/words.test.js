import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import { loadStrings, useWording } from "../../../frontend/js/base/i18n.js";
import {
  cardName,
  describeFault,
  meldName,
  shortNames,
  spoken,
} from "../../../frontend/js/board/words.js";
import { FACES } from "../../../frontend/js/model/cards.js";
import { cards } from "../model/position.js";

Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });
globalThis.fetch = async (url) => new Response(await readFile(url));
await loadStrings("board");

const plain = (text) => text.replaceAll("\uFE0E", "");

for (const [meld, sentence] of [
  ["8H 9H", "8♥ 9♥: needs 7♥ or 10♥."],
  ["4H 5H 8H", "4♥ 5♥ 8♥: needs 6♥ and 7♥."],
  ["QS KS", "Q♠ K♠: needs J♠ or A♠."],
  ["KS", "K♠: needs 2 more cards."],
  ["KS X", "K♠ joker: needs one more card."],
  ["4H 9S", "4♥ 9♠: not a set or run."],
  ["7H 7S 7H.2", "7♠ 7♥ 7♥: a suit twice."],
  ["KD AD 2D", "K♦ A♦ 2♦: an ace never goes in the middle of a run."],
  ["4H 5H 6H", ""],
]) {
  test(`the fault of ${meld} is worded`, () => {
    assert.equal(plain(describeFault(cards(meld))), sentence);
  });
}

test("the ace's rule is named as this table has it", () => {
  assert.match(describeFault(cards("QD KD AD"), { ace: "low" }), /only below the 2/);
  assert.match(describeFault(cards("AD 2D 3D"), { ace: "high" }), /only above the king/);
});

test("a meld is spoken in brief, and a joker with what it stands for", () => {
  const jokers = new Map([["X.1", { state: "stands", faces: ["3C", "6C"] }]]);
  assert.equal(meldName(cards("4H 5H 6H 7H"), {}, jokers), "Run: four to seven of hearts");
  assert.match(meldName(cards("4C 5C X"), {}, jokers), /joker, as three of clubs or six of clubs$/);
});

test("every short name can be spoken in full, for cards and for tiles", (t) => {
  t.after(() => useWording(null));
  for (const wording of [null, "tiles"]) {
    useWording(wording);
    for (const face of FACES) assert.equal(spoken(shortNames([face])), cardName(face));
  }
  assert.equal(spoken(`Lay ${shortNames(["AH", "QC"])}.`), "Lay red 1, blue 12.");
  assert.equal(plain(describeFault(cards("JS QS"))), "11■ 12■: needs 10■ or 13■.");
});

test("among tiles, no English string of the table speaks of cards", async () => {
  for (const bundle of ["board", "game"]) {
    const path = new URL(`../../../frontend/locales/en/${bundle}.json`, import.meta.url);
    const strings = JSON.parse(await readFile(path));
    for (const [key, text] of Object.entries(strings)) {
      const forTiles = strings[key.replace(/(\.one|\.other)?$/, "@tiles$1")] ?? text;
      const words = forTiles.replace(/\{\w+\}/g, "");
      if (key.startsWith("card.rank.")) continue;
      assert.doesNotMatch(words, /\b(cards?|suits?|stock|hand|ace|king|set:)\b/i, key);
    }
  }
});
