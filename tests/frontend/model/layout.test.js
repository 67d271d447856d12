import assert from "node:assert/strict";
import test from "node:test";
import { FACES, meldKey } from "../../../frontend/js/model/cards.js";
import { Layout } from "../../../frontend/js/model/layout.js";
import { move } from "../../../frontend/js/model/moves.js";
import { fanFor } from "../../../frontend/js/model/sizes.js";
import { cards, dice, table } from "./position.js";

const PHONE = { width: 374, height: 480, large: false, spare: 4 };
const LAPTOP = { width: 1326, height: 450, large: false, spare: 4 };
const DECK = [1, 2].flatMap((copy) => FACES.map((face) => `${face}.${copy}`));

function laidOut(melds, felt) {
  const layout = new Layout();
  layout.fit(felt, melds);
  return layout;
}

const threes = (count) => Array.from({ length: count }, (_, n) => DECK.slice(3 * n, 3 * n + 3));
const spotOf = (layout, card) => layout.melds.find((meld) => meld.cards.includes(card));

test("27 melds fit a phone and a laptop, with room for another", () => {
  for (const felt of [PHONE, LAPTOP]) assert.ok(laidOut(threes(27), felt).height <= felt.height);
});

test("adding a card to any meld moves no other", () => {
  for (const felt of [PHONE, LAPTOP]) {
    for (const melds of [threes(4), threes(14), threes(felt === PHONE ? 17 : 27)]) {
      for (const grown of melds) {
        const layout = laidOut(melds, felt);
        const others = () => layout.melds.filter((meld) => !meld.cards.includes(grown[0]));
        const [before, { row }] = [structuredClone(others()), spotOf(layout, grown[0])];
        layout.update(melds.map((meld) => (meld === grown ? [...meld, "X.1"] : meld)));
        assert.deepEqual(others(), before);
        assert.equal(spotOf(layout, grown[0]).row, row);
      }
    }
  }
});

test("on a full phone a growing meld nudges its own row, by no more than a card", () => {
  const melds = threes(27);
  for (const grown of melds) {
    const layout = laidOut(melds, PHONE);
    const before = melds.map((meld) => spotOf(layout, meld[0]));
    const { row } = spotOf(layout, grown[0]);
    layout.update(melds.map((meld) => (meld === grown ? [...meld, "X.1"] : meld)));
    for (const old of before) {
      const now = spotOf(layout, old.cards[0]);
      assert.equal(now.row, old.row);
      assert.ok(Math.abs(now.x - old.x) <= (old.row === row ? layout.size.card : 0));
    }
  }
});

test("a new turn parts melds that have come close, and moves no other", () => {
  const melds = threes(3);
  const layout = laidOut([melds[0]], LAPTOP);
  const [first] = layout.melds;
  layout.update(melds.slice(0, 2), { cards: melds[1], x: first.x + first.width, y: 0 });
  layout.update(melds, { cards: melds[2], x: 100, y: 2 * layout.size.row });
  const far = { ...layout.melds[2] };
  layout.fit(LAPTOP);
  assert.equal(layout.melds[1].x, first.x + first.width + layout.size.gap);
  assert.deepEqual(layout.melds[2], far);
});

test("a meld lands where it is dropped, and undoing a join puts it back there", () => {
  const melds = table("3H 4H 5H, 6H 7H 8H");
  const layout = laidOut([melds[0]], LAPTOP);
  layout.update(melds, { cards: melds[1], x: 900, y: 2.5 * layout.size.row });
  const landed = spotOf(layout, "6H.1");
  assert.equal(landed.row, 2);
  assert.ok(Math.abs(landed.x + landed.width / 2 - 900) <= 1);
  layout.update([cards("3H 4H 5H 6H 7H 8H")]);
  layout.update(melds);
  assert.deepEqual(spotOf(layout, "6H.1"), landed);
});

test("through random gestures no meld overlaps another, leaves the felt or gets too narrow", () => {
  const roll = dice(11);
  for (const felt of [PHONE, LAPTOP, { ...PHONE, width: 344, height: 280 }]) {
    let melds = threes(20);
    const layout = laidOut(melds, felt);
    for (let gesture = 0; gesture < 400; gesture++) {
      const held = DECK.slice(roll(100)).slice(0, 1 + roll(4));
      const targets = [
        { to: "meld", meld: melds[roll(melds.length)] },
        { to: "felt" },
        { to: "park" },
      ];
      melds = move(melds, held, targets[roll(5) % 4] ?? targets[0], {});
      layout.update(
        melds,
        roll(3) ? { cards: held, x: roll(felt.width), y: roll(900) } : undefined,
      );
      if (!roll(40)) layout.fit(felt);
      assert.deepEqual(
        layout.melds.map((meld) => meldKey(meld.cards)).sort(),
        melds.map(meldKey).sort(),
      );
      layout.melds.forEach(({ row, x, width, cards: shown }, index) => {
        const next = layout.melds[index + 1];
        assert.ok(row >= 0 && x >= 0 && x + width <= felt.width);
        assert.ok(width >= shown.length * 24);
        assert.ok(next?.row !== row || next.x > x + width);
      });
    }
  }
});

test("a hand of any size shows 24 px of each card and fits its width", () => {
  for (let count = 1; count <= 140; count++) {
    const { step, perRow, card, rowStep } = fanFor(count, {
      width: 344,
      height: 540,
      large: false,
    });
    assert.ok(step >= 24 && rowStep >= 24 && (perRow - 1) * step + card <= 344, `${count} cards`);
  }
});

test("any 80 cards fit a phone, and lie in the same order on every screen", () => {
  const roll = dice(5);
  for (let round = 0; round < 200; round++) {
    const melds = [];
    for (let used = 0; used < 78; used += melds.at(-1).length) {
      const length = Math.min(80 - used, 3 + (roll(3) ? roll(2) : roll(7)));
      melds.push(DECK.slice(used, used + length));
    }
    const tallPhone = { ...PHONE, height: 540 };
    for (const felt of [tallPhone, LAPTOP]) {
      const layout = laidOut(melds, felt);
      assert.ok(layout.follows(melds));
      assert.ok(layout.height <= felt.height, `round ${round}`);
    }
  }
});

test("on a phone, cards grow while the cloth is free", () => {
  const [few, some, many] = [3, 10, 27].map((count) => laidOut(threes(count), PHONE).size.card);
  assert.ok(few >= 60 && few > some && some > many, `${few} ${some} ${many}`);
});

test("a table that was fitted is not cramped, so no gesture fits it again", () => {
  const roll = dice(9);
  for (let round = 0; round < 300; round++) {
    const felt = { ...LAPTOP, width: 340 + roll(900), height: 250 + roll(400), spare: 1 + roll(2) };
    const melds = threes(3 + roll(20)).map((meld, n) => (roll(3) ? meld : [...meld, `X.${n}`]));
    assert.ok(!laidOut(melds, felt).isCramped, `round ${round}`);
  }
});

test("with Large, cards and tiles show 48 px until the table would take over eight rows", () => {
  const melds = (count) => Array.from({ length: count }, (_, n) => [`a${n}`, `b${n}`, `c${n}`]);
  for (const tiles of [false, true]) {
    const steps = [4, 15, 16].map((count) => {
      const layout = new Layout();
      layout.fit({ width: 344, height: 200, large: true, tiles, spare: 2 }, melds(count));
      return layout.size.step;
    });
    assert.deepEqual(steps, [48, 48, 32]);
  }
});
