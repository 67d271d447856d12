// The daily puzzle, the numbered ones, and a position that someone shared.

import { t } from "../base/i18n.js";
import { numberCopies } from "../model/cards.js";
import { Refusal, request } from "../net/api.js";
import { Exercise } from "./exercise.js";
import { HUB } from "./frame.js";
import { isPossible, USUAL_RULES } from "./position.js";
import { nextPuzzle, noteDailySolved, notePuzzleDone, today } from "./progress.js";
import { solve } from "./server.js";

/** @import { Position, Puzzle, Visit } from "./types.js" */

/** @param {number} broken */
const breaking = (broken) => t(broken ? "learn.breaks" : "learn.breaks.none", { count: broken });

/** @param {Puzzle} puzzle */
function taskOf({ table, hand, broken }) {
  const position = { ...numberCopies(table, hand), rules: USUAL_RULES };
  return { back: HUB, position, goal: hand.length, note: breaking(broken) };
}

/** @param {Visit} visit */
export async function showDaily(visit) {
  /** @type {Puzzle} */
  const puzzle = await request("api/puzzles/daily");
  new Exercise(visit, {
    ...taskOf(puzzle),
    title: t("learn.daily"),
    onward: { href: `#/learn/puzzle/medium/${nextPuzzle("medium")}`, label: t("learn.another") },
    onSolved() {
      const count = noteDailySolved(puzzle.date ?? today());
      return `${t("learn.daily.streak", { count })} ${t("learn.daily.tomorrow")}`;
    },
  }).attempt();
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
    onward: { href: `#/learn/puzzle/${level}/${number + 1}`, label: t("learn.another") },
    onShown: done,
    onSolved() {
      done();
      return t("learn.solved.all");
    },
  }).attempt();
}

/** A position from a link, in cards, with its solution. @param {Position} faces */
export async function solvedPosition(faces) {
  if (!isPossible(faces)) throw new Refusal("bad_position");
  const position = { ...numberCopies(faces.table, faces.hand), rules: faces.rules };
  return { position, solution: await solve(position) };
}

/** @param {Visit} visit @param {Position} faces */
export async function showShared(visit, faces) {
  const { position, solution } = await solvedPosition(faces);
  const goal = solution.laid.length;
  const exercise = new Exercise(visit, {
    title: t("learn.shared"),
    back: HUB,
    position,
    solution,
    goal,
    note: breaking(solution.broken),
    onward: { href: HUB, label: t("learn.to_hub") },
  });
  if (goal) exercise.attempt();
  else await exercise.reveal();
}
