import assert from "node:assert/strict";
import test, { beforeEach } from "node:test";
import { allSeats, holdGuest, holdSeat, tokenFor } from "../../../frontend/js/base/seats.js";
import { recall, remember, storedKeys } from "../../../frontend/js/base/storage.js";
import { noteServerTime, serverNow } from "../../../frontend/js/base/time.js";
import { codeInLink, typedCode } from "../../../frontend/js/me/addresses.js";
import { keepCopy } from "../../../frontend/js/me/copy.js";
import { dayAt, noteDay, streak, today, unsentDays } from "../../../frontend/js/me/daily.js";
import { forgetSeats, pruneRooms } from "../../../frontend/js/me/forgetting.js";
import { isSolo, knownTables, tableName } from "../../../frontend/js/me/my-tables.js";
import { noteProgress, progressOf, unsentProgress } from "../../../frontend/js/me/progress.js";
import { anythingUnsent, sendResults, sendSeats } from "../../../frontend/js/me/unsent.js";

const NOW = Date.parse("2027-03-10T12:00Z") / 1000;
const DAY = 86_400;
const RESULT = { moves: 5, seconds: 60, hints: 0, shown: false };

const copy = (parts) =>
  keepCopy({ tables: [], devices: [], daily: {}, progress: {}, levels: {}, ...parts });

function seat(room, change = {}) {
  const players = ["Ada", "Bruno"].map((name, id) => ({ id, name, bot: null }));
  const table = { title: null, phase: "playing", updated: NOW, recoveries: 0, players };
  return { room, player: 0, seat: 0, guest: false, my_turn: false, ...table, ...change };
}

/** Sends the seats to a server that answers by room, and gives the size of each request. */
async function offer(statuses = {}) {
  const sizes = [];
  await sendSeats(async ({ seats }) => {
    sizes.push(seats.length);
    return { seats: seats.map(({ room }) => ({ status: statuses[room] ?? "kept" })) };
  });
  return sizes;
}

beforeEach(() => {
  process.env.TZ = "UTC";
  forgetSeats();
  for (const key of storedKeys()) remember(key, null);
  keepCopy(null);
  noteServerTime(NOW);
});

test("the day is the server's, and a rough reading does not spoil an exact one", () => {
  assert.equal(today(), "2027-03-10");
  noteServerTime(NOW - 3, 5);
  noteServerTime(Number.NaN, 5);
  assert.ok(serverNow() >= NOW - 0.01);
  noteServerTime(NOW + DAY, 5);
  assert.equal(today(), "2027-03-11");
});

test("a streak runs across devices, and the profile's result stands", () => {
  const late = { ...RESULT, late: true };
  copy({ daily: { "2027-03-07": late, "2027-03-08": RESULT, "2027-03-10": RESULT } });
  for (const date of ["2027-03-09", "2027-03-10"]) {
    noteDay(date, { solved: true, moves: 9, begunOn: date, endedOn: date });
  }
  assert.deepEqual([streak(), dayAt("2027-03-10").moves], [3, 5]);
  assert.deepEqual(Object.keys(unsentDays()), ["2027-03-09"]);
});

test("every finished day is sent, those of the first release too, and none from the future", () => {
  remember("daily", { date: "2027-03-02", days: 2 });
  noteDay("2027-03-04", { solved: true, begunOn: "2027-03-06", endedOn: "2027-03-06" });
  noteDay("2027-03-05", { shown: true, begunOn: "2027-03-05" });
  noteDay("2027-03-06", { moves: 3, begunOn: "2027-03-06" });
  noteDay("2027-03-20", { solved: true, begunOn: "2027-03-20", endedOn: "2027-03-20" });
  const sent = Object.entries(unsentDays()).map(([date, day]) => [date, day.shown, day.late]);
  assert.deepEqual(sent.sort(), [
    ["2027-03-01", false, false],
    ["2027-03-02", false, false],
    ["2027-03-04", false, true],
    ["2027-03-05", true, false],
  ]);
});

test("progress made with no signal does not set back a device that went further", () => {
  remember("puzzles.easy", 7);
  noteProgress("practice", "here");
  assert.deepEqual(Object.keys(unsentProgress()), ["puzzles.easy", "practice"]);
  copy({ progress: { "puzzles.easy": [9, 9], practice: [NOW + 60, "there"] } });
  assert.deepEqual([progressOf("puzzles.easy", 0), progressOf("practice", "")], [9, "there"]);
  assert.deepEqual(unsentProgress(), {});
  noteProgress("practice", "later");
  assert.equal(progressOf("practice", ""), "later");
});

