// A position to solve on the table: a puzzle, a shared position, or a turn from a review.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { describeStep } from "../board/words.js";
import { among, without } from "../model/cards.js";
import { boardHelp, button, Stage, shareButton } from "./frame.js";
import { writePosition } from "./position.js";
import { problemInWords } from "./problems.js";
import { solve } from "./server.js";
import { walkThrough } from "./walkthrough.js";

/** @import { Position, Solution, Visit } from "./types.js" */
/**
 * @typedef {object} Task
 * @property {string} title
 * @property {string} back
 * @property {Position} position in cards
 * @property {number} goal how many cards to lay
 * @property {string} note said after the goal
 * @property {{href: string, label: string}} onward where to go once it is solved
 * @property {Solution} [solution] if it is known already
 * @property {string} [link] to share, in place of the position's own
 * @property {() => string} [onSolved] returns what to tell the player
 * @property {() => void} [onShown]
 */

export class Exercise {
  #attempts = 0;
  #hints = 0;
  /** Ends the attempt or the walk-through that is on the stage. */
  #scene = new AbortController();
  #task;
  #stage;

  /** @param {Visit} visit @param {Task} task */
  constructor(visit, task) {
    const { title, back, position, link = `#/learn/position/${writePosition(position)}` } = task;
    const onChange = () => queueMicrotask(() => this.#judge());
    this.#task = task;
    this.#stage = new Stage(visit, { title, back, tools: shareButton(() => link) }, { onChange });
    visit.signal.addEventListener("abort", () => this.#scene.abort());
  }

  attempt() {
    const { position, goal, note } = this.#task;
    this.#newScene();
    this.#attempts += 1;
    this.#hints = 0;
    const all = goal === position.hand.length;
    this.#stage.say(t(all ? "learn.goal.all" : "learn.goal", { count: goal }), note);
    this.#stage.offer([button("hint", () => this.#hint()), button("show_me", () => this.reveal())]);
    this.#stage.setAside(boardHelp());
    this.#showTable("edit");
  }

  /** Plays the solution through. */
  reveal() {
    return this.#withSolution((solution) => {
      const { position, goal, onward, onShown } = this.#task;
      const again = button("try_it", () => {
        this.attempt();
        this.#stage.board.focus();
      });
      const hadFocus = this.#stage.board.slot.contains(document.activeElement);
      onShown?.();
      walkThrough(this.#stage, position, solution, {
        playing: true,
        onward: html`${goal ? again : nothing}<a class="button primary" data-action="onward" href=${onward.href}>${t("learn.onward")}</a>`,
        signal: this.#newScene(),
      });
      if (hadFocus) this.#stage.board.slot.querySelector("button")?.focus();
    });
  }

  #newScene() {
    this.#scene.abort();
    this.#scene = new AbortController();
    return this.#scene.signal;
  }

  /** @param {"edit" | "watch"} mode @param {string[][]} [draft] */
  #showTable(mode, draft) {
    const turnKey = this.#attempts;
    this.#stage.board.show({ ...this.#task.position, turnKey, mode, draft, freeReset: true });
  }

  #judge() {
    const stage = this.#stage;
    const { goal, onward, onSolved } = this.#task;
    const { valid, laid } = stage.board.status();
    if (!valid || laid < goal) return;
    this.#newScene();
    stage.say(t("learn.solved"), onSolved?.() ?? t("learn.solved.best"), "good");
    stage.offer(
      html`<a class="button primary" data-action="onward" href=${onward.href}>${onward.label}</a>`,
    );
    stage.board.highlight([]);
    this.#showTable("watch", stage.board.draft());
    stage.focusPrimary();
  }

  /** First which cards to move, then one more step of the solution each time. */
  #hint() {
    return this.#withSolution(({ steps, laid }) => {
      const { table, hand, rules } = this.#task.position;
      const step = Math.min(this.#hints++, steps.length);
      if (step) {
        const before = steps[step - 2]?.table ?? table;
        this.#stage.board.highlight(steps[step - 1].cards);
        const lead = t("learn.step.number", { number: step, total: steps.length });
        this.#stage.say(lead, describeStep(before, steps[step - 1].table, rules));
        if (step === steps.length) this.#hints = 0;
      } else {
        const moved = steps.flatMap(({ cards }) => cards);
        const fromTable = without(moved, hand);
        const obvious = fromTable.length && laid.length === hand.length;
        this.#stage.board.highlight(obvious ? fromTable : [...fromTable, ...among(hand, laid)]);
        this.#stage.say(t("learn.hint.cards"), t("learn.hint.more"));
      }
    });
  }

  /** @param {(solution: Solution) => void} use */
  async #withSolution(use) {
    const { signal } = this.#scene;
    try {
      this.#task.solution ??= await solve(this.#task.position);
    } catch (error) {
      this.#stage.say("", problemInWords(error), "bad");
      return;
    }
    if (!signal.aborted) use(this.#task.solution);
  }
}
