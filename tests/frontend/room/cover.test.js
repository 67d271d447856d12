import "../me/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { Cover } from "../../../frontend/js/room/sharing/cover.js";

document.addEventListener ??= () => {};

/** Seat 0 looks at its hand while it is `turn`'s move. */
function looking(context, turn) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const state = {
    phase: "playing",
    match: 1,
    deal: 1,
    move: 4,
    you: 0,
    turn,
    hand: ["2C.1", "3C.1"],
  };
  const seat = { state };
  const session = { seats: [seat], shared: true, state, seatOf: () => seat, show() {} };
  const cover = new Cover(session);
  cover.lift(0);
  return {
    becomes(change) {
      seat.state = { ...seat.state, ...change };
      cover.follow();
    },
    isOpenAfter(ms) {
      context.mock.timers.tick(ms);
      return cover.lifted === seat;
    },
  };
}

test("a drawn card is seen for a while, however fast the next turns go", (context) => {
  const hand = looking(context, 0);
  assert.ok(hand.isOpenAfter(60_000));
  hand.becomes({ move: 5, turn: 1, hand: ["2C.1", "3C.1", "9D.1"] });
  assert.ok(hand.isOpenAfter(2000));
  hand.becomes({ move: 6, turn: 0 });
  assert.ok(!hand.isOpenAfter(1000));
});

test("after a play the cover returns sooner", (context) => {
  const hand = looking(context, 0);
  hand.becomes({ move: 5, turn: 1, hand: ["2C.1"] });
  assert.ok(!hand.isOpenAfter(1000));
});

test("a look out of turn ends with that turn", (context) => {
  const hand = looking(context, 1);
  hand.becomes({ move: 5, turn: 2 });
  assert.ok(!hand.isOpenAfter(3000));
});

test("a look goes on when the turn comes to the one who is looking", (context) => {
  const hand = looking(context, 1);
  hand.becomes({ move: 5, turn: 2 });
  hand.becomes({ move: 6, turn: 0 });
  assert.ok(hand.isOpenAfter(60_000));
});

for (const change of [{ phase: "between_deals" }, { deal: 2 }, { match: 2 }]) {
  test(`no hand stays open into ${JSON.stringify(change)}`, (context) => {
    const hand = looking(context, 0);
    hand.becomes(change);
    assert.ok(!hand.isOpenAfter(0));
  });
}