test("an old record against the computer waits for its answer, and is sent under one name", async () => {
  remember("ladder.easy", { won: 2, played: 3, lately: [true, false, true] });
  const bodies = [];
  await assert.rejects(sendResults(async (body) => Promise.reject(bodies.push(body))));
  await sendResults(async (body) => bodies.push(body));
  assert.deepEqual([bodies[1], bodies[1].levels.easy.won], [bodies[0], 2]);
  assert.equal(anythingUnsent(), false);
});

test("each seat is offered once, in requests that the server takes", async () => {
  for (let n = 0; n < 70; n++) holdSeat(`room${n}`, `token${n}`);
  holdGuest("room0", "guest");
  assert.deepEqual(await offer({ room1: "unseated", room2: "later" }), [50, 21]);
  assert.deepEqual([allSeats().length, await offer(), await offer()], [70, [1], []]);
});

test("a room that the server lacks is asked after daily, for as long as a backup may bring it", async () => {
  holdSeat("lost", "token");
  const asked = [];
  for (const days of [0, 0.5, 2, 61, 63]) {
    noteServerTime(NOW + days * DAY);
    asked.push((await offer({ lost: "no_room" })).length);
  }
  assert.deepEqual([asked, allSeats()], [[1, 0, 1, 1, 0], []]);
});

test("another player's seat is lent to the tab, and is never offered", async () => {
  holdSeat("room", "mine", 0);
  await offer();
  assert.deepEqual([holdSeat("room", "theirs", 1), tokenFor("room")], [false, "theirs"]);
  assert.equal(anythingUnsent(), false);
});

test("damaged storage holds nothing", () => {
  for (const value of ["text", 7, [null], { room: null }, { "a room": { token: "?" } }]) {
    for (const key of ["seats", "guests", "progress", "ladder.easy", "daily"]) remember(key, value);
    assert.equal(anythingUnsent(), false, JSON.stringify(value));
  }
});

test("tables where people wait come first, by deadline, and finished ones last", () => {
  const players = [{ id: 0 }, { id: 1, bot: "easy" }];
  copy({
    tables: [
      seat("over", { phase: "over", updated: NOW + 9 }),
      seat("computer", { my_turn: true, players }),
      seat("theirs"),
      seat("later", { my_turn: true, deadline: NOW + 900 }),
      seat("recovered", { recoveries: 1 }),
      seat("sooner", { my_turn: true, deadline: NOW + 60 }),
    ],
  });
  const order = ["sooner", "later", "recovered", "theirs", "computer", "over"];
  assert.deepEqual(
    knownTables().map(({ room }) => room),
    order,
  );
});

test("a table with my guest is one table, which waits for nobody elsewhere", () => {
  const guest = seat("room", { player: 1, seat: 1, guest: true, my_turn: true });
  copy({ tables: [guest, seat("room")] });
  const [table, ...others] = knownTables();
  assert.deepEqual(
    [others, table.player, table.guests, table.my_turn, isSolo(table), tableName(table)],
    [[], 0, [1], true, true, "Bruno"],
  );
});

test("a table's notes go with it, or after a month without play", () => {
  const old = NOW - 31 * DAY;
  const tables = [
    seat("slow", { updated: old }),
    seat("idle", { phase: "over", updated: old }),
    seat("lately", { phase: "over" }),
  ];
  copy({ tables });
  holdSeat("unsent", "token");
  const kinds = ["machiavelli.hand.R", "hand.R.1", "looked.R", "chat.R", "draft.R", "work.R.0"];
  const rooms = ["slow", "idle", "lately", "gone", "unsent"];
  const keysOf = (room) => kinds.map((kind) => kind.replace("R", room));
  for (const key of rooms.flatMap(keysOf)) remember(key, 1);
  pruneRooms();
  const left = rooms.map((room) => keysOf(room).filter((key) => recall(key, 0)).length);
  assert.deepEqual(left, [6, 0, 6, 0, 6]);
});

test("a code is read as people type it, and a link wherever it stands", () => {
  assert.deepEqual(["ab12 cd34", " AB12–CD34\n", "AB12", "hello there"].map(typedCode), [
    "ab12cd34",
    "AB12CD34",
    undefined,
    undefined,
  ]);
  assert.equal(codeInLink("Keep: (https://cards.example/#/me/a-B_9)."), "a-B_9");
});
