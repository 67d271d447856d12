// The puzzles that a link names: by their number, or card by card.

import { t } from "../../base/i18n.js";
import { today } from "../../me/daily.js";
import { request } from "../../net/api.js";
import { Exercise } from "../exercise/exercise.js";
import { USUAL_RULES, writePosition } from "../exercise/position.js";
import { solvedPosition } from "../exercise/solve.js";
import { HUB, onwardLink, useGame } from "../page/frame.js";
import { dailyPuzzle } from "./book.js";
import { breaking, taskOf } from "./task.js";

/** @import { Position, Visit } from "../types.js" */

/** @param {Visit} visit @param {string} level @param {number} number */
export async function showNumbered(visit, level, number) {
  new Exercise(visit, {
    ...taskOf(await request(`api/puzzles/${level}/${number}`)),
    title: t("learn.puzzle", { level: t(`learn.level.${level}`), number }),
    link: `#/learn/puzzle/${level}/${number}`,
    onward: onwardLink(`#/learn/puzzle/${level}/${number + 1}`, t("learn.onward")),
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
  useGame(visit, faces.rules);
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
