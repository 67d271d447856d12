// The solver's play, one step at a time.

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { describeMove, shortNames } from "../../board/words.js";
import { without } from "../../model/cards.js";
import { stepsTo } from "../../model/guide.js";
import { pointsOf } from "../../model/judge.js";
import { turnOf } from "./position.js";
import { Stepper } from "./stepper.js";

/** @import { Stage } from "../page/frame.js" */
/** @import { Position, Solution } from "../types.js" */

const FIRST_LOOK_MS = 1400;
const STEP_MS = 2600;

/**
 * @param {Stage} stage
 * @param {Position} position in cards
 * @param {Solution} solution
 * @param {{playing: boolean, onward: unknown, signal: AbortSignal}} options `onward` is a button
 */
export function walkThrough(stage, position, solution, { playing, onward, signal }) {
  const { table, hand, rules } = position;
  const steps = stepsTo({ ...turnOf(position), table }, solution.table, rules);
  const kept = without(hand, steps.at(-1)?.table.flat() ?? []);
  const laid = without(hand, kept);

  function introduce() {
    if (!steps.length) return stage.say(t("learn.no_play"), t("learn.no_play.text"));
    const lead = t(kept.length ? "learn.best" : "learn.best.all", { count: laid.length });
    const words = [t("learn.best.steps", { cards: shortNames(laid), count: steps.length })];
    if (rules.victory === "points" && kept.length) {
      words.push(t("learn.best.points", { count: pointsOf(kept, rules) }));
    }
    stage.say(lead, words.join(" "));
  }

  function draw() {
    const { at } = stepper;
    const step = steps[at - 1];
    stage.offer(html`${steps.length ? stepper.buttons() : []}${onward}`);
    const draft = step?.table ?? table;
    stage.board.show({ turnKey: "steps", table, hand, draft, rules, mode: "watch", tools: false });
    stage.board.highlight(step?.cards ?? laid);
    if (!step) return introduce();
    const lead = t("learn.step.number", { number: at, total: steps.length });
    stage.say(lead, describeMove(step, rules), at === steps.length ? "good" : "plain");
  }

  const paceMs = (/** @type {number} */ at) => (at ? STEP_MS : FIRST_LOOK_MS);
  const stepper = new Stepper({ stage, last: steps.length, paceMs, draw, signal });
  stepper.go(0, { playing });
}
