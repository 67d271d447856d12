// The next puzzle at my level, or a finish that I missed in a game of my own.

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { numberCopies, without } from "../../model/cards.js";
import { request } from "../../net/api.js";
import { Exercise } from "../exercise/exercise.js";
import { isPossible, readPosition } from "../exercise/position.js";
import { button, HUB, useGame } from "../page/frame.js";
import { dueFinish, LEVELS, noteFinish, noteResult, standing } from "./progress.js";
import { taskOf } from "./task.js";

/** @import { Task } from "../exercise/exercise.js" */
/** @import { Table } from "../../model/cards.js" */
/** @import { Position, Visit } from "../types.js" */
/** @import { Outcome } from "./progress.js" */

needs({ styles: ["learn/puzzles"] });

// Which cards, and where: the help for one step.
const NUDGE = 2;

function nextPuzzle() {
  const { level, played } = standing();
  return request(`api/puzzles/practice/${level}/${played}`);
}

/** @param {Visit} visit */
export async function showPractice(visit) {
  const finish = dueFinish();
  const own = finish && readPosition(String(finish.position));
  if (own && isPossible(own)) {
    useGame(visit, own.rules);
    return practise(visit, ownTask(own), (outcome) => noteFinish(finish, outcome));
  }
  const puzzle = await nextPuzzle();
  practise(visit, taskOf(puzzle), noteResult, puzzle.rules.lay_limit);
}

/** @param {Position} faces */
function ownTask({ table, hand, rules }) {
  const position = { ...numberCopies(table, hand), rules };
  const [note, moral] = [t("learn.practice.own"), t("learn.practice.own.done")];
  return { back: HUB, position, goal: hand.length, note, moral };
}

/**
 * @param {Visit} visit
 * @param {Omit<Task, "title" | "onward">} task
 * @param {(outcome: Outcome) => void} record
 * @param {number} [limit] with it, the hand goes down in two turns
 */
function practise(visit, task, record, limit) {
  const began = standing().level;
  let hints = 0;
  let recorded = false;

  /** Only the first ending counts. @param {Outcome} outcome */
  function end(outcome) {
    if (recorded) return;
    recorded = true;
    record(outcome);
    exercise.stage.setAside(ladder(began));
    // The server makes the next one while the player admires this.
    nextPuzzle().catch(() => {});
  }

  /** @type {Task} */
  const whole = {
    ...task,
    title: t("learn.practice"),
    onward: button("next_puzzle", visit.reopen, "primary"),
    onHint: () => hints++,
    onShown: () => end("shown"),
    onSolved: () => end(hints > NUDGE ? "helped" : hints ? "nudged" : "unaided"),
  };
  const exercise = new Exercise(
    visit,
    limit ? firstTurn(whole, limit, (next) => exercise.turnTo(next)) : whole,
  );
  exercise.stage.setAside(ladder(began));
  exercise.attempt();
}

/**
 * Laying enough to come under the limit. The rest of the hand is the next turn's.
 * @param {Task} whole
 * @param {number} limit
 * @param {(task: Task) => void} turnTo
 * @returns {Task}
 */
function firstTurn(whole, limit, turnTo) {
  const { position } = whole;
  let after = position.table;
  const secondTurn = () => {
    const hand = without(position.hand, after.flat());
    const note = t("learn.practice.second_turn");
    turnTo({ ...whole, position: { ...position, table: after, hand }, goal: hand.length, note });
  };
  return {
    ...whole,
    goal: position.hand.length - limit,
    note: t("learn.practice.first_turn", { limit }),
    praise: t("learn.practice.under"),
    moral: t("learn.practice.under.text"),
    onward: button("next_turn", secondTurn, "primary"),
    onShown(/** @type {Table} */ table) {
      after = table;
      whole.onShown?.(table);
    },
    onSolved(table) {
      after = table;
    },
  };
}

/** My level, and which way it has just gone. @param {number} before */
function ladder(before) {
  const { level, skill } = standing();
  const way = level > before ? "up" : level < before ? "down" : "same";
  const filled = (/** @type {number} */ rung) =>
    rung < level ? "full" : rung < skill ? "half" : "";
  const rungs = Array.from({ length: LEVELS }, (_, rung) => html`<i class=${filled(rung)}></i>`);
  return html`<p class="learn-meter" data-meter="level" data-way=${way} role="status">
    <b>${t(`learn.practice.level.${way}`, { level, total: LEVELS })}</b>
    <span class="learn-rungs" aria-hidden="true">${rungs}</span>
  </p>`;
}
