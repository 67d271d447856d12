import assert from "node:assert/strict";
import test from "node:test";
import { nextSort, ordered, readOrder, reordered } from "../../../frontend/js/model/hand-order.js";
import { Workspace } from "../../../frontend/js/model/workspace.js";
import { cards, faces, table, written } from "./position.js";

const SCENE = {
  turnKey: 0,
  table: table("4H 5H 6H, 9S 9D 9C"),
  hand: cards("7H 8H 9H 2C"),
  mode: "edit",
  plans: true,
};

function begun(changes) {
  const workspace = new Workspace();
  workspace.show({ ...SCENE, ...changes });
  return workspace;
}

const add = (workspace, held, onto) =>
  workspace.move(cards(held), { to: "meld", meld: cards(onto) });

test("only the last gesture can be undone, unless reset is free", () => {
  for (const freeReset of [false, true]) {
    const workspace = begun({ freeReset });
    add(workspace, "7H", "4H");
    add(workspace, "8H", "4H");
    assert.deepEqual([workspace.turn.undo(), workspace.turn.undo()], [true, freeReset]);
    assert.ok(workspace.turn.redo());
    assert.equal(workspace.status.laid, freeReset ? 1 : 2);
  }
});

test("a restored draft cannot be undone, and an impossible one is ignored", () => {
  const workspace = begun({ draft: table("4H 5H 6H 7H, 9S 9D 9C") });
  assert.equal(faces(workspace.hand), "8H 9H 2C");
  assert.ok(!workspace.turn.undo());
  for (const draft of ["4H 5H 6H", "4H 5H 6H KS, 9S 9D 9C", "4H 5H 6H 4H, 9S 9D 9C"]) {
    assert.ok(!begun({ draft: table(draft) }).status.changed);
  }
});

test("the draft and the selection outlast a state of the same turn, and a pause", () => {
  const workspace = begun();
  add(workspace, "7H", "4H");
  workspace.toggle(cards("2C"));
  workspace.show({ ...SCENE, mode: "watch" });
  workspace.show({ ...SCENE, draft: SCENE.table });
  assert.equal(workspace.status.laid, 1);
  assert.deepEqual(workspace.selected, cards("2C"));
  workspace.show({ ...SCENE, turnKey: 1 });
  assert.equal(workspace.status.laid, 0);
});

test("a card of the table never goes to the hand", () => {
  const workspace = begun();
  add(workspace, "7H", "4H");
  workspace.move(cards("6H 7H"), { to: "hand" });
  assert.ok(!workspace.status.changed);
});

test("out of turn nothing moves, except in a plan, which is not the draft", () => {
  assert.ok(!add(begun({ mode: "watch" }), "7H", "4H"));
  const workspace = begun({ mode: "plan" });
  assert.ok(add(workspace, "7H", "4H"));
  assert.equal(written(workspace.table), "4H 5H 6H 7H, 9S 9C 9D");
  assert.deepEqual(workspace.status.changed, false);
});

for (const [name, next, offer] of [
  ["an untouched table takes the whole plan", "4H 5H 6H, 9S 9D 9C", "2C, 4H 5H 6H 7H, 9S 9H 9C 9D"],
  ["a plan follows a meld that grew", "3H 4H 5H 6H, 9S 9D 9C", "2C, 3H 4H 5H 6H 7H, 9S 9H 9C 9D"],
  [
    "a part that no longer fits is dropped",
    "4H 5H 6H, 9S 9D 9C 9H.2",
    "2C, 4H 5H 6H 7H, 9S 9H 9C 9D",
  ],
]) {
  test(name, () => {
    const workspace = begun({ mode: "plan" });
    add(workspace, "7H", "4H");
    add(workspace, "9H", "9S");
    workspace.move(cards("2C"), { to: "felt" });
    workspace.show({ ...SCENE, turnKey: 1, table: table(next) });
    assert.equal(written(workspace.draft), written(table(next)));
    assert.equal(written(workspace.table), offer);
    assert.equal(written(workspace.offer), offer);
    assert.ok(workspace.turn.allows(workspace.offer));
  });
}

test("a new deal ends the plan", () => {
  const workspace = begun({ mode: "plan" });
  add(workspace, "7H", "4H");
  workspace.show({ turnKey: 1, table: [], hand: cards("KS"), mode: "plan" });
  assert.deepEqual([workspace.planning, workspace.plan], [false, null]);
});

test("a hand keeps its owner's order, with new cards at the end", () => {
  const hand = cards("2C KS 5H");
  const bySuit = readOrder(null);
  assert.equal(faces(ordered(hand, bySuit)), "KS 5H 2C");
  assert.equal(faces(ordered(hand, { ...bySuit, sort: "rank" })), "2C 5H KS");
  const own = reordered(hand, bySuit, cards("2C"), "KS.1");
  assert.equal(faces(ordered([...hand, "AS.1"], own)), "2C KS 5H AS");
  assert.equal(nextSort({ ...own, sort: "rank" }), "own");
  assert.equal(reordered(hand, bySuit, cards("5H"), "5H.1"), bySuit);
});

test("a damaged stored order is as good as none", () => {
  for (const stored of [7, "own", { sort: 1, own: "2C" }]) {
    assert.deepEqual(readOrder(stored), readOrder(null));
  }
});

const reloaded = (workspace, changes) => {
  const next = begun(changes);
  next.restore(JSON.parse(JSON.stringify(workspace.save())));
  return next;
};

