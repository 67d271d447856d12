import assert from "node:assert/strict";
import test from "node:test";
import { stepsTo } from "../../../frontend/js/model/guide.js";
import { beyondOneMeld } from "../../../frontend/js/model/house/lay-limit.js";
import { Workspace } from "../../../frontend/js/model/workspace.js";
import { cards, faces, table, written } from "./position.js";

const SWAP = { joker_swap: true };
const OPENING = { opening_points: 30, scoring: "tiles", ace: "low" };

function begun(melds, hand, rules, opened = true) {
  const workspace = new Workspace();
  workspace.show({
    turnKey: 0,
    table: table(melds),
    hand: cards(hand),
    mode: "edit",
    rules,
    opened,
  });
  return workspace;
}

const drop = (workspace, held, onto) =>
  workspace.move(cards(held), onto ? { to: "meld", meld: cards(onto) } : { to: "felt" });

const marks = ({ jokers }) =>
  [...jokers.values()].map(({ state, faces }) => [state, ...faces].join(" ")).join(", ");

for (const [meld, said] of [
  ["4C X 6C", "stands 5C"],
  ["4C 5C X", "stands 3C 6C"],
  ["AC 2C X", "stands 3C"],
  ["7H 7S X", "stands 7D 7C"],
  ["4C X X.2 7C", "stands 5C, stands 6C"],
  ["4C X", ""],
]) {
  test(`the jokers of ${meld}: ${said || "nothing yet"}`, () => {
    assert.equal(marks(begun(meld, "", {})), said);
  });
}

for (const [meld, held, after] of [
  ["4C X 6C", "5C", "4C 5C 6C, X"],
  ["4C 5C X", "3C", "3C 4C 5C, X"],
  ["7H 7S 7D X", "7C", "7S 7H 7C 7D, X"],
  ["4C X X.2 7C", "6C", "4C X 6C 7C, X"],
  ["4C X X.2 7C", "5C 6C", "4C 5C 6C 7C, X, X"],
]) {
  test(`under the swap ${held} takes a joker's place in ${meld}, in one drop`, () => {
    const workspace = begun(meld, held, SWAP);
    assert.equal(workspace.takers(cards(held)).length, 1);
    drop(workspace, held, meld);
    assert.equal(written(workspace.table), after);
    assert.match(marks(workspace), /free$/);
  });
}

test("a drop frees no joker without the rule, nor one of my own, nor with a card of the table", () => {
  const free = begun("4C X 6C", "5C", {});
  drop(free, "5C", "4C");
  const own = begun("", "4C 5C 6C X", SWAP);
  drop(own, "4C 5C X");
  drop(own, "6C", "4C");
  const moved = begun("4C 5C X, 6C 6H 6S 6D", "KD", SWAP);
  drop(moved, "6C", "4C");
  for (const each of [free, own, moved]) assert.match(written(each.table), /^4C 5C 6C X/);
});

test("a bound joker keeps its card while it is loose, and is marked once it is another", () => {
  const workspace = begun("2C 3C 4C X 6C 7C 8C", "KH KS 5H 5S 5C", SWAP);
  drop(workspace, "X");
  assert.equal(marks(workspace), "stands 5C");
  drop(workspace, "KH KS", "X");
  assert.deepEqual([marks(workspace), workspace.status.refusal], ["bound 5C", "joker_bound"]);
  drop(workspace, "5C", "2C");
  assert.deepEqual([marks(workspace), workspace.status.refusal], ["stands KD KC", null]);
});

test("a hint frees the joker in one step, before it uses it", () => {
  const turn = { found: table("4C X 6C"), hand: cards("5C KH KS") };
  const steps = stepsTo({ ...turn, table: turn.found }, table("KH KS X, 4C 5C 6C"), SWAP);
  const told = steps.map((step) => [faces(step.cards), faces(step.freed), written(step.made)]);
  assert.deepEqual(told, [
    ["5C", "X", "4C 5C 6C"],
    ["KH KS", "", "KS KH X"],
  ]);
});

test("before an opening the melds that were found can be neither held nor added to", () => {
  const workspace = begun("4C 5C 6C", "7C 9H 10H JH", OPENING, false);
  assert.deepEqual([workspace.canHold("4C.1"), workspace.takers(cards("7C"))], [false, []]);
  assert.ok(!drop(workspace, "7C", "4C"));
  drop(workspace, "9H 10H JH");
  assert.deepEqual([workspace.canHold("9H.1"), workspace.status.refusal], [true, null]);
  assert.ok(begun("4C 5C 6C", "7C", OPENING).canHold("4C.1"));
});

test("a meld that was touched before an opening all the same can be mended", () => {
  const workspace = begun("4C 5C 6C", "7C", OPENING, false);
  workspace.show({ ...workspace.scene, draft: table("4C 5C, 6C") });
  drop(workspace, "6C", "4C");
  assert.equal(written(workspace.table), "4C 5C 6C");
});

test("over the limit, the cards beside one long meld are the ones to take back", () => {
  const spare = (laid, lay_limit) => faces(beyondOneMeld(cards(laid), { lay_limit }));
  assert.equal(spare("KD 2H 3H 4H X 6H 7H", 4), "KD");
  assert.equal(spare("KD 2H 3H 4H 9S", 4), "");
});
