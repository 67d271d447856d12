// My record against each level of the computer, which the server counts, and when I am ready for the next.

import { recall, remember } from "../base/storage.js";
import { BOT_LEVELS } from "../rules/games.js";
import { profileCopy } from "./copy.js";
import { countIn } from "./daily.js";

/** @import { Level, Tally } from "./types" */

const LATELY = 3;
const WINS_TO_CLIMB = 2;

/**
 * @param {Level} level
 * @returns {Tally}
 */
export function recordAgainst(level) {
  return profileCopy()?.levels[level] ?? unsentLevels()[level] ?? { won: 0, played: 0, lately: [] };
}

/**
 * The level above, once I have won two of my last three matches at this one.
 * @param {Level} level
 * @returns {Level | undefined}
 */
export function nextLevel(level) {
  const ready = recordAgainst(level).lately.filter(Boolean).length >= WINS_TO_CLIMB;
  return ready ? BOT_LEVELS[BOT_LEVELS.indexOf(level) + 1] : undefined;
}

/** @returns {Partial<Record<Level, Tally>>} what an earlier release counted in this browser */
export function unsentLevels() {
  const tallies = BOT_LEVELS.flatMap((level) => {
    const kept = recall(`ladder.${level}`, /** @type {Partial<Tally>} */ ({}));
    const played = countIn(kept.played);
    const lately = Array.isArray(kept.lately) ? kept.lately.slice(-LATELY).map(Boolean) : [];
    return played ? [[level, { played, won: Math.min(played, countIn(kept.won)), lately }]] : [];
  });
  return Object.fromEntries(tallies);
}

export function forgetSentLevels() {
  for (const name of [...BOT_LEVELS, "counted"]) remember(`ladder.${name}`, null);
}
