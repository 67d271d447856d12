// The server keeps a copy of this browser's seats in a cookie, which outlives its storage.

import { load } from "../base/needs.js";
import { preferences } from "../base/preferences.js";
import { dropSeat, heldSeats, holdSeat } from "../base/seats.js";
import { request } from "../net/api.js";

/** @import { PlayerInfo, Rules, StateFrame } from "../net/frames" */
/**
 * @typedef {{room: string, token: string}} Key
 * @typedef {Pick<PlayerInfo, "id" | "name" | "bot"> & {colour: number, put_out: boolean}} Sitter
 * @typedef {Pick<StateFrame, "phase" | "practice" | "turn" | "deadline" | "paused" | "winners">
 *   & {title: string | null, rules: Rules, updated: number, players: Sitter[]}} RoomInfo
 * @typedef {{status: "seated", seat: number, table: RoomInfo}
 *   | {status: "claimed" | "unseated" | "no_room" | "damaged"}} SeatInfo
 */

// Long enough for a socket to open, so that a linked seat is kept before its table is even drawn.
const TRUSTED_MS = 10_000;
/** When the cookie was last found to have no seat in a room. @type {Map<string, number>} */
const foundEmpty = new Map();

/** @returns {Promise<Key[]>} */
export async function keysInCookie() {
  return (await request("api/seats")).seats;
}

/**
 * What each key opens. Those that open a seat go into the cookie if `keep` is set.
 * @param {Key[]} keys
 * @returns {Promise<SeatInfo[]>}
 */
export async function tryKeys(keys, { keep = false } = {}) {
  const seats = keys.map(({ room, token }) => ({ room, token }));
  const credentials = keep ? "same-origin" : "omit";
  return (await request("api/seats", { seats }, { credentials })).seats;
}

/**
 * @param {string} room
 * @param {string} token
 */
export async function seatInfo(room, token) {
  return (await tryKeys([{ room, token }]))[0];
}

/**
 * The token of this browser's own seat in a room: the stored one, else the cookie's.
 * @param {string} room
 * @returns {Promise<string | null>}
 */
export async function recoverSeat(room) {
  const stored = heldSeats()[room]?.token;
  if (stored) return stored;
  if (Date.now() < (foundEmpty.get(room) ?? 0) + TRUSTED_MS) return null;
  const keys = await keysInCookie().catch(() => null);
  const key = keys?.find((each) => each.room === room);
  if (keys && !key) foundEmpty.set(room, Date.now());
  if (!key) return null;
  const [info] = await tryKeys([key], { keep: true }).catch(() => []);
  return info?.status === "unseated" ? null : key.token;
}

/**
 * Keeps a seat that the server has accepted, in storage and in the cookie. Where this browser has
 * another player's seat, this one lasts only for the tab, unless it is to `replace` that.
 * @param {string} room
 * @param {string} token
 * @param {number} [player]
 * @returns {Promise<boolean>} whether it is kept
 */
export async function keepSeat(room, token, player, { replace = false } = {}) {
  try {
    const own = await recoverSeat(room);
    if (own && own !== token) {
      const info = replace ? null : await seatInfo(room, own);
      if (info?.status === "seated" && info.table.players[info.seat].id !== player) return false;
      if (replace) await silence({ room, token: own });
      dropSeat(room, own);
    }
  } catch {
    return false;
  }
  if (!holdSeat(room, token, player)) return false;
  foundEmpty.delete(room);
  await tryKeys([{ room, token }], { keep: true }).catch(() => {});
  return true;
}

/** A seat that this browser gives up must stop notifying it. @param {Key} key */
export async function silence(key) {
  if (!preferences().notify) return;
  await load(import("../push/device.js")).then(
    (push) => push.silence(key),
    () => {},
  );
}
