import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { numberCopies } from "../../../frontend/js/model/cards.js";
import { owedFaces } from "../../../frontend/js/model/house/joker-swap.js";
import { openingOf } from "../../../frontend/js/model/house/opening.js";
import { rolesIn } from "../../../frontend/js/model/jokers.js";
import { judgePlay, pointsOf } from "../../../frontend/js/model/judge.js";
import { cards } from "./position.js";

const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/${name}.json`, import.meta.url)));
const PLAYS = [...fixture("plays"), ...fixture("house_plays")];

test("the page judges every play of the fixture as the referee does", () => {
  assert.equal(new Set(PLAYS.map(({ refusal }) => refusal)).size, 8);
  for (const { name, rules, opened, table, hand, proposed, refusal } of PLAYS) {
    assert.equal(judgePlay(proposed, { found: table, hand, opened }, rules), refusal, name);
  }
});

test("a joker counts 25, an ace 11, a court card 10 and any other its number", () => {
  const each = cards("X AS KD QH JC 10C 2H").map((card) => pointsOf([card]));
  assert.deepEqual(each, [25, 11, 10, 10, 10, 10, 2]);
  assert.equal(pointsOf(cards("X AS 2H")), 38);
});

test("a tile counts its number, and a joker among tiles 30", () => {
  const each = cards("X AS KD QH JC 10C").map((card) => pointsOf([card], { scoring: "tiles" }));
  assert.deepEqual(each, [30, 1, 13, 12, 11, 10]);
});

test("the page counts an opening, and names the cards that free a joker, as the referee does", () => {
  const refused = (code) => PLAYS.filter(({ refusal }) => refusal === code);
  for (const { name, rules, opened, table, hand, proposed, data } of refused("opening")) {
    assert.deepEqual(openingOf(proposed, { found: table, hand, opened }, rules), data, name);
  }
  for (const { name, rules, table, proposed, data } of refused("joker_bound")) {
    const faces = [...owedFaces(proposed, table, rules).values()].flat();
    assert.ok(faces.length && faces.every((face) => data.faces.includes(face)), name);
  }
});

test("the page reads every meld's jokers, and its worth, as the engine does", () => {
  const distinct = (readings) => [...new Set(readings.map((faces) => `${faces.sort()}`))].sort();
  for (const { meld, ace, readings, worth } of fixture("readings")) {
    const { hand } = numberCopies([], meld);
    const ours = rolesIn(hand, { ace }).map((roles) => roles.map(({ face }) => face));
    assert.deepEqual(distinct(ours), distinct(readings), `${meld} ${ace}`);
    for (const scoring of ["cards", "tiles"]) {
      const counted = openingOf([hand], { found: [], hand }, { ace, scoring });
      assert.equal(counted.worth, worth[scoring], `${meld} ${scoring}`);
    }
  }
});
