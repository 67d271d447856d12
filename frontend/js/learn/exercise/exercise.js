// A position to solve on the table: a puzzle, a shared position, or a turn from a review.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { describeMove } from "../../board/words.js";
import { stepsTo } from "../../model/guide.js";
import { icon } from "../../ui/icons.js";
import { button, helpButton, Stage, shareButton } from "../page/frame.js";
import { problemInWords } from "../page/problems.js";
import { turnOf, writePosition } from "./position.js";
import { solve } from "./solve.js";
import { walkThrough } from "./walkthrough.js";

/** @import { Saved } from "../../board/types.js" */
/** @import { Table } from "../../model/cards.js" */
/** @import { Position, Solution, Visit } from "../types.js" */
/**
 * @typedef {object} Task
 * @property {string} title
 * @property {string} back
 * @property {Position} position in cards
 * @property {number} goal how many cards to lay
 * @property {unknown} note said after the goal
 * @property {unknown} onward the buttons to offer once it is solved or shown
 * @property {string} [praise] said once it is solved, in place of the usual
 * @property {string} [moral] said after that
 * @property {Solution} [solution] if it is known already
 * @property {string[]} [marked] cards of the table that the note speaks of
 * @property {string} [link] to share, in place of the position's own
 * @property {(table: Table) => void} [onChange]
 * @property {() => void} [onHint]
 * @property {(show: () => void) => void} [beforeShowing] may ask the player first
 * @property {(table: Table) => void} [onShown] with the table that the solution ends on
 * @property {(table: Table) => void} [onSolved]
 */

export class Exercise {
  #attempts = 0;
  /** How often Hint was pressed since the table last changed. */
  #hints = 0;
  /** Ends the attempt or the walk-through that is on the stage. */
  #scene = new AbortController();
  /** @type {Promise<Solution> | undefined} */
  #solving;
  #task;

  /** @param {Visit} visit @param {Task} task */
  constructor(visit, task) {
    const { title, back, position, link = `#/learn/position/${writePosition(position)}` } = task;
    this.#task = task;
    // Asked for at once, so that a hint neither waits nor needs the line. A press asks again.
    this.#solution().catch(() => {});
    this.stage = new Stage(
      visit,
      { title, back, tools: [helpButton(position.rules), shareButton(() => link)] },
      { onChange: () => queueMicrotask(() => this.#follow()) },
    );
    visit.signal.addEventListener("abort", () => this.#scene.abort());
  }

  /** @param {Saved | null} [saved] an attempt to go on with */
  attempt(saved = null) {
    const { beforeShowing = (show) => show() } = this.#task;
    this.#newScene();
    this.#attempts += 1;
    this.stage.offer(
      html`${button("show_me", () => beforeShowing(() => this.reveal()), "quiet")}
        <button class="button turn-button" data-action="hint" aria-keyshortcuts="H" aria-label=${t("action.hint")} @click=${() => this.#hint()}>${icon("hint")}<span>${t("action.hint")}</span></button>`,
    );
    this.#showTable("edit");
    this.stage.board.restore(saved);
    this.#sayGoal();
  }

  /** Goes on to another task, on the same stage. @param {Task} task */
  turnTo(task) {
    this.#task = task;
    this.#solving = undefined;
    this.attempt();
    this.stage.board.focus();
  }

  /** Plays the solution through. */
  reveal() {
    return this.#withSolution((solution) => {
      const { position, goal, onward, onShown } = this.#task;
      const { board } = this.stage;
      const again = button("try_it", () => {
        this.attempt();
        board.focus();
      });
      const hadFocus = board.slot.contains(document.activeElement);
      const steps = stepsTo(
        { ...turnOf(position), table: position.table },
        solution.table,
        position.rules,
      );
      onShown?.(steps.at(-1)?.table ?? position.table);
      walkThrough(this.stage, position, solution, {
        playing: true,
        onward: html`${goal ? again : nothing}${onward}`,
        signal: this.#newScene(),
      });
      if (hadFocus) board.slot.querySelector("button")?.focus();
    });
  }

  /**
   * Shows the solved table, with the way onward.
   * @param {Table | null} table null if it was solved once, and nobody knows how
   */
  finish(table) {
    const { stage } = this;
    const { goal, position, onward, praise = t("learn.solved"), moral } = this.#task;
    const all = goal === position.hand.length;
    this.#newScene();
    const how = !table ? "before" : all ? "all" : "best";
    stage.say(praise, (table && moral) || t(`learn.solved.${how}`), "good");
    stage.offer(onward);
    stage.board.highlight([]);
    this.#showTable("watch", table);
    stage.focusPrimary();
  }

  #newScene() {
    this.#scene.abort();
    this.#scene = new AbortController();
    return this.#scene.signal;
  }

  /** @param {"edit" | "watch"} mode @param {Table | null} [draft] */
  #showTable(mode, draft) {
    const { position, marked: fresh } = this.#task;
    const { opened } = turnOf(position);
    const scene = { ...position, opened, mode, draft, fresh, tools: mode === "edit" };
    this.stage.board.show({ ...scene, turnKey: this.#attempts, freeReset: true });
  }

  /** Also takes a hint away, which was true of another table. */
  #sayGoal() {
    const { position, goal, note } = this.#task;
    const all = goal === position.hand.length;
    this.#hints = 0;
    this.stage.board.highlight([]);
    this.stage.say(t(all ? "learn.goal.all" : "learn.goal", { count: goal }), note);
  }

  #follow() {
    const { goal, onChange, onSolved } = this.#task;
    const { refusal, laid } = this.stage.board.status();
    const table = this.stage.board.draft();
    onChange?.(table);
    if (refusal || laid < goal) return this.#sayGoal();
    this.finish(table);
    onSolved?.(table);
  }

  /** First which cards to move next, then where. */
  #hint() {
    return this.#withSolution((solution) => {
      const { position, onHint } = this.#task;
      const draft = { ...turnOf(position), table: this.stage.board.draft() };
      const [step] = stepsTo(draft, solution.table, position.rules);
      if (!step || this.#hints === 2) return;
      this.#hints += 1;
      if (this.#hints === 2) this.stage.board.pointOut(step);
      else this.stage.board.highlight(step.cards);
      const count = step.cards.length;
      const more = this.#hints === 1 ? t("learn.hint.more") : describeMove(step, position.rules);
      this.stage.say(t("learn.hint.cards", { count }), more);
      onHint?.();
    });
  }

  #solution() {
    const { solution, position } = this.#task;
    this.#solving ??= solution ? Promise.resolve(solution) : solve(position);
    return this.#solving.catch((error) => {
      this.#solving = undefined;
      throw error;
    });
  }

  /** @param {(solution: Solution) => void} use */
  async #withSolution(use) {
    const { signal } = this.#scene;
    await this.#solution().then(
      (solution) => signal.aborted || use(solution),
      (error) => signal.aborted || this.stage.say("", problemInWords(error), "bad"),
    );
  }
}
