import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { heldSeats, holdSeat, tokenFor } from "../../../frontend/js/base/seats.js";
import { remember, rememberInTab } from "../../../frontend/js/base/storage.js";
import { devicePath, keysInLink, tableInText } from "../../../frontend/js/me/addresses.js";
import { forgetTable, myTables, nextWaitingTable } from "../../../frontend/js/me/my-tables.js";
import { keepSeat, recoverSeat } from "../../../frontend/js/me/seat-cookie.js";
import { server } from "./browser.js";

function seated(room, token, { seat = 0, bot = null, ...facts } = {}) {
  const players = [
    { id: 0, name: "Ada", bot: null },
    { id: 1, name: "Bruno", bot },
  ];
  const table = { phase: "playing", turn: 1, deadline: null, updated: 1, players, ...facts };
  server.rooms[`${room}.${token}`] = { status: "seated", seat, table };
}

function held(room, facts) {
  seated(room, "key", facts);
  holdSeat(room, "key");
}

const listed = async () => (await myTables()).map(({ room }) => room);

beforeEach(() => {
  Object.assign(server, { rooms: {}, cookie: {}, down: false });
  remember("seats", null);
  rememberInTab("seat.a", null);
});

test("people who wait come first, the nearest deadline on top, and the computer last", async () => {
  held("computer", { turn: 0, bot: "easy", updated: 99 });
  held("old", { updated: 2 });
  held("paused", { turn: 0, paused: true, updated: 3 });
  held("unhurried", { turn: 0 });
  held("later", { turn: 0, deadline: 500 });
  held("soon", { turn: 0, deadline: 100 });
  assert.deepEqual(await listed(), ["soon", "later", "unhurried", "paused", "old", "computer"]);
  assert.equal((await nextWaitingTable("soon")).room, "later");
});

test("a game against the computer is never the next table that waits", async () => {
  held("computer", { turn: 0, bot: "easy" });
  assert.equal(await nextWaitingTable("a"), undefined);
});

for (const status of ["no_room", "damaged", "claimed"]) {
  test(`a table that is ${status} is hidden, and its key kept`, async () => {
    holdSeat("a", "key");
    server.rooms["a.key"] = { status };
    assert.deepEqual(await listed(), []);
    seated("a", "key");
    assert.deepEqual(await listed(), ["a"]);
  });
}

test("a seat that was removed is forgotten, and the cookie's newer one takes its place", async () => {
  holdSeat("a", "old");
  holdSeat("b", "old");
  seated("a", "new");
  server.cookie.a = "new";
  assert.deepEqual(await listed(), ["a"]);
  assert.deepEqual([tokenFor("a"), tokenFor("b")], ["new", null]);
});

test("a server that is down costs no key", async () => {
  held("a");
  server.down = true;
  await assert.rejects(myTables(), { code: "unavailable" });
  assert.equal(await nextWaitingTable("b"), undefined);
  assert.equal(await keepSeat("a", "other", 1), false);
  assert.equal(heldSeats().a.token, "key");
});

test("cleared storage is filled from the cookie, unless the table was forgotten", async () => {
  held("a");
  held("b");
  await myTables();
  await forgetTable({ room: "b", token: "key" });
  remember("seats", null);
  assert.equal(await recoverSeat("a"), "key");
  assert.deepEqual(await listed(), ["a"]);
  assert.equal(heldSeats().a.player, 0);
});

test("a dead key in the cookie is not offered again", async () => {
  server.cookie.a = "dead";
  assert.equal(await recoverSeat("a"), null);
});

test("a hundred games against the computer are all listed, after the family's table", async () => {
  held("family");
  for (let n = 0; n < 100; n++) held(`solo${n}`, { bot: "easy", updated: 2 + n });
  remember("seats", { ...heldSeats(), garbled: null });
  await myTables();
  server.cookie = {};
  const rooms = await listed();
  assert.deepEqual([rooms.length, rooms[0], server.cookie.family], [101, "family", "key"]);
});

for (const place of ["storage", "the cookie alone"]) {
  test(`a friend's token replaces my seat in ${place} only when I say so`, async () => {
    held("a");
    await myTables();
    if (place !== "storage") remember("seats", null);
    seated("a", "theirs", { seat: 1 });
    assert.equal(await keepSeat("a", "theirs", 1), false);
    assert.deepEqual([await recoverSeat("a"), server.cookie.a], ["key", "key"]);
    assert.equal(await keepSeat("a", "theirs", 1, { replace: true }), true);
    assert.deepEqual([heldSeats().a.token, server.cookie.a], ["theirs", "theirs"]);
  });
}

test("a new token for my own seat, or in place of a dead one, is kept at once", async () => {
  held("a");
  assert.equal(holdSeat("a", "unknown"), false);
  seated("a", "again");
  assert.equal(await keepSeat("a", "again", 0), true);
  delete server.rooms["a.again"];
  assert.equal(await keepSeat("a", "another", 1), true);
  assert.equal(heldSeats().a.token, "another");
});

test("a link is found in whatever text it was pasted with", () => {
  const keys = [
    { room: "abc23", token: "Ab_-0123456789" },
    { room: "xyz", token: "-0123456789_" },
  ];
  assert.deepEqual(keysInLink(`Mine: https://h/cards/${devicePath(keys)}. Bye`), keys);
  assert.equal(tableInText("Come! (HTTPS://H/cards/R/ABC23)."), "r/abc23");
  assert.equal(tableInText("http://h/r/abc/?utm=1#seat=Ab_-9, ok"), "r/abc#seat=Ab_-9");
  for (const text of ["", "javascript:alert(1)", "https://h/", "#/tables/", "/r/../x"]) {
    assert.deepEqual([keysInLink(text), tableInText(text)], [[], undefined]);
  }
});
