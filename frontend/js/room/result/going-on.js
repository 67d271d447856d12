// Going on after a deal or a match, without taking the result from anybody who is still reading.

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { nextLevel } from "../../me/ladder.js";
import { icon } from "../../ui/icons.js";
import { dealAgain, isAgainstComputer, opponentOf } from "../dealing.js";
import { actionButtons } from "../players.js";
import { awaited, isInPlay } from "../powers.js";

/** @import { Action } from "../players.js" */
/** @import { Session } from "../session.js" */

// The host can go on at once. After this long anybody can, since the dawdler may be the host.
const PATIENCE_MS = 45_000;

export class GoingOn {
  #impatient = false;
  #timer;
  #session;

  /**
   * @param {Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.#session = session;
    this.#timer = setTimeout(() => {
      this.#impatient = true;
      redraw();
    }, PATIENCE_MS);
  }

  destroy() {
    clearTimeout(this.#timer);
  }

  get #next() {
    return this.#session.state.phase === "over" ? "rematch" : "next_deal";
  }

  /** It keeps its place once pressed, so that a second press meets nothing else. @param {string} look */
  button(look) {
    const session = this.#session;
    const { me, state } = session;
    const over = state.phase === "over";
    if (!me || !(over || isInPlay(me))) return nothing;
    const press = () => {
      if (over && isAgainstComputer(state)) dealAgain(session);
      else if (!me.ready) session.act({ type: "ready", on: true });
    };
    return html`<button class="button ${me.ready ? "ticked" : "primary"} ${look}" data-action=${this.#next}
      aria-disabled=${me.ready} @click=${press}>
      ${me.ready ? html`${icon("check")}${t("result.is_ready")}` : t(`result.${this.#next}`)}
    </button>`;
  }

  view() {
    const { me, state } = this.#session;
    const names = awaited(state)
      .filter((player) => player !== me)
      .map(({ name }) => name);
    const waiting = names.length > 0 && state.players.some(({ ready }) => ready);
    return html`<div class="going-on">
      ${waiting && me?.ready !== false ? html`<p class="soft" role="status">${t("result.waiting", { names: listOf(names) })}</p>` : nothing}
      <div class="row centred">${actionButtons(this.#others(waiting))}</div>
      ${this.button("large")}
    </div>`;
  }

  /**
   * @param {boolean} waiting
   * @returns {Action[]}
   */
  #others(waiting) {
    const session = this.#session;
    const { me, state } = session;
    if (!me) return [];
    if (state.phase === "over" && isAgainstComputer(state)) {
      const beaten = opponentOf(state)?.bot;
      const level = beaten && state.winners.includes(me.seat) && nextLevel(beaten);
      const change = { label: t("result.to_lobby"), run: () => session.act({ type: "rematch" }) };
      if (!level) return [change];
      const label = t("result.next_level", { level: t(`bot.${level}`) });
      return [{ label, run: () => dealAgain(session, level) }, change];
    }
    if (!me.ready) return [];
    const wait = {
      label: t("result.not_ready"),
      run: () => session.act({ type: "ready", on: false }),
    };
    const goOn = { label: t("result.go_on"), run: () => session.act({ type: this.#next }) };
    return waiting && (session.hosting || this.#impatient) ? [wait, goOn] : [wait];
  }
}
