// A hint in grades: whether there is a play, which card starts it, then each step.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { cardName, describeStep } from "../board/words.js";
import { iconButton } from "../ui/icons.js";

/** @import { Board } from "../board/types.js" */
/** @import { Table } from "../model/cards.js" */
/** @import { Step } from "../net/frames" */
/** @import { Session } from "../room/session.js" */
/**
 * @typedef {object} Plan
 * @property {Table} from the draft that the first of `steps` starts from
 * @property {Step[]} steps those still to do
 * @property {number} done
 * @property {string[]} laid
 * @property {boolean} finishing whether it completes work that the player began
 */

/** @param {Table} table */
function shapeOf(table) {
  return String(table.map((meld) => [...meld].sort().join(" ")).sort());
}

export class Hints {
  /** @type {"exists" | "card" | "steps"} */
  #grade = "exists";
  /** @type {Plan | null} */
  #plan = null;
  #asking = false;
  #session;
  #board;
  #redraw;

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {() => void} redraw
   */
  constructor(session, board, redraw) {
    this.#session = session;
    this.#board = board;
    this.#redraw = redraw;
  }

  /** The Hint button: each press gives a little more away. */
  async more() {
    const shown = this.#plan;
    const plan = await this.#currentPlan();
    if (!plan) return;
    if (!shown) this.#grade = "exists";
    else if (this.#grade === "exists") this.#grade = "card";
    else if (this.#grade === "card") this.#grade = "steps";
    else if (plan === shown && plan.steps.length) this.#board.setDraft(plan.steps[0].table);
    this.#show();
  }

  async finish() {
    const plan = await this.#currentPlan();
    const last = plan?.steps.at(-1);
    this.#grade = "steps";
    if (last) this.#board.setDraft(last.table);
    this.#show();
  }

  /**
   * Moves on when the draft has reached one of the steps, by whoever's hand.
   * @param {Table} draft
   */
  follow(draft) {
    const plan = this.#plan;
    if (!plan) return;
    const reached = plan.steps.findLastIndex(({ table }) => shapeOf(table) === shapeOf(draft)) + 1;
    if (reached) {
      plan.steps.splice(0, reached);
      plan.done += reached;
      plan.from = draft;
      this.#show();
    } else if (!plan.steps.length) {
      this.dismiss();
    }
  }

  dismiss() {
    if (!this.#plan) return;
    this.#plan = null;
    this.#board.highlight([]);
  }

  view() {
    const plan = this.#plan;
    if (!plan) return nothing;
    const close = () => {
      this.dismiss();
      this.#redraw();
    };
    const next = { exists: t("hint.which"), card: t("hint.show"), steps: t("hint.move") };
    const buttons = html`
      <button class="button small primary" data-hint="more" @click=${() => this.more()}>${next[this.#grade]}</button>
      <button class="button small" data-hint="finish" @click=${() => this.finish()}>${t(this.#board.status().changed ? "hint.finish" : "hint.apply")}</button>`;
    return html`<section class="hint" aria-label=${t("action.hint")}>
      <p>${this.text()}</p>
      <div class="row">${plan.steps.length ? buttons : nothing}</div>
      ${iconButton("close", t("close"), close)}
    </section>`;
  }

  /** What the hint says now, or "". */
  text() {
    const plan = this.#plan;
    if (!plan) return "";
    const { steps, done, from, laid, finishing } = plan;
    if (!steps.length) {
      return t(laid.length ? "hint.ready" : "hint.none");
    }
    if (this.#grade === "exists") {
      if (!laid.length) return t("hint.mend");
      return t(finishing ? "hint.can_finish" : "hint.exists", { count: laid.length });
    }
    if (this.#grade === "card") return t("hint.card", { card: cardName(this.#firstCard(plan)) });
    const text = describeStep(from, steps[0].table, this.#session.state.rules);
    return t("hint.step", { n: done + 1, total: done + steps.length, text });
  }

  /**
   * The next card to leave the hand or, when none need do so, the next to move.
   * @param {Plan} plan
   */
  #firstCard({ steps, from }) {
    const moved = steps.flatMap(({ cards }) => cards);
    const down = from.flat();
    return moved.find((card) => !down.includes(card)) ?? moved[0];
  }

  #show() {
    const plan = this.#plan;
    if (!plan?.steps.length || this.#grade === "exists") this.#board.highlight([]);
    else if (this.#grade === "card") this.#board.highlight([this.#firstCard(plan)]);
    else this.#board.highlight(plan.steps[0].cards);
    this.#redraw();
  }

  /** The plan in hand while the draft still fits it; otherwise a new one from the server. */
  async #currentPlan() {
    const from = this.#board.draft();
    if (this.#plan && shapeOf(this.#plan.from) === shapeOf(from)) return this.#plan;
    if (this.#asking) return null;
    const { move } = this.#session.state;
    const finishing = this.#board.status().changed;
    this.#asking = true;
    const answer = await this.#session.act({ type: "hint", move, table: finishing ? from : null });
    this.#asking = false;
    if (!answer || move !== this.#session.state.move) return null;
    this.#plan = { from, steps: answer.steps ?? [], done: 0, laid: answer.laid ?? [], finishing };
    return this.#plan;
  }
}
