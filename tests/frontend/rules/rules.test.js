import "../me/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadStrings, t } from "../../../frontend/js/base/i18n.js";
import { remember } from "../../../frontend/js/base/storage.js";
import { nextLevel, noteMatch, recordAgainst } from "../../../frontend/js/me/ladder.js";
import { chosenLevel, chosenRules } from "../../../frontend/js/me/new-table.js";
import { amended } from "../../../frontend/js/rules/form.js";
import { PRESETS, presetOf, rulesSummary } from "../../../frontend/js/rules/house-rules.js";

await loadStrings("rules");

test("each preset is known by its name, whatever the options that do not count in it", () => {
  for (const [name, rules] of Object.entries(PRESETS)) assert.equal(presetOf(rules), name);
  assert.equal(presetOf({ ...PRESETS.quick, deals: 7, planning: true }), "quick");
  assert.equal(presetOf({ ...PRESETS.points, deals: 7 }), "house");
  assert.equal(presetOf({ ...PRESETS.classic, planning: true }), "house");
});

test("a summary says how a match is won and how long it takes", () => {
  assert.equal(
    rulesSummary(PRESETS.days),
    "One deal · up to 8 cards a turn · 3 days to move · a week or two",
  );
  assert.equal(
    rulesSummary({ ...PRESETS.points, deals: 1, lay_limit: 1, turn_seconds: 90 }),
    "One deal for points · one card or meld a turn · 90 seconds to move",
  );
  assert.deepEqual(
    [0, 1, 1_000_000].map((count) => t("hours", { count })),
    ["0 hours", "1 hour", "1000000 hours"],
  );
});

test("a change of rule brings along what the server would otherwise refuse", () => {
  assert.equal(amended(PRESETS.days, { correspondence: false }).turn_seconds, 0);
  assert.equal(amended(PRESETS.quick, { correspondence: true }).turn_seconds, 259_200);
  const strict = { ...PRESETS.classic, deal_penalty: false };
  assert.equal(amended(strict, { free_reset: true }).deal_penalty, true);
});

test("a new player starts with a quick game against the easy level", () => {
  remember("level", "grandmaster");
  assert.deepEqual([chosenRules(), chosenLevel()], [PRESETS.quick, "easy"]);
});

test("a match counts once, and two wins in the last three offer the next level", () => {
  const offers = [true, false, false, true, true].map((won, match) => {
    for (let visit = 0; visit < 2; visit++) noteMatch({ room: "a", match, level: "easy", won });
    return nextLevel("easy");
  });
  assert.deepEqual(offers, [undefined, undefined, undefined, undefined, "medium"]);
  assert.deepEqual([recordAgainst("easy").won, recordAgainst("easy").played], [3, 5]);
  for (const match of [1, 2]) noteMatch({ room: "b", match, level: "prince", won: true });
  assert.equal(nextLevel("prince"), undefined);
});
