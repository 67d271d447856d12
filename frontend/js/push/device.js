// This browser's notifications: what stands in their way, its subscription, and its worker.

import { locale } from "../base/i18n.js";
import { prefer, preferences } from "../base/preferences.js";
import { heldSeats } from "../base/seats.js";
import { recall, remember } from "../base/storage.js";
import { addressOf, request } from "../net/api.js";

/** @import { PushAddress } from "../net/frames" */
/** @typedef {"insecure" | "install" | "unsupported" | "denied"} Obstacle */
/**
 * `server_off`, `no_service` and `refused` leave only what an open page can show.
 * @typedef {{subscription: PushAddress, fault?: undefined}
 *   | {subscription?: undefined, fault: "server_off" | "no_service" | "refused" | "offline"}} Link
 */
/** @typedef {{room: string, at: number, my_turn: boolean, deadline: number | null, seen?: boolean}} Table */

// Some browsers never answer when they cannot reach their push service.
const PATIENCE_MS = 20_000;
const MOST_SEATS = 50;
const MOST_REMEMBERED = 200;

/** @type {Promise<Link> | undefined} */
let linking;

/** @returns {Obstacle | undefined} */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if ("Notification" in window && "PushManager" in window && "serviceWorker" in navigator) {
    return Notification.permission === "denied" ? "denied" : undefined;
  }
  // Only Apple's phones and tablets have both, whatever they call themselves.
  const inAppleTab = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;
  return inAppleTab ? "install" : "unsupported";
}

export function isOn() {
  return preferences().notify && !obstacle() && Notification.permission === "granted";
}

/** Must be called straight from a tap. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return;
  prefer({ notify: true });
  linking = undefined;
  await renew();
}

/** The push service then tells each table, the next time that it writes. */
export async function turnOff() {
  prefer({ notify: false });
  linking = undefined;
  const registration = await navigator.serviceWorker.getRegistration(addressOf("./"));
  registration?.active?.postMessage({ tables: [], all: true, choices: choices() });
  const subscription = await registration?.pushManager.getSubscription();
  await subscription?.unsubscribe().catch(() => {});
}

/**
 * @param {"muted" | "declined"} mark
 * @returns {string[]} rooms
 */
export function marked(mark) {
  return recall(`push.${mark}`, []);
}

/**
 * @param {"muted" | "declined"} mark
 * @param {string} room
 * @param {boolean} on
 */
export function setMark(mark, room, on) {
  const others = marked(mark).filter((each) => each !== room);
  remember(`push.${mark}`, (on ? [...others, room] : others).slice(-MOST_REMEMBERED));
  tellWorker({ choices: choices() });
}

/** The subscription, or why there is none. Only an answer that may soon change is asked again. */
export async function link() {
  linking ??= subscribe();
  const found = await linking;
  if (found.fault === "offline") linking = undefined;
  return found;
}

/** Gives the subscription to every table that is not muted: the browser may have changed it. */
export async function renew() {
  const { subscription } = await link();
  tellWorker({ choices: choices() });
  if (!subscription) return;
  const muted = marked("muted");
  const seats = Object.entries(heldSeats())
    .filter(([room]) => !muted.includes(room))
    .sort(([, a], [, b]) => Number(a.solo ?? 0) - Number(b.solo ?? 0) || b.seen - a.seen)
    .slice(0, MOST_SEATS)
    .map(([room, { token }]) => ({ room, token }));
  try {
    await request("api/subscriptions", { subscription, language: locale(), seats });
    remember("push.renewed", signature(subscription));
  } catch (refusal) {
    const { code } = /** @type {{code: string}} */ (refusal);
    if (code === "forbidden") linking = Promise.resolve({ fault: "refused" });
  }
}

/** @param {PushAddress} subscription */
export async function renewIfChanged(subscription) {
  if (recall("push.renewed", "") !== signature(subscription)) await renew();
}

/**
 * Ends the pushes of one seat. It throws if the server cannot be told.
 * @param {{room: string, token: string}} seat
 */
export async function silence({ room, token }) {
  const { subscription } = isOn() ? await link() : {};
  const seats = [{ room, token }];
  if (subscription) await request("api/subscriptions", { subscription, seats, on: false });
}

/**
 * The home page has learnt how all of this browser's tables stand.
 * @param {{room: string, myTurn: boolean, deadline: number | null, updated: number}[]} seats
 */
export async function homeOpened(seats) {
  if (!isOn()) return;
  const tables = seats.map(({ room, myTurn, deadline, updated }) => ({
    room,
    my_turn: myTurn,
    deadline,
    at: updated,
  }));
  const first = !linking;
  await Promise.all([tellWorker({ tables, all: true }), first && renew()]);
}

/** @param {{tables?: Table[], all?: boolean, choices?: object, message?: object}} news */
export async function tellWorker(news) {
  if (isOn()) (await worker().catch(() => undefined))?.active?.postMessage(news);
}

function choices() {
  return { on: isOn(), language: locale(), muted: marked("muted") };
}

/** @param {PushAddress} subscription */
function signature(subscription) {
  return `${locale()} ${subscription.keys.p256dh} ${subscription.endpoint}`;
}

/** @type {Promise<unknown> | undefined} */
let registering;

async function worker() {
  registering ??= navigator.serviceWorker.register(addressOf("sw.js")).catch((error) => {
    registering = undefined;
    throw error;
  });
  await registering;
  return navigator.serviceWorker.ready;
}

/** @returns {Promise<Link>} */
async function subscribe() {
  const info = await request("api/info").catch(() => undefined);
  if (!info) return { fault: "offline" };
  if (!info.push_key) return { fault: "server_off" };
  const subscription = await Promise.race([
    subscriptionFor(info.push_key).catch(() => undefined),
    /** @type {Promise<undefined>} */ (new Promise((late) => setTimeout(late, PATIENCE_MS))),
  ]);
  if (!subscription) return { fault: "no_service" };
  return {
    subscription: /** @type {PushAddress} */ (/** @type {unknown} */ (subscription.toJSON())),
  };
}

/** @param {string} key the server's, in base64url */
async function subscriptionFor(key) {
  const { pushManager } = await worker();
  const digits = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(digits, (digit) => digit.charCodeAt(0));
  const held = await pushManager.getSubscription();
  const heldKey = held?.options.applicationServerKey;
  if (held && heldKey && String(new Uint8Array(heldKey)) === String(bytes)) return held;
  // One made for another key, as before a database was replaced, would receive nothing.
  await held?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}
