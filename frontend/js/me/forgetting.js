// Clearing this device's storage of what is no longer of use, or no longer its owner's.

import { prefer } from "../base/preferences.js";
import { allSeats, changeSeats } from "../base/seats.js";
import { keysInTab, remember, rememberInTab, storedKeys } from "../base/storage.js";
import { serverNow } from "../base/time.js";
import { profileCopy } from "./copy.js";

const OF_A_ROOM = /^(?:machiavelli\.)?(?:hand|looked|chat|draft|work)\.([a-z\d]+)/;
const RESULTS = /^(?:daily|progress|puzzles|ladder|tutorial|source)\b/;
const IDLE_SECONDS = 30 * 86_400;

/** Keeps the notes of a table, such as the order of my hand, while it is mine and is played at. */
export function pruneRooms() {
  const listed = profileCopy()?.tables ?? [];
  const inUse = new Set([
    ...listed
      .filter(({ phase, updated }) => phase === "playing" || updated + IDLE_SECONDS > serverNow())
      .map(({ room }) => room),
    ...allSeats().flatMap(({ room, offered }) => (offered ? [] : [room])),
  ]);
  for (const key of storedKeys()) {
    const room = OF_A_ROOM.exec(key)?.[1];
    if (room && !inUse.has(room)) remember(key, null);
  }
}

/** @param {(seat: import("../base/seats.js").Seat) => unknown} [which] */
export function forgetSeats(which = () => true) {
  changeSeats((seats) => seats.filter((seat) => !which(seat)));
  for (const key of keysInTab()) if (key.startsWith("seat.")) rememberInTab(key, null);
}

export function forgetResults() {
  for (const key of storedKeys()) if (RESULTS.test(key)) remember(key, null);
  prefer({ name: "" });
}
