import assert from "node:assert/strict";
import test from "node:test";
import { nextSort, ordered, readOrder, reordered } from "../../../frontend/js/model/hand-order.js";
import { Session } from "../../../frontend/js/model/session.js";
import { cards, faces, table, written } from "./position.js";

const SCENE = {
  turnKey: 0,
  table: table("4H 5H 6H, 9S 9D 9C"),
  hand: cards("7H 8H 9H 2C"),
  mode: "edit",
};

function begun(changes) {
  const session = new Session();
  session.show({ ...SCENE, ...changes });
  return session;
}

const add = (session, held, onto) => session.move(cards(held), { to: "meld", meld: cards(onto) });

test("only the last gesture can be undone, unless reset is free", () => {
  for (const freeReset of [false, true]) {
    const session = begun({ freeReset });
    add(session, "7H", "4H");
    add(session, "8H", "4H");
    assert.deepEqual([session.turn.undo(), session.turn.undo()], [true, freeReset]);
    assert.ok(session.turn.redo());
    assert.equal(session.status.laid, freeReset ? 1 : 2);
  }
});

test("a restored draft cannot be undone, and an impossible one is ignored", () => {
  const session = begun({ draft: table("4H 5H 6H 7H, 9S 9D 9C") });
  assert.equal(faces(session.hand), "8H 9H 2C");
  assert.ok(!session.turn.undo());
  for (const draft of ["4H 5H 6H", "4H 5H 6H KS, 9S 9D 9C", "4H 5H 6H 4H, 9S 9D 9C"]) {
    assert.ok(!begun({ draft: table(draft) }).status.changed);
  }
});

test("the draft and the selection outlast a state of the same turn, and a pause", () => {
  const session = begun();
  add(session, "7H", "4H");
  session.toggle(cards("2C"));
  session.show({ ...SCENE, mode: "watch" });
  session.show({ ...SCENE, draft: SCENE.table });
  assert.equal(session.status.laid, 1);
  assert.deepEqual(session.selected, cards("2C"));
  session.show({ ...SCENE, turnKey: 1 });
  assert.equal(session.status.laid, 0);
});

test("a card of the table never goes to the hand", () => {
  const session = begun();
  add(session, "7H", "4H");
  session.move(cards("6H 7H"), { to: "hand" });
  assert.ok(!session.status.changed);
});

test("out of turn nothing moves, except in a plan, which is not the draft", () => {
  assert.ok(!add(begun({ mode: "watch" }), "7H", "4H"));
  const session = begun({ mode: "plan" });
  assert.ok(add(session, "7H", "4H"));
  assert.equal(written(session.table), "4H 5H 6H 7H, 9S 9C 9D");
  assert.deepEqual(session.status.changed, false);
});

for (const [name, next, offer] of [
  ["an untouched table takes the whole plan", "4H 5H 6H, 9S 9D 9C", "4H 5H 6H 7H, 9S 9H 9C 9D"],
  ["a plan follows a meld that grew", "3H 4H 5H 6H, 9S 9D 9C", "3H 4H 5H 6H 7H, 9S 9H 9C 9D"],
  ["a part that no longer fits is dropped", "4H 5H 6H, 9S 9D 9C 9H.2", "4H 5H 6H 7H, 9S 9H 9C 9D"],
]) {
  test(name, () => {
    const session = begun({ mode: "plan" });
    add(session, "7H", "4H");
    add(session, "9H", "9S");
    session.move(cards("2C"), { to: "felt" });
    session.show({ ...SCENE, turnKey: 1, table: table(next) });
    assert.equal(written(session.table), written(table(next)));
    assert.equal(written(session.offer), offer);
    assert.ok(session.turn.allows(session.offer));
  });
}

test("a new deal ends the plan", () => {
  const session = begun({ mode: "plan" });
  add(session, "7H", "4H");
  session.show({ turnKey: 1, table: [], hand: cards("KS"), mode: "plan" });
  assert.deepEqual([session.planning, session.plan], [false, null]);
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
