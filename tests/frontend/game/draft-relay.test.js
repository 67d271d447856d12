import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTick } from "node:timers/promises";
import { rememberInTab } from "../../../frontend/js/base/storage.js";
import { DraftRelay } from "../../../frontend/js/game/draft-relay.js";
import { Refusal } from "../../../frontend/js/net/api.js";

const [OLD, NEW] = [[["2C.1"]], [["2C.1"], ["3C.1"]]];

function relayIn(room) {
  const wire = [];
  const session = {
    room,
    time: 100,
    state: { move: 4, you: 1, turn: 1, draft: null, draft_at: null },
    now: () => session.time,
    send: ({ table, at }) =>
      new Promise((resolve, reject) => wire.push({ table, at, resolve, reject })),
  };
  const relay = new DraftRelay(session);
  const hear = (draft, at, resend = true) => {
    Object.assign(session.state, { draft, draft_at: at });
    relay.compare(resend);
  };
  return { relay, session, wire, hear };
}

test("a slow line skips to the latest draft, and an echo changes nothing", async () => {
  const { relay, wire, hear } = relayIn("slow");
  for (const card of ["2C.1", "3C.1", "4C.1"]) relay.made([[card]]);
  hear(wire[0].table, 500, false);
  wire[0].resolve();
  await nextTick();
  assert.deepEqual(
    wire.map(({ table }) => table),
    [[["2C.1"]], [["4C.1"]]],
  );
  assert.equal(relay.adopted, 0);
});

test("a laptop that wakes takes the phone's newer draft, and sends nothing", async () => {
  const { relay, wire, hear } = relayIn("wakes");
  relay.made(OLD);
  wire[0].reject(new Refusal("offline"));
  await nextTick();
  hear(NEW, 160);
  assert.deepEqual([relay.table, relay.adopted, wire.length], [NEW, 1, 1]);
});

test("a gesture made offline replaces the server's older draft, under its own time", async () => {
  const { relay, session, wire, hear } = relayIn("offline");
  relay.made(NEW);
  wire[0].reject(new Refusal("offline"));
  await nextTick();
  session.time = 900;
  hear(OLD, 50);
  assert.deepEqual([wire[1].table, wire[1].at, relay.adopted], [NEW, 100, 0]);
});

test("a draft that this tab only saw is sent again when the server has lost it", () => {
  const { wire, hear } = relayIn("restart");
  hear(OLD, 50);
  assert.equal(wire.length, 0);
  hear(null, null);
  assert.deepEqual([wire[0].table, wire[0].at], [OLD, 50]);
});

test("a gesture is later than the draft that it changed, even by a slow clock", () => {
  const { relay, wire, hear } = relayIn("clock");
  hear(OLD, 150);
  relay.made(NEW);
  assert.ok(wire[0].at > 150);
});

test("the draft that the first release kept in a tab is sent", () => {
  rememberInTab("draft.upgraded", { move: 4, seat: 1, table: OLD });
  const { relay, wire, hear } = relayIn("upgraded");
  hear(null, null);
  assert.deepEqual([relay.table, wire[0].table], [OLD, OLD]);
});

test("a draft that the server was too busy for is sent again", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { relay, wire } = relayIn("busy");
  relay.made(OLD);
  wire[0].reject(new Refusal("rate_limited"));
  await nextTick();
  context.mock.timers.tick(1000);
  await nextTick();
  assert.deepEqual(wire[1].table, [["2C.1"]]);
});

test("a draft is kept for its own turn and seat only", () => {
  const { relay, session } = relayIn("kept");
  relay.made(OLD);
  assert.deepEqual(new DraftRelay(session).table, OLD);
  for (const state of [
    { move: 5, you: 1, turn: 1 },
    { move: 4, you: 0, turn: 0 },
    { move: 4, you: 1, turn: null },
  ]) {
    session.state = state;
    assert.equal(relay.table, null);
  }
});
