// Shows pushes, leads a tap to its table and counts the turns that wait.

/** @typedef {{at: number, my_turn: boolean, deadline: number | null}} Turn */
/** @typedef {Turn & {room: string, title: string, body: string, language: string, channel?: string}} Message */
/** @typedef {Turn & {room: string, seen?: boolean}} Table what a page knows of a room */

const { registration } = worker;
// What one channel shows never replaces or withdraws another's.
const GAME = "game";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One job at a time, as each reads what the last one kept.
 * @param {ExtendableEvent} event
 * @param {() => Promise<unknown>} job
 */
function inTurn(event, job) {
  queue = queue.then(job, job);
  event.waitUntil(queue);
}

worker.addEventListener("push", (event) => inTurn(event, () => receive(readMessage(event))));

worker.addEventListener("message", (event) => {
  const { message, tables, all, choices } = event.data;
  if (message) inTurn(event, () => receive(message));
  if (tables) inTurn(event, () => learn(tables, all));
  if (choices) inTurn(event, () => keep("choices", choices));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showTable(event.notification.data));
});

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

/**
 * @param {PushEvent} event
 * @returns {Message | undefined}
 */
function readMessage(event) {
  try {
    const message = event.data?.json();
    return message.room && message.title ? message : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Browsers end the subscription of a worker that shows nothing, so every push shows something:
 * one that is repeated or overtaken shows the latest again, without a sound.
 * @param {Message | undefined} message
 */
async function receive(message) {
  if (!message) return show("Machiavelli", ROOT, GAME, {});
  const { channel = GAME } = message;
  const name = `said/${message.room}${channel === GAME ? "" : `/${channel}`}`;
  /** @type {Message | undefined} */
  const before = await kept(name);
  const fresh = !before || before.at < message.at;
  const { room, title, body, language, at } = fresh ? message : before;
  const options = { body, lang: language, timestamp: at * 1000, silent: !fresh };
  await show(title, addressOf(room), channel, options);
  if (fresh) await keep(name, message);
  await noteTurn(message);
  await countTurns();
}

/**
 * @param {string} title
 * @param {string} address
 * @param {string} channel
 * @param {NotificationOptions} options
 */
async function show(title, address, channel, options) {
  // Safari does not replace by tag.
  await withdraw(address, channel);
  await registration.showNotification(title, {
    ...options,
    tag: tagOf(address, channel),
    data: address,
    icon: `${STATIC}icons/icon-192.png`,
    badge: `${STATIC}icons/badge-96.png`,
  });
}

/** @param {string} address @param {string} [channel] with none, all of that table's */
async function withdraw(address, channel) {
  for (const notification of await registration.getNotifications().catch(() => [])) {
    const isOfTable = notification.data === address;
    if (isOfTable && (!channel || notification.tag === tagOf(address, channel)))
      notification.close();
  }
}

/**
 * @param {Table[]} tables
 * @param {boolean} all whether this browser has no others
 */
async function learn(tables, all) {
  if (all) await forgetAllBut(tables);
  for (const table of tables) {
    await noteTurn(table);
    /** @type {Message | undefined} */
    const said = await kept(`said/${table.room}`);
    const outdated = said?.my_turn && !table.my_turn && said.at <= table.at;
    if (table.seen || outdated)
      await withdraw(addressOf(table.room), table.seen ? undefined : GAME);
  }
  await countTurns();
}

/** @param {Table[]} tables */
async function forgetAllBut(tables) {
  for (const name of await keptNames()) {
    const [, room] = name.split("/");
    if (!room || tables.some((table) => table.room === room)) continue;
    await onShelf((cache) => cache.delete(SHELF + name));
    await withdraw(addressOf(room));
  }
}

/** @param {Table} table */
async function noteTurn({ room, at, my_turn, deadline }) {
  const known = await kept(`turn/${room}`);
  if (!known || known.at <= at) await keep(`turn/${room}`, { at, my_turn, deadline });
}

async function countTurns() {
  const names = (await keptNames()).filter((name) => name.startsWith("turn/"));
  /** @type {(Turn | undefined)[]} */
  const turns = await Promise.all(names.map(kept));
  const now = Date.now() / 1000;
  const waiting = turns.filter((turn) => turn?.my_turn && (turn.deadline ?? Infinity) > now);
  await navigator.setAppBadge?.(waiting.length).catch(() => {});
}

/** @param {string} address */
async function showTable(address) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find(({ url }) => tagOf(url) === tagOf(address) && !url.endsWith("#tv"));
  const focused = await open?.focus().catch(() => null);
  if (!focused) await worker.clients.openWindow(address);
}

/** The browser has dropped its subscription. The cookie gives this device's key. */
async function subscribeAgain() {
  const choices = await kept("choices");
  if (!choices?.on) return;
  /** @param {string} path */
  const get = async (path) => (await fetch(ROOT + path)).json();
  const [{ push_key }, { key }] = await Promise.all([get("api/info"), get("api/me/key")]);
  if (!key) return;
  const subscription =
    (await registration.pushManager.getSubscription()) ??
    (await registration.pushManager.subscribe({
      userVisibleOnly: true,
      applicationServerKey: push_key,
    }));
  await fetch(`${ROOT}api/me/push`, {
    method: "PUT",
    headers: { "content-type": "application/json", "x-machiavelli-key": key },
    body: JSON.stringify({ subscription, language: choices.language }),
  });
}

/** @param {string} room */
function addressOf(room) {
  return `${ROOT}r/${encodeURIComponent(room)}`;
}

/** @param {string} address */
function tagOf(address, channel = GAME) {
  const path = new URL(address).pathname.replace(/\/$/, "") || "/";
  return channel === GAME ? path : `${path}#${channel}`;
}

// A worker has no localStorage. A cache that fails must never cost a notification.

const SHELF = `${ROOT}kept/`;

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
function kept(name) {
  return onShelf(async (cache) => (await cache.match(SHELF + name))?.json());
}

/**
 * @param {string} name
 * @param {object} value
 */
function keep(name, value) {
  return onShelf((cache) => cache.put(SHELF + name, new Response(JSON.stringify(value))));
}

async function keptNames() {
  const requests = await onShelf((cache) => cache.keys());
  return requests?.map(({ url }) => url.slice(SHELF.length)) ?? [];
}

/**
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 */
async function onShelf(use) {
  try {
    return await use(await caches.open(SHELF));
  } catch {
    return undefined;
  }
}
