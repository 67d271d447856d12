// This device's key to my profile, which is made when there is first something to keep.

import { prefer, preferences } from "../base/preferences.js";
import { allSeats, changeSeats, storeSeat } from "../base/seats.js";
import { recall, remember } from "../base/storage.js";
import { Refusal, request, shrug } from "../net/api.js";
import { keepCopy, onProfile, profileCopy } from "./copy.js";
import { anythingUnsent, offerSeatsAgain, sendResults, sendSeats } from "./unsent.js";

export { onProfile };

/** @import { Key, Profile } from "./types" */
/**
 * A key that the server does not know is not thrown away: its database may yet be restored.
 * @typedef {object} Keys
 * @property {string} [key]
 * @property {boolean} [unknown] the server has said so of `key`
 * @property {string} [former] the unknown key that `key` followed
 * @property {string} [bringing] the key of a profile that is still to be merged into this one
 */

const FRESH_MS = 10_000;
const RETRY_MS = 30_000;

/** @type {Promise<boolean> | undefined} */
let running;
/** @type {Promise<boolean> | undefined} */
let following;
let answeredAt = -Infinity;
let trouble = "";
/** @type {number | undefined} */
let retry;

/** @returns {Keys} */
const keys = () => recall("keys", {});

/** @returns {string | undefined} unless the device has no profile, or was signed out */
export function deviceKey() {
  return keys().unknown ? undefined : keys().key;
}

/** Whether another device removed this one, or the profile is gone. */
export function wasSignedOut() {
  return keys().unknown === true;
}

/** Whether somebody has played on this device, or on another of its profile's. */
export function hasPast() {
  const { tables = [], daily = {}, levels = {}, progress = {} } = profileCopy() ?? {};
  const played = Object.values(levels).some(({ played }) => played);
  return (
    played || [tables, daily, progress].some((part) => Object.keys(part).length) || anythingUnsent()
  );
}

/** The code with which the last refresh was refused, or "". */
export function profileTrouble() {
  return trouble;
}

/** Makes this device that of another profile, or of none. @param {Keys | null} next */
export function useKeys(next) {
  remember("keys", next);
  if (next) offerSeatsAgain();
  keepCopy(null);
}

/**
 * A request under `api/me`, with this device's key.
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method]
 * @throws {Refusal}
 */
export async function askProfile(path, body, method = body ? "POST" : "GET") {
  const { key } = keys();
  try {
    return await request(`api/me${path}`, body, { method, token: key });
  } catch (error) {
    if (error instanceof Refusal && error.code === "unknown_key" && key && key === keys().key) {
      remember("keys", { ...keys(), unknown: true });
      keepCopy(null);
    }
    throw error;
  }
}

/**
 * As `askProfile`, and the copy shows the change before this returns.
 * @param {string} path
 * @param {object | undefined} body
 * @param {string} method
 */
export async function changeProfile(path, body, method) {
  const answer = await askProfile(path, body, method);
  await refreshAgain();
  return answer;
}

/**
 * Sends what the profile lacks, and fetches it. Callers at the same time share one exchange.
 * @returns {Promise<boolean>} whether the server answered
 */
export function refreshProfile({ unlessFresh = false } = {}) {
  if (!running && unlessFresh && performance.now() < answeredAt + FRESH_MS) {
    return Promise.resolve(true);
  }
  running ??= exchange()
    .then(
      () => "",
      (error) => shrug(error) ?? error.code,
    )
    .then((code) => {
      trouble = code;
      clearTimeout(retry);
      if (!trouble) answeredAt = performance.now();
      else if (anythingUnsent()) retry = setTimeout(refreshProfile, RETRY_MS);
      return !trouble;
    })
    .finally(() => {
      running = undefined;
    });
  return running;
}

/** After a change, which an exchange that is under way may have missed. */
export function refreshAgain() {
  following ??= Promise.resolve(running).then(() => {
    following = undefined;
    return refreshProfile();
  });
  return following;
}

/** For what the player has just done. A device that was signed out begins a new profile with it. */
export async function keepInProfile() {
  if (wasSignedOut() && (await refreshAgain()) && wasSignedOut()) useKeys({ former: keys().key });
  return refreshAgain();
}

/** For what needs a profile though there is nothing in it yet. @throws {Refusal} */
export async function needProfile() {
  await keepInProfile();
  if (deviceKey()) return;
  await create();
  await refreshAgain();
}

async function exchange() {
  if (!keys().key && !keys().former) await readCookies();
  if (!keys().key && anythingUnsent()) await create();
  if (!keys().key) return;
  try {
    if (!wasSignedOut()) await send();
    await fetchCopy();
  } catch (error) {
    if (!wasSignedOut() || !(error instanceof Refusal) || error.code !== "unknown_key") throw error;
    const { former } = keys();
    if (!former) return;
    remember("keys", { key: former, unknown: true });
    await exchange();
  }
}

/** Cookies outlive storage: the key's, or else those in which an older page kept its seats. */
async function readCookies() {
  const [{ key }, { seats }] = await Promise.all([request("api/me/key"), request("api/seats")]);
  if (keys().key) return;
  if (key) return remember("keys", { key });
  for (const { room, token } of /** @type {Key[]} */ (seats)) {
    if (!allSeats().some((seat) => seat.room === room)) storeSeat({ room, token, guest: false });
  }
}

async function create() {
  const { key } = await request("api/me", { name: preferences().name || null });
  // Another tab may have been quicker.
  if (!keys().key) remember("keys", { ...keys(), key });
}

async function send() {
  const { bringing } = keys();
  if (bringing) {
    await askProfile("/merge", { key: bringing }).catch(passOver);
    remember("keys", { ...keys(), bringing: undefined });
  }
  /** @param {object} body */
  const post = (body) => askProfile("/import", body);
  await sendSeats(post).catch(passOver);
  await sendResults(post).catch(passOver);
  const { name } = preferences();
  const copy = profileCopy();
  if (name && copy && name !== copy.name) await askProfile("", { name }, "PATCH").catch(passOver);
}

/** What the server will not take must not hold up the rest. @param {unknown} error */
function passOver(error) {
  shrug(error);
  const { code } = /** @type {Refusal} */ (error);
  if (["offline", "unknown_key", "unavailable", "rate_limited"].includes(code)) throw error;
}

async function fetchCopy() {
  const { key } = keys();
  const { name } = preferences();
  /** @type {Profile} */
  const profile = await askProfile("");
  if (key !== keys().key) return;
  if (wasSignedOut()) remember("keys", { ...keys(), unknown: undefined });
  if (profile.name && name === preferences().name) prefer({ name: profile.name });
  // A guest who was let go on another device leaves this one too.
  const gone = profileCopy()?.tables.filter((was) => was.guest && !lists(profile, was)) ?? [];
  if (gone.length) changeSeats((seats) => seats.filter((seat) => !lists({ tables: gone }, seat)));
  keepCopy(profile);
}

/**
 * @param {Pick<Profile, "tables"> | null} profile
 * @param {{room: string, player?: number}} seat
 */
export function lists(profile, { room, player }) {
  return profile?.tables.find((table) => table.room === room && table.player === player);
}
