// This device's notifications, for all my tables: what stands in their way, its subscription, and its worker.

import { locale } from "../base/i18n.js";
import { prefer, preferences } from "../base/preferences.js";
import { recall, remember } from "../base/storage.js";
import { thisDevice } from "../me/copy.js";
import { changeProfile, deviceKey } from "../me/profile.js";
import { addressOf, Refusal, request, shrug } from "../net/api.js";

/** @import { PushAddress } from "../net/frames" */
/** @typedef {"insecure" | "install" | "unsupported" | "denied"} Obstacle */
/** @typedef {"server_off" | "no_service" | "refused" | "offline"} Fault it leaves only what an open page can show */
/** @typedef {{subscription?: PushAddress, fault?: Fault}} Link */
/** @typedef {{room: string, at: number, my_turn: boolean, deadline: number | null, seen?: boolean}} Table */

// Some browsers never answer when they cannot reach their push service.
const PATIENCE_MS = 20_000;
const MOST_REMEMBERED = 200;

/** @type {Promise<Link> | undefined} */
let linking;
/** @type {Promise<Fault | undefined> | undefined} */
let mending;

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

/** Whether the server has said that it will push to this device. */
export function isSubscribed() {
  return isOn() && thisDevice()?.push === "on";
}

/** Must be called straight from a tap. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return;
  prefer({ notify: true });
  remember("push.ending", null);
  await mending;
  linking = undefined;
  await mend();
}

/** The browser's subscription ends at once. The server is told now, or when there is a signal. */
export async function turnOff() {
  prefer({ notify: false });
  remember("push.ending", true);
  const registration = await navigator.serviceWorker.getRegistration(addressOf("./"));
  registration?.active?.postMessage({ tables: [], all: true, choices: choices() });
  await unsubscribe();
  await mending;
  await mend();
}

/** The tables at which I said no to the offer. @returns {string[]} */
export function declined() {
  return recall("push.declined", []);
}

/** @param {string} room */
export function decline(room) {
  remember("push.declined", [...new Set([...declined(), room])].slice(-MOST_REMEMBERED));
}

/**
 * Brings the server into line with this device.
 * @returns {Promise<Fault | undefined>} why it will not push here, though it should
 */
export function mend() {
  mending ??= align()
    .catch((error) => shrug(error) ?? (error.code === "forbidden" ? "refused" : "offline"))
    .finally(() => {
      mending = undefined;
    });
  return mending;
}

/** @returns {Promise<Fault | undefined>} */
async function align(mayRenew = true) {
  if (recall("push.ending", false)) {
    if (deviceKey()) await changeProfile("/push", undefined, "DELETE");
    remember("push.ending", null);
  }
  // Cleared storage forgets the switch, and the profile does not.
  if ((thisDevice()?.push ?? "off") !== "off") prefer({ notify: true });
  if (!isOn()) return;
  linking ??= subscribe();
  const { subscription, fault } = await linking;
  if (fault === "offline") linking = undefined;
  tellWorker({ choices: choices() });
  if (!subscription || !deviceKey()) return fault;
  if (isSubscribed() && recall("push.renewed", "") === signature(subscription)) return;
  try {
    await changeProfile("/push", { subscription, language: locale() }, "PUT");
    remember("push.renewed", signature(subscription));
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "push_gone") throw error;
    // The push service has dropped what the browser still holds.
    if (!mayRenew) return "no_service";
    await unsubscribe();
    return align(false);
  }
}

async function unsubscribe() {
  linking = undefined;
  const registration = await navigator.serviceWorker.getRegistration(addressOf("./"));
  const subscription = await registration?.pushManager.getSubscription();
  await subscription?.unsubscribe().catch(() => {});
}

/** @param {{tables?: Table[], all?: boolean, choices?: object, message?: object}} news */
export async function tellWorker(news) {
  if (isOn()) (await worker().catch(() => undefined))?.active?.postMessage(news);
}

function choices() {
  return { on: isOn(), language: locale() };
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
