import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";
import { loadStrings } from "../../../frontend/js/base/i18n.js";
import { describeFault, describeStep } from "../../../frontend/js/board/words.js";
import { cards, table } from "../model/position.js";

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
  ["4H 5H 6H", ""],
]) {
  test(`the fault of ${meld} is worded`, () => {
    assert.equal(plain(describeFault(cards(meld))), sentence);
  });
}

for (const [before, after, sentence] of [
  ["", "4H 5H 6H", "Lay 4♥ 5♥ 6♥."],
  ["4H 5H 6H", "4H 5H 6H 7H", "Add 7♥ to 4♥ 5♥ 6♥."],
  ["4H 5H 6H 7H", "4H 5H 6H", "Take back 7♥."],
  ["4H 5H 6H 7H", "4H 5H 6H, 7H 7S 7D", "Take 7♥ to make 7♠ 7♥ 7♦."],
  ["7S 7D 7C 7H", "7S 7D 7C, 7H 8H 9H", "Take 7♥ to make 7♥ 8♥ 9♥."],
  ["4H 5H 6H 7H, 7S 7D 7C", "4H 5H 6H, 7S 7D 7C 7H", "Move 7♥ to 7♠ 7♣ 7♦."],
  ["8H 9H, 8S 9S", "8H 8S, 9H, 9S", "Put 8♠ 8♥ together on free cloth."],
  ["4H 5H 6H 7H", "4H 5H, 6H 7H", "Split 4♥ 5♥ 6♥ 7♥ into 4♥ 5♥ and 6♥ 7♥."],
  [
    "4H 5H 6H 7H 8H",
    "4H 5H 6H, 6H.2 7H 8H",
    "Put 6♥ into 4♥ 5♥ 6♥ 7♥ 8♥, making 4♥ 5♥ 6♥ and 6♥ 7♥ 8♥.",
  ],
  ["8H 9H, 8S 9S", "8H 8S, 9H 9S", "Regroup the cards as 8♠ 8♥ and 9♠ 9♥."],
  ["4H 5H 6H, 7S 8S 9S", "4H, 5H 6H, 7S, 8S 9S", "Regroup the cards as 4♥, 5♥ 6♥, 7♠, and 8♠ 9♠."],
]) {
  test(`a step is worded: ${sentence}`, () => {
    assert.equal(plain(describeStep(table(before), table(after))), sentence);
  });
}
