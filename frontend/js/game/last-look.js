// When this player last had the table in sight, and so what they have missed.

import { recall, remember } from "../base/storage.js";
import { TURN_ENDS } from "./fresh.js";

/** @import { StateFrame } from "../net/frames" */

/** A shorter absence from a live game is a reload or a glance at a message. */
const WORTH_TELLING_SECONDS = 120;

/** @param {string} room @param {StateFrame} state */
export function noteLook(room, { now }) {
  remember(`looked.${room}`, now);
}

/**
 * The time from which turns deserve a playback, or null when none does.
 * @param {string} room
 * @param {StateFrame} state
 */
export function missedSince(room, { history, you, turn, deadline, rules, now }) {
  const looked = Number(recall(`looked.${room}`, 0));
  const turns = history.filter(({ kind }) => TURN_ENDS.includes(kind));
  // A turn taken by hand on another device was a look too.
  const own = turns.findLast((news) => news.seat === you && !news.automatic && !news.timed_out);
  const since = Math.max(looked, own?.at ?? 0);
  const hurried = turn === you && deadline !== null;
  const wanted =
    rules.correspondence || (looked && now - since > WORTH_TELLING_SECONDS && !hurried);
  const missed = turns.some(({ kind, at }) => kind === "played" && at > since);
  return you !== null && wanted && missed ? since : null;
}
