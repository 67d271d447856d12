// My record against each level of the computer, and when I am ready for the next.

import { recall, remember } from "../base/storage.js";
import { BOT_LEVELS } from "../rules/house-rules.js";

/** @import { BotLevel } from "../rules/house-rules.js" */
/** @typedef {{won: number, played: number, lately: boolean[]}} Tally */

const LATELY = 3;
const WINS_TO_CLIMB = 2;
// A finished match is shown again at each visit, and must count once.
const MATCHES_REMEMBERED = 300;

/**
 * @param {BotLevel} level
 * @returns {Tally}
 */
export function recordAgainst(level) {
  return recall(`ladder.${level}`, { won: 0, played: 0, lately: [] });
}

/** @param {{room: string, match: number, level: BotLevel, won: boolean}} ended */
export function noteMatch({ room, match, level, won }) {
  const counted = recall("ladder.counted", /** @type {string[]} */ ([]));
  const id = `${room}/${match}`;
  if (counted.includes(id)) return;
  remember("ladder.counted", [...counted, id].slice(-MATCHES_REMEMBERED));
  const before = recordAgainst(level);
  remember(`ladder.${level}`, {
    won: before.won + Number(won),
    played: before.played + 1,
    lately: [...before.lately, won].slice(-LATELY),
  });
}

/**
 * The level above, once I have won two of my last three matches at this one.
 * @param {BotLevel} level
 * @returns {BotLevel | undefined}
 */
export function nextLevel(level) {
  const ready = recordAgainst(level).lately.filter(Boolean).length >= WINS_TO_CLIMB;
  return ready ? BOT_LEVELS[BOT_LEVELS.indexOf(level) + 1] : undefined;
}
