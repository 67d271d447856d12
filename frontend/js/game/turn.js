// Ending a turn: Play, Draw and giving up, and the wait for the server's word.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { errorCards, turnButtons } from "../board/turn-buttons.js";
import { confirmFirst } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { clearToast } from "../ui/toast.js";

/** @import { Board } from "../board/types.js" */
/** @import { Command } from "../net/connection.js" */
/** @import { Session } from "../room/session.js" */

/**
 * What this player may do, now and under these rules.
 * @param {Session} session
 */
export function allowances({ state, me }) {
  const { rules, phase, turn, paused } = state;
  const dealtIn = Boolean(me && !me.excluded && !me.sitting_out);
  const playing = dealtIn && phase === "playing";
  const assisted = Boolean(me?.assisted);
  return {
    dealtIn,
    playing,
    moving: playing && turn === state.you && !paused,
    freeReset: rules.free_reset || assisted,
    hints: rules.hints || assisted,
    planning: playing && turn !== state.you && (rules.planning || rules.free_reset || assisted),
  };
}

export class Turn {
  #sentMove = -1;
  #session;
  #board;
  #hint;
  #changed;

  /**
   * @param {Session} session
   * @param {Board} board
   * @param {() => void} hint
   * @param {() => void} changed called when `sent` does
   */
  constructor(session, board, hint, changed) {
    this.#session = session;
    this.#board = board;
    this.#hint = hint;
    this.#changed = changed;
  }

  /** The turn has been ended here, and the server has not yet said so. */
  get sent() {
    return this.#sentMove === this.#session.state.move;
  }

  /** Whether the player can move cards and end the turn. */
  get open() {
    return allowances(this.#session).moving && !this.sent;
  }

  view() {
    const { playing, moving, freeReset, hints } = allowances(this.#session);
    if (!moving) return (playing && this.#nudge()) || nothing;
    const { stock, rules, hand } = this.#session.state;
    const presses = {
      play: () => this.#play(),
      draw: () => this.draw(),
      give_up: () => this.#giveUp(),
      hint: this.#hint,
    };
    return turnButtons(this.#board.status(), {
      press: (action) => presses[action](),
      enabled: this.open,
      sending: this.sent,
      freeReset,
      hints,
      stock,
      limit: hand.length > rules.lay_limit ? rules.lay_limit : 0,
    });
  }

  /** The stock can be pressed with cards laid, so that asks first. */
  draw() {
    const { move, stock } = this.#session.state;
    const { valid, laid, planning } = this.#board.status();
    const draw = () => this.#end({ type: "draw", move, table: this.#board.draft() });
    if (!valid && !allowances(this.#session).freeReset) this.#board.flagFaults();
    else if (!laid && !planning) draw();
    else {
      const text = laid ? t("draw.returns", { count: laid }) : t("draw.unused");
      confirmFirst(t("draw.title"), text, t(stock ? "action.draw" : "action.pass"), draw);
    }
  }

  #play() {
    const { move } = this.#session.state;
    if (this.#board.status().refusal) this.#board.flagFaults();
    else this.#end({ type: "play", move, table: this.#board.draft() });
  }

  #giveUp() {
    const { state, me } = this.#session;
    const { move, stock, rules } = state;
    const penalty = (me?.penalties ?? 0) + 1;
    const limit = rules.max_penalties;
    const fatal = penalty >= limit && state.players.length > 1;
    const cost = t("give_up.cost", { count: errorCards(stock), penalty, limit });
    const text = fatal ? `${cost} ${t("give_up.fatal")}` : cost;
    confirmFirst(t("give_up.title"), text, t("action.give_up"), () =>
      this.#end({ type: "give_up", move }),
    );
  }

  /** Over days, a waiting player's one button. */
  #nudge() {
    const session = this.#session;
    const { nudge_at: from, rules, turn, you, players } = session.state;
    if (!rules.correspondence || from === null || turn === you) return undefined;
    const early = session.now() < from;
    const name = players[turn ?? 0].name;
    return html`<button class="button turn-button" data-action="nudge" ?disabled=${early}
      @click=${() => session.act({ type: "nudge" })}>${icon("bell")}<bdi>${t(early ? "nudge.later" : "nudge", { name })}</bdi></button>`;
  }

  /** @param {Command & {move: number}} command */
  async #end(command) {
    if (!this.open || command.move !== this.#session.state.move) return;
    clearToast();
    this.#sentMove = command.move;
    this.#changed();
    if ((await this.#session.act(command)) || this.#sentMove !== command.move) return;
    this.#sentMove = -1;
    this.#changed();
  }
}
