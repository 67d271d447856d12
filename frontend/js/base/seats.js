// The tokens that this device plays with. A tab may be lent another, which is kept nowhere else.

import { recall, recallInTab, remember, rememberInTab } from "./storage.js";

/**
 * @typedef {object} HeldSeat
 * @property {string} token
 * @property {number} [player]
 * @property {boolean} [offered] the profile has been given it
 * @property {number} [missing] since when the server has lacked its room, in Unix seconds
 * @property {number} [asked] when it last said so
 * @typedef {HeldSeat & {room: string, guest: boolean}} Seat
 */

/** @returns {Record<string, HeldSeat>} my own, by room */
export function heldSeats() {
  return recall("seats", {});
}

/** @returns {Seat[]} my own and my guests' */
export function allSeats() {
  const own = Object.entries(heldSeats()).map(([room, seat]) => ({ ...seat, room, guest: false }));
  const guests = recall("guests", /** @type {Seat[]} */ ([]));
  return [...own, ...(Array.isArray(guests) ? guests : [])].filter(
    (seat) => typeof seat?.token === "string",
  );
}

/** @param {(seats: Seat[]) => Seat[]} change */
export function changeSeats(change) {
  const seats = change(allSeats());
  const own = seats.filter(({ guest }) => !guest).map(({ room, guest, ...seat }) => [room, seat]);
  const guests = seats.filter(({ guest }) => guest);
  remember("seats", own.length ? Object.fromEntries(own) : null);
  remember("guests", guests.length ? guests : null);
}

/** In the order in which they sat down. @param {string} room */
export function guestsAt(room) {
  return allSeats().filter((seat) => seat.guest && seat.room === room);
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
 * Uses a token in this tab and keeps it, unless this device keeps another's seat in that room.
 * @param {string} room
 * @param {string} token
 * @param {number} [player] the player's id
 * @returns {boolean} whether it is kept
 */
export function holdSeat(room, token, player) {
  trySeat(room, token);
  const held = heldSeats()[room];
  const mine = !held || isSame(held, { token, player });
  if (mine) storeSeat({ room, token, player, guest: false });
  return mine;
}

/**
 * @param {string} room
 * @param {string} token
 * @param {number} [player]
 */
export function holdGuest(room, token, player) {
  storeSeat({ room, token, player, guest: true });
}

/** It takes the place of any other token of its player. @param {Seat} seat */
export function storeSeat(seat) {
  changeSeats((seats) => {
    const at = seats.findIndex((each) => each.room === seat.room && isSame(each, seat));
    if (at < 0) return [...seats, seat];
    const before = seats[at].token === seat.token && seats[at].guest === seat.guest && seats[at];
    seats[at] = { ...before, ...seat, player: seat.player ?? seats[at].player };
    return seats;
  });
}

/**
 * @param {HeldSeat} a
 * @param {HeldSeat} b of the same room
 */
export function isSame(a, b) {
  return a.token === b.token || (a.player !== undefined && a.player === b.player);
}

/**
 * @param {string} room
 * @param {string} token
 */
export function dropSeat(room, token) {
  if (recallInTab(`seat.${room}`, "") === token) rememberInTab(`seat.${room}`, null);
  changeSeats((seats) => seats.filter((seat) => seat.room !== room || seat.token !== token));
}
