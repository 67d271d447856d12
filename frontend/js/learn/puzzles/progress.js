// How far this browser has come through the numbered puzzles.

import { recall, remember } from "../../base/storage.js";
import { countIn } from "../../me/daily.js";

/** @param {string} level */
export const nextPuzzle = (level) => countIn(recall(`puzzles.${level}`, 0)) + 1;

/** A friend's link to a far puzzle must not skip the rest. @param {string} level @param {number} number */
export function notePuzzleDone(level, number) {
  if (number === nextPuzzle(level)) remember(`puzzles.${level}`, number);
}
