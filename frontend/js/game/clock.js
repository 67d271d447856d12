// The time left for a turn: seconds when they matter, else words.

import { html, nothing } from "../../vendor/lit-html.js";
import { locale, t } from "../base/i18n.js";

/** @import { Session } from "../room/session.js" */

const HURRY_SECONDS = 10;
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

/** @param {Session} session */
export function clock(session) {
  const { deadline, rules } = session.state;
  if (deadline === null || session.status !== "open") return nothing;
  const left = Math.min(rules.turn_seconds, Math.max(0, Math.ceil(deadline - session.now())));
  const time = timeInWords(left);
  const end = new Date(1000 * deadline).toLocaleString(region(), {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  return html`<span class="clock ${left <= HURRY_SECONDS ? "hurry" : ""}" role="timer"
    title=${t("turn.until", { time: end })} aria-label=${t("turn.clock", { time })}>${time}</span>`;
}
