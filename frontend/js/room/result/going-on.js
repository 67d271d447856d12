// Going on after a deal or a match, without taking the result from anybody who is still reading.

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { nextLevel } from "../../me/ladder.js";
import { icon } from "../../ui/icons.js";
import { sentence } from "../../ui/sentence.js";
import { actionButtons } from "../actions.js";
import { deal, isEverybodyHere, opponentOf, sayReady } from "../dealing.js";
import { awaited } from "../players.js";

/** @import { Action } from "../actions.js" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
const nextStep = ({ state }) => (state.phase === "over" ? "rematch" : "next_deal");

/** @param {Session} session */
const dealsAtOnce = (session) => session.state.phase === "over" && isEverybodyHere(session);

/** @param {Session} session */
const isReady = (session) => session.empowered("ready").every(({ player }) => player?.ready);

/**
 * It keeps its place once pressed, so that a second press meets nothing else.
 * @param {Session} session
 * @param {string} look
 */
export function readyButton(session, look) {
  if (!session.may("ready")) return nothing;
  const [ready, next] = [isReady(session), nextStep(session)];
  const press = () => {
    if (dealsAtOnce(session)) deal(session);
    else if (!ready) sayReady(session, true);
  };
  return html`<button class="button ${ready ? "ticked" : "primary"} ${look}" data-action=${next}
    aria-disabled=${ready} @click=${press}>
    ${ready ? html`${icon("check")}${t("result.is_ready")}` : t(`result.${next}`)}
  </button>`;
}

/**
 * @param {Session} session
 * @param {boolean} impatient whether anybody may go on by now, and not the host alone
 */
export function goingOn(session, impatient) {
  const names = awaited(session).map(({ name }) => name);
  const waiting =
    names.length > 0 && isReady(session) && session.state.players.some(({ ready }) => ready);
  const hurrying = waiting && (session.hosting || impatient);
  return html`<div class="going-on">
    ${waiting ? html`<p class="soft" role="status">${sentence("result.waiting", { names: listOf(names) })}</p>` : nothing}
    <div class="row centred">${actionButtons(otherWays(session, hurrying))}</div>
    ${readyButton(session, "large")}
  </div>`;
}

/**
 * @param {Session} session
 * @param {boolean} hurrying
 * @returns {Action[]}
 */
function otherWays(session, hurrying) {
  const { me, state } = session;
  if (!me || !session.may("ready")) return [];
  const goOn = () => session.act({ type: nextStep(session) });
  if (dealsAtOnce(session)) {
    const beaten = opponentOf(state)?.bot;
    const level = beaten && state.winners.includes(me.seat) && nextLevel(beaten);
    const change = { label: t("result.to_lobby"), run: goOn };
    if (!level) return [change];
    const label = t("result.next_level", { level: t(`bot.${level}`) });
    return [{ label, run: () => deal(session, { level }) }, change];
  }
  if (!isReady(session)) return [];
  const wait = { label: t("result.not_ready"), run: () => sayReady(session, false) };
  return hurrying && session.may(nextStep(session))
    ? [wait, { label: t("result.go_on"), run: goOn }]
    : [wait];
}
