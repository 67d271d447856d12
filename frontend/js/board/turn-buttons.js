// The buttons of a turn, for the board's slot: one that ends it, and two that help.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { icon } from "../ui/icons.js";

/** @import { Status } from "./types.js" */

const ERROR_CARDS = 3;

/** What giving up takes from a stock of this size. @param {number} stock */
export const errorCards = (stock) => Math.min(ERROR_CARDS, stock);

/**
 * The main button is Draw until there is something to play or to mend, so no slip of the finger
 * can throw work away.
 * @param {Status} status
 * @param {object} turn
 * @param {(action: "play" | "draw" | "give_up" | "hint") => void} turn.press
 * @param {boolean} [turn.enabled]
 * @param {boolean} [turn.sending] the turn is on its way to the server
 * @param {boolean} [turn.freeReset]
 * @param {boolean} [turn.hints]
 * @param {number} [turn.stock]
 */
export function turnButtons({ valid, laid, refusal }, turn) {
  const { press, enabled = true, sending, freeReset, hints, stock = ERROR_CARDS } = turn;
  const action = (enabled || sending) && (laid || !valid) ? "play" : "draw";
  const label = sending ? "sending" : action === "draw" && !stock ? "pass" : action;
  const look = action === "draw" ? "ready" : refusal ? "" : "primary";
  const hint = html`<button class="button turn-button" data-action="hint" aria-keyshortcuts="H"
    aria-label=${t("action.hint")} title=${t("action.hint")} @click=${() => press("hint")}>${icon("hint")}<span>${t("action.hint")}</span></button>`;
  const giveUp = html`<button class="button turn-button danger" data-action="give_up" aria-keyshortcuts="G"
    @click=${() => press("give_up")}>${t("action.give_up")} <small>${t(stock ? "action.give_up.cost" : "action.give_up.penalty", { count: errorCards(stock) })}</small></button>`;
  return html`${enabled && !valid && !freeReset ? giveUp : nothing}${enabled && hints ? hint : nothing}
    <button class="button turn-button main ${enabled ? look : ""}" data-action=${action} aria-keyshortcuts=${action[0].toUpperCase()}
      ?disabled=${!enabled} @click=${() => press(action)}>${t(`action.${label}`)}</button>`;
}
