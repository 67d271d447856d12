// Small values that follow me between devices, such as my level in practice.

import { recall, remember } from "../base/storage.js";
import { serverNow } from "../base/time.js";
import { profileCopy, somethingToKeep } from "./copy.js";

/** @import { Ranked } from "./types" */

/** Counters that earlier releases kept under names of their own. */
const COUNTERS = ["puzzles.easy", "puzzles.medium", "puzzles.hard", "tutorial"];

/** @returns {Record<string, Ranked>} */
function onDevice() {
  const counters = COUNTERS.map((name) => [name, Array(2).fill(recall(name, 0))]);
  const entries = [...counters, ...Object.entries(recall("progress", {}))];
  return Object.fromEntries(entries.filter(([, ranked]) => ranked?.[0] > 0));
}

/** Those that outrank the profile's. */
export function unsentProgress() {
  const theirs = profileCopy()?.progress ?? {};
  return Object.fromEntries(
    Object.entries(onDevice()).filter(([name, [rank]]) => rank > (theirs[name]?.[0] ?? 0)),
  );
}

/** @param {string} name @returns {Ranked | undefined} */
const ranked = (name) => unsentProgress()[name] ?? profileCopy()?.progress[name];

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 */
export function progressOf(name, fallback) {
  return /** @type {T} */ (ranked(name)?.[1] ?? fallback);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} [rank] the higher stands, so that a device with no signal cannot set me back.
 *   Without one, the later does
 */
export function noteProgress(name, value, rank) {
  const before = ranked(name)?.[0] ?? 0;
  if (rank !== undefined && rank <= before) return;
  const next = rank ?? Math.max(Math.floor(serverNow()), before + 1);
  remember("progress", { ...recall("progress", {}), [name]: [next, value] });
  somethingToKeep();
}