test("saved work comes back with its undo and its count, and no more undo than the rules give", () => {
  for (const freeReset of [false, true]) {
    const workspace = begun({ freeReset });
    add(workspace, "7H", "4H");
    add(workspace, "8H", "4H");
    const { turn, status } = reloaded(workspace, { freeReset });
    assert.deepEqual([status.laid, status.gestures], [2, 2]);
    assert.deepEqual([turn.undo(), turn.undo()], [true, freeReset]);
  }
});

test("saved work gives way to another turn, and to a newer draft", () => {
  const workspace = begun();
  add(workspace, "7H", "4H");
  assert.ok(!reloaded(workspace, { turnKey: 1 }).status.changed);
  const newer = table("4H 5H 6H, 9S 9D 9C 9H");
  assert.equal(written(reloaded(workspace, { draft: newer }).table), written(newer));
});

test("a saved plan is carried to the table as it is now", () => {
  const workspace = begun({ mode: "plan" });
  add(workspace, "7H", "4H");
  const later = reloaded(workspace, { turnKey: 5, table: table("3H 4H 5H 6H, 9S 9D 9C") });
  assert.equal(written(later.offer), "3H 4H 5H 6H 7H, 9S 9C 9D");
});

test("a draft from another device replaces mine, and a look at the past does not", () => {
  const workspace = begun();
  add(workspace, "7H", "4H");
  workspace.show({ ...SCENE, past: table("4H 5H 6H") });
  assert.deepEqual([written(workspace.table), workspace.canLay], ["4H 5H 6H", false]);
  assert.equal(workspace.status.laid, 1);
  workspace.show({ ...SCENE, draft: SCENE.table, draftKey: 1 });
  assert.deepEqual([workspace.status.laid, workspace.turn.undo()], [0, false]);
});

const WAITING = { turnKey: 1, mode: "plan" };
const told = ({ news }) => news && `${news.what} ${faces(news.cards)}`.trim();

test("a plan keeps its undo as my turn comes", () => {
  const workspace = begun({ mode: "plan" });
  add(workspace, "7H", "4H");
  add(workspace, "8H", "4H");
  workspace.show({ ...SCENE, turnKey: 1, table: table("3H 4H 5H 6H, 9S 9D 9C") });
  assert.ok(workspace.work.undo());
  assert.deepEqual([written(workspace.table), told(workspace)], ["3H 4H 5H 6H 7H, 9S 9C 9D", null]);
});

test("a plan, or a draft, outlasts my own draw, on the page and across a reload, and I am told", () => {
  const drawn = { ...WAITING, hand: [...SCENE.hand, "KS.1"] };
  for (const mode of ["plan", "edit"]) {
    const workspace = begun({ mode });
    add(workspace, "7H", "4H");
    workspace.show(SCENE);
    const elsewhere = reloaded(workspace, drawn);
    workspace.show({ ...SCENE, ...drawn });
    for (const each of [workspace, elsewhere]) {
      assert.deepEqual([written(each.plan.table), told(each)], ["4H 5H 6H 7H, 9S 9C 9D", "kept"]);
    }
  }
});

test("what I played of a plan is done, and the rest stays", () => {
  const workspace = begun({ mode: "plan" });
  add(workspace, "7H", "4H");
  add(workspace, "9H", "9S");
  workspace.show(SCENE);
  const played = { table: table("4H 5H 6H 7H, 9S 9D 9C"), hand: cards("8H 9H 2C") };
  workspace.show({ ...SCENE, ...WAITING, ...played });
  assert.equal(written(workspace.plan.table), "4H 5H 6H 7H, 9S 9H 9C 9D");
  assert.equal(told(workspace), "kept");
});

test("a play that spoils my plan is told, with the cards that came back, until I act", () => {
  const spoiling = { ...SCENE, ...WAITING, table: table("4H 5H 6H, 9S 9D 9C 9H.2") };
  for (const [moves, said] of [
    [{ "9H": "9S" }, "gone 9H"],
    [{ "9H": "9S", "7H": "4H" }, "spoiled 9H"],
  ]) {
    const workspace = begun({ mode: "plan" });
    for (const [held, onto] of Object.entries(moves)) add(workspace, held, onto);
    workspace.show(spoiling);
    workspace.show({ ...spoiling, turnKey: 2 });
    assert.equal(told(workspace), said);
  }
});

test("where there are no plans, I am told that an unplayed draft was put back", () => {
  const workspace = begun({ plans: false });
  add(workspace, "7H", "4H");
  workspace.show({ ...SCENE, turnKey: 1, mode: "watch", plans: false });
  assert.deepEqual([workspace.plan, told(workspace)], [null, "put_back"]);
});

test("outside a game every turn starts afresh", () => {
  const workspace = begun({ plans: undefined });
  add(workspace, "7H", "4H");
  workspace.show({ ...SCENE, turnKey: 1, plans: undefined });
  assert.deepEqual([workspace.plan, told(workspace)], [null, null]);
});

test("handed over to the next player, the workspace holds nothing of the last", () => {
  const workspace = begun({ mode: "plan" });
  add(workspace, "7H", "4H");
  workspace.toggle(cards("2C"));
  workspace.order = { sort: "own", own: cards("2C 9H") };
  workspace.handOver();
  workspace.show({ ...SCENE, hand: null, mode: "watch" });
  assert.doesNotMatch(JSON.stringify(workspace), /7H|8H|9H|2C/);
});
