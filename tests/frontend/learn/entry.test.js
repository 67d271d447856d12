import assert from "node:assert/strict";
import test from "node:test";
import {
  readPosition,
  surplusOf,
  writePosition,
} from "../../../frontend/js/learn/exercise/position.js";
import { Entry } from "../../../frontend/js/learn/solver/entry.js";
import { RANKS, SUITS } from "../../../frontend/js/model/cards.js";
import { isMeld } from "../../../frontend/js/model/melds.js";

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

test("a card that a later meld needs is given back to it", () => {
  for (const melds of [
    "4H 5H 6H, 7H 7S 7D, 9C 10C JC",
    "7S 7H 7D, 7C 8C 9C 10C",
    "4H 5H 6H, X 9C 10C JC",
    "4H 5H 6H, X X 9C",
    "X 5H 6H, 2S 2D 2C",
    "4H 5H 6H 7H, 7S 7D 7H, 9C 10C JC",
    "7H 4H 6H 5H, KS KD KC",
  ]) {
    const entry = tapped(melds.replaceAll(",", ""));
    assert.equal(entry.position.table.map((meld) => meld.join(" ")).join(", "), melds);
  }
});

test("a card that fits either meld is pointed out, and one press moves it", () => {
  const entry = tapped("7S 7H 7D 7C 8C 9C 10C KS KD KC");
  assert.deepEqual([entry.doubtAfter(0).face, entry.doubtAfter(1)], ["7C", null]);
  entry.shift(0);
  assert.equal(textOf(tapped("2D", entry)), "7S7H7D7C-8C9C10C-KSKDKC-2D/0");
});

/** Sets and runs that two decks and four jokers can supply. */
function randomTable(random) {
  const pick = (count) => Math.floor(random() * count);
  const table = [];
  for (let tries = 0; tries < 40; tries++) {
    const [rank, suit, size] = [pick(8), pick(4), 3 + pick(2)];
    const isRun = pick(2);
    const meld = Array.from({ length: size }, (_, at) =>
      isRun ? RANKS[rank + at] + SUITS[suit] : RANKS[rank] + SUITS[(suit + at) % 4],
    );
    if (!pick(8)) meld[pick(size)] = "X";
    const rules = { ace: "both", decks: 2, jokers: 4 };
    if (!surplusOf({ table: [...table, meld], hand: [], rules }).length) table.push(meld);
  }
  return table;
}

test("any table goes in as melds, and exactly as tapped with the key between them", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  for (let round = 0; round < 60; round++) {
    const table = randomTable(random);
    const guessed = tapped(table.flat().join(" ")).position;
    assert.deepEqual(guessed.table.flat(), table.flat());
    assert.ok(guessed.table.every((meld) => isMeld(meld)));

    const parted = new Entry(readPosition("0/0"));
    for (const meld of table) tapped(meld.join(" "), parted).aim(parted.blank);
    assert.deepEqual(parted.position.table, table);
  }
});

test("no more copies go in than the decks hold, and jokers join the decks as they are tapped", () => {
  const entry = new Entry(readPosition("0/0"));
  entry.aim(entry.hand);
  assert.equal(textOf(tapped("4H 4H 4H X", entry)), "0/4H4HX/both-2-2");
  assert.equal(textOf(tapped("X X X X", entry)), "0/4H4HXXXX/both-2-4");
});

test("erasing goes back through the cards, also of an entry that was left and opened again", () => {
  for (const entry of [tapped("4H 5H 6H KC"), new Entry(readPosition("4H5H6H-KC/0"))]) {
    entry.erase();
    assert.equal(textOf(entry), "4H5H6H/0");
    entry.erase();
    assert.equal(textOf(tapped("3H 9S", entry)), "4H5H3H-9S/0");
  }
});

test("one wrong card spoils its own meld alone, wherever it is tapped, and one press removes it", () => {
  const melds = ["4H 5H 6H", "9S 9D 9C", "JC QC KC", "2S 2H 2D"];
  const faces = melds.join(" ").split(" ");
  for (let at = 0; at <= 6; at++) {
    const entry = tapped([...faces.slice(0, at), "7D", ...faces.slice(at)].join(" "));
    assert.equal(entry.melds.filter((meld) => meld.length && !isMeld(meld)).length, 1);
    entry.remove(
      entry.melds.find((meld) => meld.includes("7D")),
      "7D",
    );
    assert.equal(textOf(tapped("8H", entry)), "4H5H6H-9S9D9C-JCQCKC-2S2H2D-8H/0");
  }
});

test("a card tapped in place of another is exchanged, and later melds are not heaped on it", () => {
  const entry = tapped("4H 5H KD 9S 9D 9C");
  entry.remove(entry.melds[0], "KD");
  assert.equal(textOf(tapped("6H JC QC KC", entry)), "4H5H6H-9S9D9C-JCQCKC/0");
  entry.aim(entry.melds[0]);
  assert.equal(textOf(tapped("KD 2S 2H 2D", entry)), "4H5H6HKD-9S9D9C-JCQCKC-2S2H2D/0");
});
