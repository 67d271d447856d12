// What this device has and the profile lacks: a year in an older page, or an hour with no signal.
// It is worked out afresh each time, so there is no queue to lose or to send twice.

import { allSeats, changeSeats } from "../base/seats.js";
import { recall, remember } from "../base/storage.js";
import { serverNow } from "../base/time.js";
import { randomId } from "../net/ids.js";
import { unsentDays } from "./daily.js";
import { forgetSentLevels, unsentLevels } from "./ladder.js";
import { unsentProgress } from "./progress.js";

/** @import { Seat } from "../base/seats.js" */
/** @typedef {(body: object) => Promise<{seats: {status: string}[]}>} Post */

const SEATS_AT_ONCE = 50;
const DAY = 86_400;
// A room that the server lacks may come back with a backup.
const MISSING_DAYS = 60;
const WELL_FORMED = /^[a-z\d]{1,32} [\w-]{1,64}$/;

function unsentSeats() {
  return allSeats().filter(
    ({ room, token, offered, asked = 0 }) =>
      !offered && asked + DAY < serverNow() && WELL_FORMED.test(`${room} ${token}`),
  );
}

function unsentResults() {
  const results = { daily: unsentDays(), progress: unsentProgress(), levels: unsentLevels() };
  return Object.values(results).some((part) => Object.keys(part).length) ? results : null;
}

export function anythingUnsent() {
  return unsentSeats().length > 0 || unsentResults() !== null;
}

/** It lets the server count a request once, though its answer was lost. */
function source() {
  const id = recall("source", randomId());
  remember("source", id);
  return id;
}

/** @param {Post} post */
export async function sendResults(post) {
  const results = unsentResults();
  if (!results) return;
  await post({ source: source(), ...results });
  forgetSentLevels();
}

/** @param {Post} post */
export async function sendSeats(post) {
  const waiting = unsentSeats();
  const muted = new Set([recall("push.muted", /** @type {string[]} */ ([]))].flat());
  for (let start = 0; start < waiting.length; start += SEATS_AT_ONCE) {
    const batch = waiting.slice(start, start + SEATS_AT_ONCE);
    const seats = batch.map(({ room, token, guest }) => ({
      room,
      token,
      guest,
      ...(muted.has(room) && { muted: true }),
    }));
    const answer = await post({ source: source(), seats });
    const statuses = new Map(batch.map(({ token }, n) => [token, answer.seats[n].status]));
    changeSeats((held) => held.flatMap((seat) => afterAnswer(seat, statuses.get(seat.token))));
  }
  if (!unsentSeats().length) remember("push.muted", null);
}

/**
 * @param {Seat} seat
 * @param {string | undefined} status
 * @returns {Seat[]} none, if its token is of no more use
 */
function afterAnswer(seat, status) {
  const { room, token, player, guest, missing = serverNow() } = seat;
  if (status === "kept" || status === "taken")
    return [{ room, token, player, guest, offered: true }];
  if (status === "unseated") return [];
  if (status !== "no_room" && status !== "damaged") return [seat];
  return missing + MISSING_DAYS * DAY < serverNow()
    ? []
    : [{ ...seat, missing, asked: serverNow() }];
}

/** For a profile that is new to this device. */
export function offerSeatsAgain() {
  changeSeats((seats) => seats.map(({ offered, asked, ...seat }) => seat));
}
