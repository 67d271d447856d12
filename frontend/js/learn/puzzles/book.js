// The daily puzzles, from the server or from the week that this device keeps for a time with no signal.

import { recall, remember } from "../../base/storage.js";
import { today } from "../../me/daily.js";
import { Refusal, request } from "../../net/api.js";

/** @import { Daily } from "../types.js" */

const KEPT = "week";

export async function keepWeek() {
  remember(KEPT, (await request(`api/puzzles/week?date=${today()}`)).days);
}

/** The days that can be played with no signal, oldest first. @returns {Daily[]} */
export function keptDays() {
  const days = recall(KEPT, /** @type {Daily[]} */ ([]));
  return Array.isArray(days) ? days.filter(isDaily) : [];
}

/** @param {Partial<Daily> | null} day */
const isDaily = (day) => [day?.table, day?.hand, day?.solution, day?.themes].every(Array.isArray);

/** A day's puzzle never changes, so one that is kept is not asked for. @param {string} date @returns {Promise<Daily>} */
export async function dailyPuzzle(date) {
  try {
    const kept = keptDays().find((day) => day.date === date);
    return kept ?? (await request(`api/puzzles/daily?date=${date}`));
  } catch (error) {
    const code = error instanceof Refusal && error.code;
    if (code === "not_found") throw new Refusal("future");
    throw code === "bad_message" ? new Refusal("bad_link") : error;
  }
}
