// The buttons that end a turn: Play, Draw, Give up. Hint stands beside them.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { confirmFirst } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { clearToast } from "../ui/toast.js";

/** @import { Board } from "../board/types.js" */
/** @import { Command } from "../net/connection.js" */
/** @import { Session } from "../room/session.js" */

const ERROR_CARDS = 3;

/**
 * What this player may do, now and under these rules.
 * @param {Session} session
 */
export function allowances({ state, me }) {
  const { rules, phase, turn, paused } = state;
  const playing = Boolean(me && !me.excluded && phase === "playing");
  const assisted = Boolean(me?.assisted);
  return {
    playing,
    moving: playing && turn === state.you && !paused,
    freeReset: rules.free_reset || assisted,
    hints: rules.hints || assisted,
    planning: playing && turn !== state.you && (rules.planning || rules.free_reset || assisted),
  };
}

export class TurnButtons {
  #waiting = false;
  #session;
  #board;
  #hint;
  #redraw;

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {() => void} hint
   * @param {() => void} redraw
   */
  constructor(session, board, hint, redraw) {
    this.#session = session;
    this.#board = board;
    this.#hint = hint;
    this.#redraw = redraw;
  }

  view() {
    const { playing, moving, freeReset, hints } = allowances(this.#session);
    if (!playing) return nothing;
    const off = !moving || this.#waiting;
    const { valid, laid, changed } = this.#board.status();
    const hint = html`<button class="button turn-button" data-action="hint" aria-keyshortcuts="H" ?disabled=${off}
      aria-label=${t("action.hint")} title=${t("action.hint")} @click=${this.#hint}>${icon("hint")}<span>${t("action.hint")}</span></button>`;
    const giveUp = html`<button class="button turn-button ${moving && !valid ? "danger" : ""}" data-action="give_up" aria-keyshortcuts="G" ?disabled=${off}
      @click=${() => this.#giveUp()}>${t("action.give_up")}</button>`;
    return html`${hints ? hint : nothing}${freeReset ? nothing : giveUp}
      <button class="button turn-button ${moving && !changed ? "ready" : ""}" data-action="draw" aria-keyshortcuts="D" ?disabled=${off}
        @click=${() => this.#submit("draw")}>${t(this.#session.state.stock ? "action.draw" : "action.pass")}</button>
      <button class="button turn-button ${moving && valid && laid ? "primary" : ""}" data-action="play" aria-keyshortcuts="P" ?disabled=${off}
        @click=${() => this.#submit("play")}>${t("action.play")}</button>`;
  }

  /**
   * Presses the button whose shortcut this is.
   * @param {KeyboardEvent} event
   */
  shortcut({ key, ctrlKey, metaKey, altKey, repeat }) {
    if (ctrlKey || metaKey || altKey || repeat) return;
    for (const button of this.#board.slot.querySelectorAll("button")) {
      if (button.getAttribute("aria-keyshortcuts") === key.toUpperCase()) button.click();
    }
  }

  /** @param {"play" | "draw"} type */
  async #submit(type) {
    const { move } = this.#session.state;
    const done = await this.#end({ type, move, table: this.#board.draft() });
    if (!done && move === this.#session.state.move) this.#board.flagFaults();
  }

  #giveUp() {
    const { state, me } = this.#session;
    const { move, stock, rules } = state;
    const penalty = (me?.penalties ?? 0) + 1;
    const fatal = penalty >= rules.max_penalties && state.players.length > 1;
    const cost = [
      t("give_up.cost", {
        count: Math.min(ERROR_CARDS, stock),
        penalty,
        limit: rules.max_penalties,
      }),
      fatal ? t("give_up.fatal") : "",
      this.#board.status().valid ? t("give_up.needless") : "",
    ];
    confirmFirst(t("give_up.title"), cost.join(" "), t("action.give_up"), () =>
      this.#end({ type: "give_up", move }),
    );
  }

  /** @param {Command} command */
  async #end(command) {
    clearToast();
    this.#waiting = true;
    this.#redraw();
    const answer = await this.#session.act(command);
    this.#waiting = false;
    this.#redraw();
    return answer;
  }
}
