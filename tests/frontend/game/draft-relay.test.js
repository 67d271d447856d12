import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTick } from "node:timers/promises";
import { DraftRelay } from "../../../frontend/js/game/draft-relay.js";
import { Refusal } from "../../../frontend/js/net/api.js";

function relayIn(room) {
  const wire = [];
  const session = {
    room,
    state: { move: 4, you: 1, turn: 1 },
    send: ({ table }) => new Promise((resolve, reject) => wire.push({ table, resolve, reject })),
  };
  return { relay: new DraftRelay(session), session, wire };
}

test("a slow line skips to the latest draft", async () => {
  const { relay, wire } = relayIn("slow");
  for (const card of ["2C.1", "3C.1", "4C.1"]) {
    relay.keep([[card]]);
    relay.send();
  }
  wire[0].resolve();
  await nextTick();
  wire[1].resolve();
  await nextTick();
  assert.deepEqual(
    wire.map(({ table }) => table),
    [[["2C.1"]], [["4C.1"]]],
  );
  assert.ok(relay.isOurs([["2C.1"]]));
  assert.ok(!relay.isOurs([["9H.1"]]));
});

test("a draft that the server was too busy for is sent again", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { relay, wire } = relayIn("busy");
  relay.keep([["2C.1"]]);
  relay.send();
  wire[0].reject(new Refusal("rate_limited"));
  await nextTick();
  context.mock.timers.tick(1000);
  await nextTick();
  assert.deepEqual(wire[1].table, [["2C.1"]]);
});

test("a draft is kept for its own turn and seat only", () => {
  const { relay, session } = relayIn("kept");
  relay.keep([["2C.1"]]);
  assert.deepEqual(new DraftRelay(session).kept(), [["2C.1"]]);
  for (const state of [
    { move: 5, you: 1, turn: 1 },
    { move: 4, you: 0, turn: 0 },
    { move: 4, you: 1, turn: null },
  ]) {
    session.state = state;
    assert.equal(relay.kept(), null);
  }
});
