// The server's time, and lengths of time and past moments in words.

import { locale } from "./i18n.js";
import { recall, remember } from "./storage.js";

/** By how many seconds the server's clock is ahead of this device's. It is kept for when there is no signal. */
let ahead = Number(recall("clock", 0)) || 0;

/** In Unix seconds. */
export function serverNow() {
  return Date.now() / 1000 + ahead;
}

/**
 * @param {number} now the server's time, in Unix seconds
 * @param {number} [doubt] seconds by which it may be wrong, and a better reading is then kept
 */
export function noteServerTime(now, doubt = 0) {
  const error = Math.abs(now - serverNow());
  if (!(error > doubt)) return;
  ahead = now - Date.now() / 1000;
  if (error > 1) remember("clock", ahead);
}

/** Each unit, its seconds, and from how many of it on it is used. @type {[string, number, number][]} */
const UNITS = [
  ["day", 86_400, 2],
  ["hour", 3600, 2],
  ["minute", 60, 11],
];

/** The page's language as this browser's region writes it, for dates and times. */
export const region = () =>
  globalThis.navigator?.languages?.find((tag) => tag.startsWith(locale())) ?? locale();

/** "3 days", "5 hours", "40 minutes" or "1:30". @param {number} seconds */
export function timeInWords(seconds) {
  // A turn of three days still reads so in its first minutes.
  const whole = (/** @type {number} */ length) => Math.floor(seconds / length + 0.02);
  const found = UNITS.find(([, length, least]) => whole(length) >= least);
  if (!found) return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const [unit, length] = found;
  return whole(length).toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
}

/** "5 minutes ago", "yesterday", or a date; nothing for just now. @param {number} moment in Unix seconds */
export function ago(moment) {
  const words = new Intl.RelativeTimeFormat(locale(), { numeric: "auto" });
  const then = new Date(moment * 1000);
  const minutes = Math.floor((serverNow() - moment) / 60);
  const days = Math.round(
    (new Date(serverNow() * 1000).setHours(0, 0, 0, 0) - new Date(then).setHours(0, 0, 0, 0)) /
      86_400_000,
  );
  if (minutes < 1) return "";
  if (minutes < 60) return words.format(-minutes, "minute");
  if (days < 1) return words.format(-Math.floor(minutes / 60), "hour");
  return days < 14 ? words.format(-days, "day") : dateInWords(moment);
}

/** @param {number} moment in Unix seconds */
export function dateInWords(moment) {
  return new Date(moment * 1000).toLocaleDateString(region(), { dateStyle: "medium" });
}
