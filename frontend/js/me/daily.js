// My daily puzzles: the attempts on this device, and the results from all of them.

import { recall, remember, storedKeys } from "../base/storage.js";
import { serverNow } from "../base/time.js";
import { profileCopy, somethingToKeep } from "./copy.js";

/** @import { DailyResult } from "./types" */

export const FIRST_DAY = "2026-01-01";
const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * @typedef {object} Day
 * @property {number} seconds
 * @property {number} moves
 * @property {number} hints
 * @property {boolean} shown the solution was played before the player had found one
 * @property {boolean} solved
 * @property {string} begunOn the player's own date at the first move, or empty
 * @property {string} endedOn
 * @property {unknown} [board] the attempt, as the board saved it
 * @property {string[][] | null} table the player's solution
 */

const present = () => new Date(serverNow() * 1000);

/** The player's own date, as YYYY-MM-DD: the server's time, in this device's zone. */
export function today(now = present()) {
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} date @param {number} days */
export const addDays = (date, days) =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

/** @param {string} from @param {string} to */
const daysFrom = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** @param {string} date */
export const numberOf = (date) => daysFrom(FIRST_DAY, date) + 1;

/** @param {unknown} value */
export const countIn = (value) => (Number.isSafeInteger(value) ? Math.max(0, Number(value)) : 0);

/** The first release kept only its streak: the last day solved, by UTC, and the days up to it. */
function oldStreak() {
  const { date, days } = recall("daily", { date: "", days: 0 });
  return { date, days: countIn(days) };
}

/** @param {string} date @returns {Day} */
function dayOnDevice(date) {
  const old = oldStreak();
  const age = daysFrom(date, old.date);
  const before = age >= 0 && age < old.days ? { solved: true, begunOn: date, endedOn: date } : {};
  /** @type {Partial<Day>} */
  const kept = { ...recall(`daily.${date}`, {}), ...before };
  return {
    ...kept,
    seconds: countIn(kept.seconds),
    moves: countIn(kept.moves),
    hints: countIn(kept.hints),
    shown: kept.shown === true,
    solved: kept.solved === true,
    begunOn: String(kept.begunOn ?? ""),
    endedOn: String(kept.endedOn ?? ""),
    table: Array.isArray(kept.table) ? kept.table : null,
  };
}

/**
 * Midnight may pass during an attempt, once.
 * @param {string} date
 * @returns {DailyResult | undefined}
 */
function resultOnDevice(date) {
  const { moves, seconds, hints, shown, solved, begunOn, endedOn } = dayOnDevice(date);
  const inTime = daysFrom(date, begunOn) <= 0 && (!solved || daysFrom(date, endedOn) <= 1);
  return solved || shown ? { moves, seconds, hints, shown, late: !inTime } : undefined;
}

/** The first result stands, on whichever device it was. @param {string} date */
const resultAt = (date) => profileCopy()?.daily[date] ?? resultOnDevice(date);

/** @param {string} date @returns {Day} */
export function dayAt(date) {
  const day = dayOnDevice(date);
  const result = profileCopy()?.daily[date];
  if (!result) return day;
  const { moves, seconds, hints, shown } = result;
  return { ...day, moves, seconds, hints, shown, solved: day.solved || !shown };
}

/** @param {string} date @param {Partial<Day>} change */
export function noteDay(date, change) {
  remember(`daily.${date}`, { ...dayOnDevice(date), ...change });
  if (change.solved || change.shown) somethingToKeep();
}

/** @returns {Record<string, DailyResult>} by date, those that the profile lacks */
export function unsentDays() {
  const old = oldStreak();
  const streakDays = old.days ? Math.min(old.days, countIn(numberOf(old.date))) : 0;
  const dates = [
    ...storedKeys().flatMap((key) => /^daily\.(\d{4}-\d\d-\d\d)$/.exec(key)?.[1] ?? []),
    ...Array.from({ length: streakDays }, (_, age) => addDays(old.date, -age)),
  ];
  const last = addDays(today(), 1);
  const results = dates
    .filter((date) => date >= FIRST_DAY && date <= last && !profileCopy()?.daily[date])
    .map((date) => [date, resultOnDevice(date)]);
  return Object.fromEntries(results.filter(([, result]) => result));
}

/** @param {string} date @returns {"new" | "begun" | "solved" | "shown"} */
export function stateAt(date) {
  const { shown, solved, begunOn } = dayAt(date);
  if (shown) return "shown";
  if (solved) return "solved";
  return begunOn ? "begun" : "new";
}

/** Solved by the player, and on its day. @param {string} date */
export function isOnStreak(date) {
  const result = resultAt(date);
  return Boolean(result && !result.shown && !result.late);
}

/** The days in a row, up to today or its eve. */
export function streak(now = present()) {
  const date = today(now);
  // A friend's link can be a day ahead. So can the old streak, west of Greenwich; east of it,
  // that streak may end a day before the day on which it was played.
  const excused = now.getTimezoneOffset() < 0 ? oldStreak().date : "";
  let count = Number(isOnStreak(date) && isOnStreak(addDays(date, 1)));
  for (let day = date; ; day = addDays(day, -1)) {
    const isOpen = day === date && !dayAt(day).shown;
    if (isOnStreak(day)) count += 1;
    else if (!isOpen && daysFrom(excused, day) !== 1) return count;
    // No streak is older than the puzzles, whatever a damaged storage says.
    if (day <= FIRST_DAY) return count;
  }
}

export function dailyStatus(now = present()) {
  const date = today(now);
  return { date, number: numberOf(date), state: stateAt(date), streak: streak(now) };
}
