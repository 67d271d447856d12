// The seats that this browser holds. Each tab also keeps its own, so two people can share a browser.

import { recall, recallInTab, remember, rememberInTab } from "./storage.js";

/** @typedef {{token: string, player?: number, seen: number}} HeldSeat */

/** @returns {Record<string, HeldSeat>} by room */
export function heldSeats() {
  return recall("seats", {});
}

/**
 * @param {string} room
 * @returns {string | null}
 */
export function tokenFor(room) {
  return recallInTab(`seat.${room}`, null) ?? heldSeats()[room]?.token ?? null;
}

/**
 * Uses a token in this tab only, so that a wrong link cannot displace a good seat.
 * @param {string} room
 * @param {string} token
 */
export function trySeat(room, token) {
  rememberInTab(`seat.${room}`, token);
}

/**
 * @param {string} room
 * @param {string} token
 * @param {number} [player] the player's id
 */
export function holdSeat(room, token, player) {
  trySeat(room, token);
  remember("seats", { ...heldSeats(), [room]: { token, player, seen: Date.now() } });
}

/**
 * @param {string} room
 * @param {string} token
 */
export function dropSeat(room, token) {
  if (recallInTab(`seat.${room}`, "") === token) rememberInTab(`seat.${room}`, null);
  const { [room]: held, ...others } = heldSeats();
  if (held?.token === token) remember("seats", others);
}
