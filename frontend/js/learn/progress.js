// What this browser remembers of the player's puzzles.

import { recall, remember } from "../base/storage.js";

const DAY_MS = 24 * 60 * 60 * 1000;

/** The daily puzzle changes at midnight UTC. */
export const today = () => new Date().toISOString().slice(0, 10);

/** @param {unknown} value */
const countIn = (value) => (Number.isSafeInteger(value) ? Math.max(0, Number(value)) : 0);

/** The days in a row with the daily puzzle solved, up to `date` or its eve. @param {string} date */
export function dailyStreak(date) {
  const last = recall("daily", { date: "", days: 0 });
  const daysSince = (Date.parse(date) - Date.parse(last.date)) / DAY_MS;
  return { days: daysSince <= 1 ? countIn(last.days) : 0, solved: daysSince <= 0 };
}

/** Returns the streak. @param {string} date */
export function noteDailySolved(date) {
  const { days, solved } = dailyStreak(date);
  if (solved) return days;
  remember("daily", { date, days: days + 1 });
  return days + 1;
}

/** @param {string} level */
export const nextPuzzle = (level) => countIn(recall(`puzzles.${level}`, 0)) + 1;

/** A friend's link to a far puzzle must not skip the rest. @param {string} level @param {number} number */
export function notePuzzleDone(level, number) {
  if (number === nextPuzzle(level)) remember(`puzzles.${level}`, number);
}
