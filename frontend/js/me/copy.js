// This device's copy of my profile, as last seen. Pages read it at once, signal or none.

import { recall, remember } from "../base/storage.js";

/** @import { Profile } from "./types" */

const news = new EventTarget();
/** Parsed once, as a streak reads it for every day. @type {Profile | null | undefined} */
let copy;

export function profileCopy() {
  if (copy === undefined) {
    const kept = recall("profile", /** @type {Profile | null} */ (null));
    const whole = kept?.tables && kept.devices && kept.daily && kept.progress && kept.levels;
    copy = whole ? kept : null;
  }
  return copy;
}

export function thisDevice() {
  return profileCopy()?.devices.find(({ current }) => current);
}

/** @param {Profile | null} profile */
export function keepCopy(profile) {
  copy = profile;
  remember("profile", profile);
  news.dispatchEvent(new Event("change"));
}

/**
 * @param {() => void} listener called when the copy has changed, in this tab or another
 * @param {AbortSignal} [signal]
 */
export function onProfile(listener, signal) {
  news.addEventListener("change", listener, { signal });
}

/** The player has just done something that the profile should have. */
export function somethingToKeep() {
  news.dispatchEvent(new Event("keep"));
}

/** @param {() => void} listener */
export function onSomethingToKeep(listener) {
  news.addEventListener("keep", listener);
}

globalThis.addEventListener?.("storage", ({ key }) => {
  if (key !== null && !key.endsWith(".profile")) return;
  copy = undefined;
  news.dispatchEvent(new Event("change"));
});
