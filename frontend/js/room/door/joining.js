// Asking the server for a seat.

import { recallInTab, rememberInTab } from "../../base/storage.js";
import { Refusal, request } from "../../net/api.js";
import { randomId } from "../../net/ids.js";

/** Whether this tab asked for a seat and never heard the answer. @param {string} room */
export function awaitsSeat(room) {
  return recallInTab(`key.${room}`, "") !== "";
}

/**
 * The request's key is kept until it is answered, so asking again cannot cost a second seat.
 * @param {string} room
 * @param {string} name
 * @returns {Promise<string>} the seat's token
 * @throws {Refusal}
 */
export async function askForSeat(room, name, { guest = false } = {}) {
  const place = guest ? `key.${room}.${name}` : `key.${room}`;
  const key = recallInTab(place, randomId());
  rememberInTab(place, key);
  try {
    const { token } = await request(`api/rooms/${room}/seats`, { name, key, next: true });
    rememberInTab(place, null);
    return token;
  } catch (refusal) {
    const final = refusal instanceof Refusal && ["full", "locked"].includes(refusal.code);
    if (final) rememberInTab(place, null);
    throw refusal;
  }
}
