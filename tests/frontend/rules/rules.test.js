import "../me/browser.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { loadStrings, t } from "../../../frontend/js/base/i18n.js";
import { neighbours } from "../../../frontend/js/rules/controls.js";
import {
  amended,
  completed,
  FIRST_RULES,
  fitted,
  GAMES,
  gameOf,
  handFor,
  hasHouseRules,
  PACES,
  paceOf,
  rulesOf,
  withChoice,
} from "../../../frontend/js/rules/games.js";
import { rulesByTopic, rulesSummary, shownPoints } from "../../../frontend/js/rules/words.js";

await loadStrings("rules");

const EVERY_PAIR = GAMES.flatMap((game) => PACES.map((pace) => [game, pace]));

test("each game at each pace is known again, and reached from any other in two choices", () => {
  for (const [game, pace] of EVERY_PAIR) {
    const rules = rulesOf(game, pace);
    assert.deepEqual([gameOf(rules), paceOf(rules), hasHouseRules(rules)], [game, pace, false]);
    for (const from of EVERY_PAIR) {
      assert.deepEqual(withChoice(withChoice(rulesOf(...from), { game }), { pace }), rules);
    }
  }
});

test("the limit on hoarding is neither in Classic nor in tile rummy", () => {
  const limited = EVERY_PAIR.filter((pair) => rulesOf(...pair).lay_limit === 8);
  assert.equal(limited.length, 6);
  assert.ok(limited.every(([game, pace]) => game !== "tiles" && pace !== "classic"));
});

test("a new pace keeps the house rules of the game, and a limit that was lifted", () => {
  const own = { ...FIRST_RULES, ace: "wrap", lay_limit: 0 };
  const next = withChoice(own, { pace: "days" });
  assert.deepEqual([next.ace, next.lay_limit, next.correspondence], ["wrap", 0, true]);
});

test("an option that does not count is no house rule", () => {
  assert.equal(hasHouseRules({ ...FIRST_RULES, deals: 7, planning: true }), false);
  assert.equal(hasHouseRules({ ...rulesOf("tiles", "points"), deals: 7 }), true);
});

test("rules from before the newer options are the same game", () => {
  const { scoring, joker_swap, opening_points, ...stored } = FIRST_RULES;
  assert.deepEqual(completed(stored), FIRST_RULES);
});

test("a change of rule brings along what the server would otherwise refuse", () => {
  assert.equal(amended(rulesOf("jokers", "days"), { correspondence: false }).turn_seconds, 0);
  assert.equal(amended(FIRST_RULES, { correspondence: true }).turn_seconds, 259_200);
  const strict = { ...rulesOf("machiavelli", "classic"), deal_penalty: false };
  assert.equal(amended(strict, { free_reset: true }).deal_penalty, true);
});

test("a hand is lowered only as far as it must be to leave a stock", () => {
  const hands = (game) => [5, 6, 7, 8, 9, 10].map((n) => handFor(rulesOf(game, "quick"), n));
  assert.deepEqual(hands("machiavelli"), [15, 12, 10, 9, 8, 7]);
  assert.deepEqual(hands("jokers"), [13, 13, 13, 12, 10, 9]);
  assert.deepEqual(hands("tiles"), [14, 14, 13, 12, 10, 9]);
  assert.equal(fitted(FIRST_RULES, 10), FIRST_RULES);
  assert.equal(fitted(rulesOf("tiles", "quick"), 7).hand_size, 13);
});

test("a stepper goes on from a value that is not in its list, and stops at the ends", () => {
  const clocks = [10, 30, 60, 0];
  const near = (value) => neighbours(clocks, value, (seconds) => seconds || Infinity);
  assert.deepEqual(near(45), { less: 30, more: 60 });
  assert.deepEqual(near(0), { less: 60, more: undefined });
});

test("a summary says how a match is won and how long it takes", () => {
  assert.equal(
    rulesSummary(rulesOf("machiavelli", "days")),
    "One deal · up to 8 cards a turn · 3 days to move · a week or two",
  );
  assert.equal(
    rulesSummary({ ...rulesOf("tiles", "points"), lay_limit: 1 }),
    "3 deals for points · open with 30 · one tile or meld a turn · house rules",
  );
});

test("no sentence about tile rummy speaks of cards, and the page's own words are left alone", () => {
  for (const pace of PACES) {
    for (const ace of ["both", "low", "high", "wrap"]) {
      const rules = { ...rulesOf("tiles", pace), ace, lay_limit: 3 };
      const text = Object.values(rulesByTopic(rules, 2)).flat().join(" ");
      assert.doesNotMatch(text, /\b(cards?|decks?|ace|stock|hand)\b|words\./);
    }
  }
  assert.equal(t("words.hand", { count: 9 }), "9 cards each.");
});

test("tile totals have their sign turned, and nought has none", () => {
  const shown = (rules) => [-14, 0, 14].map((points) => shownPoints(points, rules));
  assert.deepEqual(shown(rulesOf("tiles", "points")), [14, 0, -14]);
  assert.deepEqual(shown(FIRST_RULES), [-14, 0, 14]);
});
