// The service worker, in a browser made of plain objects and served under a sub-path.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = ["sw.js", "worker/pushes.js"]
  .map((name) => readFileSync(new URL(`../../../frontend/${name}`, import.meta.url), "utf8"))
  .join("");
const ROOT = "https://example.org/cards/";
const NOW = Date.now() / 1000;

function browser({ storage = new Map(), tabs = [], answers = {} } = {}) {
  const seen = { shown: [], badge: null, opened: [], posted: [], storage };
  const listeners = {};
  const cache = {
    match: async (url) => (storage.has(url) ? new Response(storage.get(url)) : undefined),
    put: async (url, response) => storage.set(url, await response.text()),
    delete: async (url) => storage.delete(url),
    keys: async () => [...storage.keys()].map((url) => ({ url })),
  };
  const registration = {
    scope: ROOT,
    // Like Safari's, it replaces nothing by itself.
    async showNotification(title, options) {
      const close = () => (seen.shown = seen.shown.filter((each) => each.close !== close));
      seen.shown.push({ title, ...options, close });
    },
    getNotifications: async () => seen.shown,
    pushManager: {
      getSubscription: async () => null,
      subscribe: async ({ applicationServerKey }) => ({ endpoint: `for ${applicationServerKey}` }),
    },
  };
  const clients = { matchAll: async () => tabs, openWindow: async (url) => seen.opened.push(url) };
  runInNewContext(SOURCE, {
    self: { registration, clients, addEventListener: (type, run) => (listeners[type] = run) },
    navigator: { setAppBadge: async (count) => (seen.badge = count) },
    caches: { open: async () => storage && cache },
    async fetch(url, options) {
      if (options)
        seen.posted.push([url, options.headers["x-machiavelli-key"], JSON.parse(options.body)]);
      return Response.json(answers[url.slice(ROOT.length)] ?? {});
    },
    importScripts() {},
    Response,
    URL,
  });
  const fire = (type, event) =>
    new Promise((waitUntil) => listeners[type]({ ...event, waitUntil }));
  return Object.assign(seen, {
    fire,
    push(room, seconds, fields = {}) {
      const usual = { title: `${room} ${seconds}`, body: "", my_turn: true, deadline: null };
      const message = { ...usual, room, at: NOW + seconds, ...fields };
      return fire("push", { data: { json: () => message } });
    },
    page: (data) => fire("message", { data }),
    titles: () => seen.shown.map(({ title }) => title),
  });
}

const table = (room, seconds, fields) => ({ room, at: NOW + seconds, deadline: null, ...fields });

test("a newer push replaces the older of its table, and the icon counts the tables", async () => {
  const phone = browser();
  await Promise.all([phone.push("a", 1), phone.push("b", 2), phone.push("a", 3)]);
  assert.deepEqual(phone.titles(), ["b 2", "a 3"]);
  assert.equal(phone.badge, 2);
  await phone.push("a", 4, { my_turn: false });
  assert.equal(phone.badge, 1);
});

test("a push that is repeated or overtaken shows as one, silently, after a restart too", async () => {
  const before = browser();
  await before.push("a", 2, { my_turn: false });
  assert.equal(before.shown[0].silent, false);
  const phone = browser({ storage: before.storage });
  for (const seconds of [2, 1]) {
    await phone.push("a", seconds, { my_turn: seconds === 1 });
    assert.deepEqual(phone.titles(), ["a 2"]);
    assert.deepEqual([phone.shown[0].silent, phone.badge], [true, 0]);
  }
});

test("every push shows something, though it is unreadable or storage is broken", async () => {
  const phone = browser({ storage: null });
  await phone.fire("push", { data: null });
  await phone.fire("push", { data: { json: () => JSON.parse("{") } });
  await phone.push("a", 1);
  assert.deepEqual(phone.titles(), ["Machiavelli", "a 1"]);
});

test("looking at a table clears its notification, and moving clears the count", async () => {
  const phone = browser();
  await phone.push("a", 1);
  await phone.page({ tables: [table("a", 2, { my_turn: true })] });
  assert.deepEqual(phone.titles(), ["a 1"]);
  await phone.page({ tables: [table("a", 3, { my_turn: true, seen: true })] });
  assert.deepEqual([phone.titles(), phone.badge], [[], 1]);
  await phone.page({ tables: [table("a", 4, { my_turn: false, seen: true })] });
  assert.equal(phone.badge, 0);
});

test("the home page corrects the count, but not with what a push has overtaken", async () => {
  const phone = browser();
  for (const room of ["played", "left", "newer"]) await phone.push(room, 5);
  const tables = [table("played", 6, { my_turn: false }), table("newer", 4, { my_turn: false })];
  await phone.page({ tables, all: true });
  assert.deepEqual([phone.titles(), phone.badge], [["newer 5"], 1]);
});

test("a turn whose deadline has passed is not counted", async () => {
  const phone = browser();
  await phone.push("a", -20, { deadline: NOW - 10 });
  await phone.push("b", 0, { deadline: NOW + 3600 });
  assert.equal(phone.badge, 1);
});

test("a tap focuses the table's tab, or else opens one: never the TV's or another's", async () => {
  const focused = [];
  const tab = (path) => ({ url: ROOT + path, focus: async () => focused.push(path) });
  const phone = browser({ tabs: [tab(""), tab("r/a#tv"), tab("r/ab"), tab("r/b/")] });
  for (const room of ["a", "b"]) {
    await phone.push(room, 1);
    await phone.fire("notificationclick", { notification: phone.shown[0] });
  }
  assert.deepEqual([phone.opened, focused, phone.shown], [[`${ROOT}r/a`], ["r/b/"], []]);
});

test("chat and a seat's recovery neither replace a turn nor go with it, until the table is seen", async () => {
  const phone = browser();
  await phone.push("a", 1, { channel: "seat" });
  await phone.push("a", 2, { channel: "game" });
  for (const seconds of [3, 4]) await phone.push("a", seconds, { channel: "chat" });
  assert.deepEqual(phone.titles(), ["a 1", "a 2", "a 4"]);
  await phone.page({ tables: [table("a", 5, { my_turn: false })] });
  assert.deepEqual(phone.titles(), ["a 1", "a 4"]);
  await phone.page({ tables: [table("a", 6, { my_turn: false, seen: true })] });
  assert.deepEqual(phone.titles(), []);
});

test("a subscription that the browser has dropped is made again for this device", async () => {
  const answers = { "api/info": { push_key: "key" }, "api/me/key": { key: "mine" } };
  const phone = browser({ answers });
  await phone.page({ choices: { on: true, language: "it" } });
  await phone.fire("pushsubscriptionchange");
  const body = { subscription: { endpoint: "for key" }, language: "it" };
  assert.deepEqual(phone.posted, [[`${ROOT}api/me/push`, "mine", body]]);
  await phone.page({ choices: { on: false } });
  await phone.fire("pushsubscriptionchange");
  assert.equal(phone.posted.length, 1);
});
