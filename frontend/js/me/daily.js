// What this browser knows of the daily puzzles. It is light, because the home page reads it.

import { recall, remember } from "../base/storage.js";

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

/** The player's own date, as YYYY-MM-DD. */
export function today(now = new Date()) {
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
export function dayAt(date) {
  const old = oldStreak();
  const age = daysFrom(date, old.date);
  const before = age >= 0 && age < old.days ? { solved: true, begunOn: date, endedOn: date } : {};
  /** @type {Partial<Day>} */
  const kept = { ...recall(`daily.${date}`, {}), ...before };
  return {
    seconds: countIn(kept.seconds),
    moves: countIn(kept.moves),
    hints: countIn(kept.hints),
    shown: kept.shown === true,
    solved: kept.solved === true,
    begunOn: String(kept.begunOn ?? ""),
    endedOn: String(kept.endedOn ?? ""),
    board: kept.board,
    table: Array.isArray(kept.table) ? kept.table : null,
  };
}

/** @param {string} date @param {Partial<Day>} change */
export function noteDay(date, change) {
  remember(`daily.${date}`, { ...dayAt(date), ...change });
}

/** @param {string} date @returns {"new" | "begun" | "solved" | "shown"} */
export function stateAt(date) {
  const { shown, solved, begunOn } = dayAt(date);
  if (shown) return "shown";
  if (solved) return "solved";
  return begunOn ? "begun" : "new";
}

/** Solved by the player, and on its day. Midnight may pass during the attempt. @param {string} date */
export function isOnStreak(date) {
  const { shown, solved, begunOn, endedOn } = dayAt(date);
  return solved && !shown && daysFrom(date, begunOn) <= 0 && daysFrom(date, endedOn) <= 1;
}

/** The days in a row, up to today or its eve. */
export function streak(now = new Date()) {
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

export function dailyStatus(now = new Date()) {
  const date = today(now);
  return { date, number: numberOf(date), state: stateAt(date), streak: streak(now) };
}
