import "../me/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { monthsOf } from "../../../frontend/js/room/scorebook/filters.js";

const seconds = (...date) => new Date(...date).getTime() / 1000;

test("the months run from the last match back to the first, and leave no gap", () => {
  const months = monthsOf([seconds(2026, 10, 30, 23), seconds(2027, 0, 1)]);
  assert.deepEqual(
    months.map(([, name]) => name),
    ["January 2027", "December 2026", "November 2026"],
  );
  assert.equal(months[1][0], `since=${seconds(2026, 11)}&until=${seconds(2027, 0)}`);
});
