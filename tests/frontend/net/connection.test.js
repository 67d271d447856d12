import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Connection } from "../../../frontend/js/net/connection.js";

let sockets;
let statuses;

class FakeSocket {
  sent = [];
  constructor() {
    sockets.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.closed = true;
  }
  hear(frame) {
    this.onmessage({ data: JSON.stringify(frame) });
  }
  greet() {
    this.onopen();
    this.hear({ type: "state" });
  }
}

function connected() {
  const listener = { frame() {}, status: (status) => statuses.push(status) };
  const connection = new Connection("ws://table/ws/room", "secret", listener);
  sockets[0].greet();
  return connection;
}

/** Drops the latest socket, and says how long the next took to come. */
function drop(code = 1006) {
  const count = sockets.length;
  sockets.at(-1).onclose({ code });
  let waited = 0;
  for (; sockets.length === count && waited < 60_000; waited += 10) mock.timers.tick(10);
  return waited;
}

beforeEach(() => {
  sockets = [];
  statuses = [];
  globalThis.WebSocket = FakeSocket;
  mock.timers.enable({ apis: ["setTimeout"] });
});

afterEach(() => {
  mock.timers.reset();
  mock.restoreAll();
});

test("an unanswered command is sent again with the same id, and an answered one is not", async () => {
  const connection = connected();
  const answered = connection.send({ type: "pause" });
  const lost = connection.send({ type: "resume" });
  const [hello, pause, resume] = sockets[0].sent;
  sockets[0].hear({ type: "ok", id: pause.id });
  await answered;
  drop();
  sockets[1].greet();
  assert.deepEqual(sockets[1].sent, [hello, resume]);
  sockets[1].hear({ type: "error", id: resume.id, code: "forbidden", data: {} });
  await assert.rejects(lost, { code: "forbidden" });
});

test("a command given while the line is down waits for it, but a draft does not", async () => {
  const connection = connected();
  const draft = { type: "draft", move: 0, table: [] };
  const onTheWire = connection.send(draft, { resend: false });
  drop();
  await assert.rejects(onTheWire, { code: "offline" });
  await assert.rejects(connection.send(draft, { resend: false }), { code: "offline" });
  connection.send({ type: "draw", move: 0 });
  sockets[1].greet();
  assert.deepEqual(
    sockets[1].sent.map(({ type }) => type),
    ["hello", "draw"],
  );
});

test("only a command that never left can be withdrawn, and it is then not sent", async () => {
  const connection = connected();
  connection.send({ type: "pause" });
  drop();
  const resigning = connection.send({ type: "resign" });
  const [pause, resign] = connection.pending;
  assert.deepEqual([pause.command, pause.withdraw], [{ type: "pause" }, null]);
  resign.withdraw();
  await assert.rejects(resigning, { code: "offline" });
  sockets[1].greet();
  assert.deepEqual(
    sockets[1].sent.map(({ type }) => type),
    ["hello", "pause"],
  );
});

test("a room that waits for a newer server is asked ever more slowly", () => {
  mock.method(Math, "random", () => 1);
  connected();
  assert.equal(Array.from({ length: 9 }, () => drop(4426)).at(-1), 30_000);
  assert.equal(statuses.at(-1), "newer");
});

test("an idle line is never silent for half a minute", () => {
  connected();
  let silence = 0;
  for (let second = 0; second < 300; second += 1) {
    const count = sockets[0].sent.length;
    mock.timers.tick(1000);
    silence = sockets[0].sent.length > count ? 0 : silence + 1;
    if (silence === 0) sockets[0].hear({ type: "ok", id: sockets[0].sent.at(-1).id });
    assert.ok(silence < 30);
  }
  assert.equal(sockets.length, 1);
});

test("a line that stops answering is given up and replaced", () => {
  connected();
  for (let second = 0; second < 32; second += 1) mock.timers.tick(1000);
  assert.ok(sockets[0].closed);
  assert.deepEqual(statuses, ["lost"]);
  assert.equal(sockets.length, 2);
});

test("retries slow down to a limit, vary by chance, and start afresh after a success", () => {
  const random = mock.method(Math, "random", () => 1);
  connected();
  assert.deepEqual([drop(), drop(), drop(), drop(), drop()], [400, 800, 1600, 3200, 5000]);
  random.mock.mockImplementation(() => 0);
  assert.equal(drop(), 2500);
  sockets.at(-1).greet();
  assert.equal(drop(), 200);
});

test("waking the page tries again at once", () => {
  const connection = connected();
  sockets[0].onclose({ code: 1006 });
  connection.probe();
  connection.probe();
  mock.timers.tick(5000);
  assert.equal(sockets.length, 2);
});

for (const [code, status] of [
  [4404, "no_room"],
  [4401, "no_seat"],
  [4409, "damaged"],
]) {
  test(`close code ${code} is final`, async () => {
    const waiting = connected().send({ type: "start" });
    drop(code);
    assert.equal(sockets.length, 1);
    assert.deepEqual(statuses, [status]);
    await assert.rejects(waiting, { code: "offline" });
  });
}

test("patches reach the page as whole states, whatever it did to the last", () => {
  const seen = [];
  new Connection("ws://table/ws/room", null, { frame: (state) => seen.push(state), status() {} });
  sockets[0].onopen();
  assert.equal(sockets[0].sent[0].patches, true);
  sockets[0].hear({ type: "state", move: 1, hand: ["2C.1", "AH.1"] });
  seen[0].hand.reverse();
  sockets[0].hear({ type: "patch", n: 1, changes: { move: 2, hand: [0, ["X.1"]] } });
  assert.deepEqual(seen[1], { type: "state", move: 2, hand: ["2C.1", "AH.1", "X.1"] });
});

for (const [name, patch] of Object.entries({
  "out of order": { n: 2, changes: {} },
  "that does not fit": { n: 1, changes: { players: { 0: { cards: 3 } } } },
})) {
  test(`after a patch ${name}, it asks for a whole state on a new socket`, () => {
    connected();
    sockets[0].hear({ type: "patch", ...patch });
    mock.timers.tick(1000);
    assert.deepEqual([sockets[0].closed, sockets.length, statuses], [true, 2, ["lost"]]);
  });
}
