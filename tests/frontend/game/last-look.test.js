import assert from "node:assert/strict";
import { test } from "node:test";
import { missedSince, noteLook } from "../../../frontend/js/game/last-look.js";

const history = [
  { kind: "drew", seat: 0, at: 1000 },
  { kind: "played", seat: 1, at: 2000 },
  { kind: "drew", seat: 0, at: 2000, automatic: true },
  { kind: "played", seat: 1, at: 3000 },
];
const live = { history, you: 0, turn: 0, deadline: null, rules: {}, now: 4000 };
const overDays = { ...live, deadline: 9000, rules: { correspondence: true } };

test("a new device plays back from my last turn by hand, and only once", () => {
  assert.equal(missedSince("new", overDays), 1000);
  noteLook("new", overDays);
  assert.equal(missedSince("new", overDays), null);
});

test("this device's last look counts when it is the later", () => {
  noteLook("seen", { now: 2500 });
  assert.equal(missedSince("seen", overDays), 2500);
  assert.equal(missedSince("seen", { ...overDays, you: null }), null);
});

test("a live game plays back only a long absence, and never on my own clock", () => {
  assert.equal(missedSince("live", live), null);
  noteLook("live", { now: 2950 });
  assert.equal(missedSince("live", live), 2950);
  assert.equal(missedSince("live", { ...live, now: 3010 }), null);
  assert.equal(missedSince("live", { ...live, deadline: 4030 }), null);
});
