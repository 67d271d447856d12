// A hint in grades: whether there is a play, which card starts it, then each step. The server
// names the play; the steps are worked out anew from the table as it stands.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { inked } from "../board/ink.js";
import { describeMove, shortNames } from "../board/words.js";
import { among, tableKey } from "../model/cards.js";
import { stepsTo } from "../model/guide.js";
import { judgePlay } from "../model/judge.js";
import { iconButton } from "../ui/icons.js";

/** @import { Board } from "../board/types.js" */
/** @import { Table } from "../model/cards.js" */
/** @import { Step } from "../model/guide.js" */
/** @import { Session } from "../room/session.js" */

export class Hints {
  /** @type {"closed" | "asking" | "exists" | "card" | "steps"} */
  #grade = "closed";
  /** @type {Table} */
  #goal = [];
  /** @type {Step[]} those still to make */
  #steps = [];
  #total = 0;
  #questions = 0;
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

  get open() {
    return this.#grade !== "closed";
  }

  /** The Hint button: each press gives a little more away. */
  async more() {
    const [step] = this.#steps;
    if (this.#grade === "closed") await this.#ask();
    else if (this.#grade === "exists") this.#grade = "card";
    else if (this.#grade === "card") this.#grade = "steps";
    else if (step) this.#board.setDraft(step.table);
    this.follow();
    this.#redraw();
  }

  finish() {
    const last = this.#steps.at(-1);
    if (last) this.#board.setDraft(last.table);
  }

  /** Makes the hint true of the draft, by whoever's hand that has changed. */
  follow() {
    if (this.#grade === "closed" || this.#grade === "asking") return;
    const draft = { ...this.#turn, table: this.#board.draft() };
    this.#steps = stepsTo(draft, this.#goal, this.#session.state.rules);
    this.#total = Math.max(this.#total, this.#steps.length);
    const [step] = this.#grade === "exists" ? [] : this.#steps;
    if (step && this.#grade === "steps") this.#board.pointOut(step);
    else this.#board.highlight(step ? [this.#firstCard] : []);
  }

  close() {
    if (!this.open) return;
    this.#grade = "closed";
    this.#steps = [];
    this.#questions += 1;
    this.#board.highlight([]);
  }

  view() {
    if (!this.open) return nothing;
    const close = () => {
      this.close();
      this.#redraw();
    };
    const next = this.#grade === "exists" ? "which" : this.#grade === "card" ? "show" : "move";
    const finish = html`<button class="button small" data-hint="finish" @click=${() => this.finish()}>${t("hint.apply")}</button>`;
    const buttons = html`<div class="row">
      <button class="button small ready" data-hint="more" @click=${() => this.more()}>${t(`hint.${next}`)}</button>
      ${next === "move" && this.#steps.length === 1 ? nothing : finish}
    </div>`;
    return html`<section class="hint" aria-label=${t("action.hint")}>
      <p>${inked(this.text())}</p>
      ${this.#steps.length ? buttons : nothing} ${iconButton("close", t("close"), close)}
    </section>`;
  }

  /** What the hint says now, or "". */
  text() {
    if (!this.open) return "";
    if (this.#grade === "asking") return t("hint.asking");
    const count = this.#laidBy(this.#goal);
    const [step] = this.#steps;
    if (!step) return t(count ? "hint.ready" : "hint.none");
    if (this.#grade === "card") return t("hint.card", { card: shortNames([this.#firstCard]) });
    if (this.#grade === "steps") {
      const [n, total] = [this.#total - this.#steps.length + 1, this.#total];
      const text = describeMove(step, this.#session.state.rules);
      return total > 1 ? t("hint.step", { n, total, text }) : text;
    }
    if (!count) return t("hint.mend");
    if (step.target.to === "hand") return t("hint.other", { count });
    return t(this.#board.status().changed ? "hint.can_finish" : "hint.exists", { count });
  }

  get #turn() {
    const { state, me } = this.#session;
    return { found: state.table, hand: state.hand, opened: me?.opened };
  }

  /** The next card to leave the hand or, when none need do so, the next to move. */
  get #firstCard() {
    return this.#steps.flatMap(({ laid }) => laid)[0] ?? this.#steps[0].cards[0];
  }

  /** @param {Table} table */
  #laidBy(table) {
    return among(this.#session.state.hand, table.flat()).length;
  }

  /** The best play; and of equal ones, the one that finishes what the player has begun. */
  async #ask() {
    const question = ++this.#questions;
    const { move, rules, table: found } = this.#session.state;
    const draft = this.#board.draft();
    /** @param {Table | null} table */
    const playFrom = async (table) =>
      (await this.#session.act({ type: "hint", move, table }))?.table;
    this.#grade = "asking";
    this.#redraw();
    let goal = await playFrom(null);
    const begun = tableKey(draft) !== tableKey(found);
    if (goal && begun && this.#laidBy(goal) && question === this.#questions) {
      const own = await playFrom(draft);
      const asGood = own && this.#laidBy(own) >= this.#laidBy(goal);
      if (asGood && !judgePlay(own, this.#turn, rules)) goal = own;
    }
    if (question !== this.#questions) return;
    this.#grade = goal ? "exists" : "closed";
    this.#goal = goal ?? [];
    this.#total = 0;
  }
}
