// The seats that this browser holds. Each tab also keeps its own, so two people can share a browser.

import { recall, recallInTab, remember, rememberInTab } from "./storage.js";

/** @typedef {{token: string, player?: number, seen: number, solo?: boolean}} HeldSeat `solo`: among bots */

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
 * Uses a token in this tab and keeps it, unless this browser keeps another's seat in that room.
 * @param {string} room
 * @param {string} token
 * @param {number} [player] the player's id
 * @returns {boolean} whether it is kept
 */
export function holdSeat(room, token, player) {
  trySeat(room, token);
  const held = heldSeats()[room];
  const mine = !held || held.token === token || (player !== undefined && held.player === player);
  if (mine) storeSeats({ [room]: { ...held, token, player, seen: Date.now() } });
  return mine;
}

/** @param {Record<string, HeldSeat>} seats by room; they replace what is kept there */
export function storeSeats(seats) {
  remember("seats", { ...heldSeats(), ...seats });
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
