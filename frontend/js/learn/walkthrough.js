// The solver's play, one step at a time.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { describeStep, shortNames } from "../board/words.js";
import { Stepper } from "./stepper.js";

/** @import { Stage } from "./frame.js" */
/** @import { Position, Solution } from "./types.js" */

const FIRST_LOOK_MS = 1400;
const STEP_MS = 2600;

/**
 * @param {Stage} stage
 * @param {Position} position in cards
 * @param {Solution} solution
 * @param {{playing: boolean, onward: unknown, signal: AbortSignal}} options `onward` is a button
 */
export function walkThrough(stage, { table, hand, rules }, solution, { playing, onward, signal }) {
  const { steps, laid } = solution;
  const tables = [table, ...steps.map((step) => step.table)];
  const sentences = steps.map((step, index) => describeStep(tables[index], step.table, rules));

  function draw() {
    const { at } = stepper;
    stage.offer(html`${steps.length ? stepper.buttons() : []}${onward}`);
    const lines = sentences.map(
      (words, index) => html`<li aria-current=${index + 1 === at ? "step" : nothing}>${words}</li>`,
    );
    stage.setAside(html`<ol class="learn-extra">${lines}</ol>`);
    const draft = tables[at];
    stage.board.show({ turnKey: "steps", table, hand, draft, rules, mode: "watch", tools: false });
    stage.board.highlight(at ? steps[at - 1].cards : laid);
    if (at) {
      const lead = t("learn.step.number", { number: at, total: steps.length });
      const tone = at === steps.length ? "good" : "plain";
      stage.say(lead, sentences[at - 1], tone);
    } else if (steps.length) {
      const whole = laid.length === hand.length;
      const lead = t(whole ? "learn.best.all" : "learn.best", { count: laid.length });
      stage.say(lead, t("learn.best.steps", { cards: shortNames(laid), count: steps.length }));
    } else {
      stage.say(t("learn.no_play"), t("learn.no_play.text"));
    }
  }

  const paceMs = (/** @type {number} */ at) => (at ? STEP_MS : FIRST_LOOK_MS);
  const stepper = new Stepper({ last: steps.length, paceMs, draw, signal });
  stepper.go(0, { playing });
}
