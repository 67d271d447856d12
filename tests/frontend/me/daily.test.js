import assert from "node:assert/strict";
import test, { beforeEach } from "node:test";
import { remember } from "../../../frontend/js/base/storage.js";
import { dailyStatus, noteDay, stateAt, streak, today } from "../../../frontend/js/me/daily.js";

beforeEach(() => {
  const kept = new Map();
  const storage = { getItem: (key) => kept.get(key), setItem: (key, text) => kept.set(key, text) };
  Object.defineProperty(globalThis, "localStorage", { value: storage, configurable: true });
  process.env.TZ = "UTC";
});

/** A time on the player's own clock. */
const at = (time) => new Date(`2027-03-${time}`);

function solve(time, change = {}, date = today(at(time))) {
  noteDay(date, { solved: true, begunOn: today(at(time)), endedOn: today(at(time)), ...change });
  return streak(at(time));
}

for (const zone of ["America/Los_Angeles", "UTC", "Europe/Rome", "Pacific/Kiritimati"]) {
  test(`in ${zone} the day is the player's own, at any hour and as the clocks change`, () => {
    process.env.TZ = zone;
    const times = ["01T15:00", "02T17:00", "03T00:01", "04T23:59", "13T23:30", "14T23:30"];
    assert.deepEqual(
      times.map((time) => solve(time)),
      [1, 2, 3, 4, 1, 2],
    );
    assert.deepEqual(dailyStatus(at("15T23:59")), {
      date: "2027-03-15",
      number: 439,
      state: "new",
      streak: 2,
    });
    assert.equal(streak(at("16T00:00")), 0);
  });
}

test("a day whose solution was shown is not on the streak", () => {
  solve("01T12:00");
  assert.deepEqual([solve("02T12:00", { shown: true }), stateAt("2027-03-02")], [0, "shown"]);
  assert.equal(solve("03T12:00"), 1);
});

test("a past day can be solved, but mends no streak", () => {
  solve("01T12:00");
  solve("03T12:00");
  assert.deepEqual([solve("03T12:05", {}, "2027-03-02"), stateAt("2027-03-02")], [1, "solved"]);
});

test("an attempt may run past midnight, but not for days", () => {
  assert.equal(solve("02T00:03", { begunOn: "2027-03-01" }, "2027-03-01"), 1);
  solve("04T12:00", { begunOn: "2027-03-02" }, "2027-03-02");
  assert.equal(solve("04T12:10", { begunOn: "2027-03-03" }, "2027-03-03"), 1);
});

test("tomorrow's puzzle, by the link of a friend further east, counts", () => {
  solve("01T12:00");
  assert.deepEqual([solve("01T20:00", {}, "2027-03-02"), solve("03T09:00")], [2, 3]);
});

test("the first release's streak goes on", () => {
  remember("daily", { date: "2027-03-04", days: 4 });
  assert.deepEqual([stateAt("2027-03-04"), streak(at("04T12:00"))], ["solved", 4]);
  assert.deepEqual([streak(at("05T12:00")), streak(at("06T12:00"))], [4, 0]);
  assert.deepEqual([solve("05T12:00"), solve("06T12:00")], [5, 6]);
});

test("it also goes on where its days, which were UTC's, lay behind or ahead", () => {
  remember("daily", { date: "2027-03-04", days: 4 });
  process.env.TZ = "America/Los_Angeles";
  assert.equal(streak(at("03T18:00")), 4);
  process.env.TZ = "Pacific/Auckland";
  assert.equal(solve("06T09:00"), 5);
});

test("damaged storage counts as no progress", () => {
  for (const value of ["yesterday", 7, [], { date: "soon", days: "x", solved: "yes" }]) {
    remember("daily", value);
    remember("daily.2027-03-01", value);
    assert.deepEqual([streak(at("01T12:00")), stateAt("2027-03-01")], [0, "new"]);
  }
});
