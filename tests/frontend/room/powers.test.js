import assert from "node:assert/strict";
import { test } from "node:test";
import { awaited, mayEndDeserted, powersOver } from "../../../frontend/js/room/powers.js";

const NOW = 1000;
const GONE = { connected: false, away_since: 0 };
const DAYS = { rules: { correspondence: true } };

/** A match whose owner hosts from seat 0, seen from there unless `you` says otherwise. */
function table(players, changes = {}) {
  return {
    phase: "playing",
    you: 0,
    host: 0,
    owner: 0,
    turn: 1,
    stalled_at: null,
    waits: { mind: 60, resign: 120 },
    rules: {},
    players: players.map((own, id) => ({ id, seat: id, connected: true, met: [], ...own })),
    ...changes,
  };
}

const over = (state, seat, now = NOW) => powersOver(state, state.players[seat], now);
const onAbsence = (state, seat, now) =>
  over(state, seat, now).filter((power) => ["mind", "resign", "new_link"].includes(power));

test("a live seat can be minded after one wait and resigned after the other", () => {
  const state = table([{}, GONE]);
  assert.deepEqual(onAbsence(state, 1, 59), []);
  assert.deepEqual(onAbsence(state, 1, 60), ["mind", "new_link"]);
  assert.deepEqual(onAbsence(state, 1, 120), ["mind", "resign", "new_link"]);
});

test("over days absence allows nothing, and only a stalled mover can be minded or resigned", () => {
  assert.deepEqual(onAbsence(table([{}, GONE], DAYS), 1), []);
  const stalled = table([{}, {}, GONE], { ...DAYS, stalled_at: NOW });
  assert.deepEqual(onAbsence(stalled, 1, NOW - 1), []);
  assert.deepEqual(onAbsence(stalled, 1), ["mind", "resign"]);
  assert.deepEqual(onAbsence(stalled, 2), []);
});

test("a stranger who stands in has no power over those who were there first", () => {
  const standing = { you: 2, host: 2, stand_in: true };
  const stranger = table([GONE, GONE, { sitting_out: true }], standing);
  assert.deepEqual([over(stranger, 0), over(stranger, 1)], [["assist"], ["assist"]]);
  assert.equal(mayEndDeserted(stranger), false);

  const friend = table([GONE, GONE, { sitting_out: true, met: [0, 1] }], standing);
  assert.deepEqual(over(friend, 1), ["mind", "resign", "assist", "new_link", "put_out"]);
  assert.ok(!over(friend, 0).includes("put_out"));
  assert.equal(mayEndDeserted(friend), true);
});

test("over days a stand-in removes bots but no person", () => {
  const lobby = { ...DAYS, phase: "lobby", you: 1, host: 1, stand_in: true };
  const state = table([GONE, {}, GONE, { bot: "easy" }], lobby);
  assert.deepEqual([over(state, 2), over(state, 3)], [["assist"], ["remove"]]);
});

test("one who is out can end a match only when no person is left to play it", () => {
  const out = { excluded: true };
  assert.equal(mayEndDeserted(table([out, {}, GONE])), false);
  assert.equal(mayEndDeserted(table([out, GONE, GONE])), true);
  assert.equal(mayEndDeserted(table([out, GONE, GONE], DAYS)), false);
  assert.equal(mayEndDeserted(table([out, { bot: "easy" }, { bot: "easy" }], DAYS)), true);
});

test("a deal waits for those in play, a rematch for those who played or else for newcomers", () => {
  const ids = (players, phase) => awaited(table(players, { phase })).map(({ id }) => id);
  const players = [{ ready: true }, {}, { excluded: true }, { sitting_out: true }, GONE];
  assert.deepEqual(ids(players, "between_deals"), [1]);
  assert.deepEqual(ids(players, "over"), [1, 2]);
  assert.deepEqual(ids([GONE, GONE, { sitting_out: true }], "over"), [2]);
});
