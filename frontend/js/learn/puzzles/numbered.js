// The numbered puzzles, and a position that someone shared.

import { t } from "../../base/i18n.js";
import { today } from "../../me/daily.js";
import { numberCopies } from "../../model/cards.js";
import { request } from "../../net/api.js";
import { Exercise } from "../exercise/exercise.js";
import { USUAL_RULES, writePosition } from "../exercise/position.js";
import { solvedPosition } from "../exercise/solve.js";
import { HUB, onwardLink } from "../page/frame.js";
import { dailyPuzzle } from "./book.js";
import { notePuzzleDone } from "./progress.js";

/** @import { Position, Puzzle, Visit } from "../types.js" */

/** @param {number} broken */
const breaking = (broken) => t(broken ? "learn.breaks" : "learn.breaks.none", { count: broken });

/** @param {Puzzle} puzzle */
export function taskOf({ table, hand, broken }) {
  const position = { ...numberCopies(table, hand), rules: USUAL_RULES };
  return { back: HUB, position, goal: hand.length, note: breaking(broken) };
}

/** @param {Visit} visit @param {string} level @param {number} number */
export async function showPuzzle(visit, level, number) {
  const done = () => {
    notePuzzleDone(level, number);
    // The server makes the next one while the player admires this.
    request(`api/puzzles/${level}/${number + 1}`).catch(() => {});
  };
  new Exercise(visit, {
    ...taskOf(await request(`api/puzzles/${level}/${number}`)),
    title: t("learn.puzzle", { level: t(`learn.level.${level}`), number }),
    link: `#/learn/puzzle/${level}/${number}`,
    onward: onwardLink(`#/learn/puzzle/${level}/${number + 1}`, t("learn.onward")),
    onShown: done,
    onSolved: done,
  }).attempt();
}

/** The first release shared its daily puzzle, which was UTC's, as a position. @param {Position} faces */
async function dateOf(faces) {
  const dates = new Set([today(), new Date().toISOString().slice(0, 10)]);
  const puzzles = await Promise.all([...dates].map((date) => dailyPuzzle(date).catch(() => null)));
  const text = writePosition(faces);
  return puzzles.find((each) => each && writePosition({ ...each, rules: USUAL_RULES }) === text)
    ?.date;
}

/** @param {Visit} visit @param {Position} faces */
export async function showShared(visit, faces) {
  const [{ position, solution }, date] = await Promise.all([solvedPosition(faces), dateOf(faces)]);
  visit.signal.throwIfAborted();
  if (date) return location.replace(`${location.pathname}#/learn/daily/${date}`);
  const goal = solution.laid.length;
  const exercise = new Exercise(visit, {
    title: t("learn.shared"),
    back: HUB,
    position,
    solution,
    goal,
    note: breaking(solution.broken),
    onward: onwardLink(HUB, t("learn.onward")),
  });
  if (goal) exercise.attempt();
  else await exercise.reveal();
}
