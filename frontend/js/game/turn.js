// Ending a turn: Play, Draw and giving up, and the wait for the server's word.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { errorCards, turnButtons } from "../board/turn-buttons.js";
import { isInPlay } from "../room/players.js";
import { confirmFirst } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { clearToast } from "../ui/toast.js";

/** @import { Board } from "../board/types.js" */
/** @import { Command } from "../net/connection.js" */
/** @import { Session } from "../room/session.js" */

/**
 * What the game offers the player whose hand is shown, now and under these rules.
 * @param {Session} session
 */
export function allowances({ state, me, cover }) {
  const { rules, phase, turn, paused } = state;
  const dealtIn = Boolean(me && !cover && isInPlay(me));
  const playing = dealtIn && phase === "playing";
  const assisted = Boolean(me?.assisted);
  const plans = rules.planning || rules.free_reset || assisted;
  return {
    dealtIn,
    playing,
    moving: playing && turn === state.you && !paused,
    freeReset: rules.free_reset || assisted,
    hints: rules.hints || assisted,
    plans,
    planning: plans && playing && turn !== state.you,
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
    const { stock } = this.#session.state;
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
    });
  }

  /** With work on the table, it asks first. */
  draw() {
    const { move, stock } = this.#session.state;
    const { valid, laid, changed, planning } = this.#board.status();
    const draw = () => this.#end({ type: "draw", move, table: this.#board.draft() });
    if (!valid && !allowances(this.#session).freeReset) this.#board.flagFaults();
    else if (!changed && !planning) draw();
    else {
      const unlaid = t(changed ? "draw.restores" : "draw.unused");
      const text = laid ? t("draw.returns", { count: laid }) : unlaid;
      this.#confirm(t("draw.title"), text, t(stock ? "action.draw" : "action.pass"), draw);
    }
  }

  /**
   * A question that stands only as long as this turn does.
   * @param {string} title
   * @param {string} text
   * @param {string} yes
   * @param {() => void} proceed
   */
  #confirm(title, text, yes, proceed) {
    const { move } = this.#session.state;
    confirmFirst(title, text, yes, proceed, () => this.open && this.#session.state.move === move);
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
    this.#confirm(t("give_up.title"), text, t("action.give_up"), () =>
      this.#end({ type: "give_up", move }),
    );
  }

  /** Over days, a waiting player's one button. */
  #nudge() {
    const session = this.#session;
    const { nudge_at: from, rules, turn, players } = session.state;
    const { id, name } = players[turn ?? 0];
    const offered = rules.correspondence && session.may("nudge") && !session.holds(id);
    if (!offered || from === null) return undefined;
    const early = session.now() < from;
    return html`<button class="button turn-button" data-action="nudge" aria-label=${t(early ? "nudge.later" : "nudge.named", { name })} ?disabled=${early}
      @click=${() => session.act({ type: "nudge" })}>${icon("bell")}<span>${t(early ? "nudge.later" : "nudge")}</span></button>`;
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
