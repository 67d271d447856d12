// A strip under the header for whatever waits on the players.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { askForNextSeat, waitingAs } from "../room/latecomer.js";
import { absenceActions, actionButtons } from "../room/players.js";

/** @import { Action } from "../room/players.js" */
/** @import { Session } from "../room/session.js" */
/** @typedef {{text: string, actions: Action[]} | undefined} Notice */

/**
 * @param {Session} session
 * @returns {Notice}
 */
function proposal(session) {
  const { end_votes: votes, players, phase } = session.state;
  const { me } = session;
  if (!votes.length || phase === "over") return;
  const names = listOf(votes.map((seat) => players[seat].name));
  const text = t("end.proposed", { names, count: votes.length });
  /** @type {(label: string, agree: boolean) => Action} */
  const vote = (label, agree) => ({ label, run: () => session.act({ type: "vote_end", agree }) });
  if (!me || me.excluded) return { text, actions: [] };
  if (votes.includes(me.seat))
    return { text: t("end.waiting"), actions: [vote(t("end.no"), false)] };
  return { text, actions: [vote(t("end.yes"), true), vote(t("end.no"), false)] };
}

/**
 * @param {Session} session
 * @returns {Notice}
 */
function pause(session) {
  if (!session.state.paused) return;
  const resume = { label: t("pause.resume"), run: () => session.act({ type: "resume" }) };
  return { text: t("pause.text"), actions: session.me ? [resume] : [] };
}

/**
 * @param {Session} session
 * @returns {Notice}
 */
function absence(session) {
  const { phase, players, turn } = session.state;
  const mover = players[turn ?? -1];
  if (phase !== "playing" || !mover || mover.minded) return;
  const actions = absenceActions(session, mover);
  return actions.length ? { text: t("away.text", { name: mover.name }), actions } : undefined;
}

/**
 * Nobody need sit through a match that only the computer is still playing.
 * @param {Session} session
 * @returns {Notice}
 */
function exclusion(session) {
  const { phase, players } = session.state;
  if (!session.me?.excluded || phase === "over") return;
  const onlyBots = players.every(({ bot, excluded }) => bot || excluded);
  const end = { label: t("menu.end"), run: () => session.act({ type: "vote_end", agree: true }) };
  return { text: t("watch.excluded"), actions: onlyBots ? [end] : [] };
}

/**
 * @param {Session} session
 * @param {() => void} redraw
 * @returns {Notice}
 */
function watching({ me, state, bigScreen, room, unseated }, redraw) {
  if (me || bigScreen) return;
  if (state.players.length >= state.capacity && !unseated) {
    return { text: t("refusal.full"), actions: [] };
  }
  if (waitingAs(room)) return { text: t("watch.kept"), actions: [] };
  const next = { label: t("watch.next"), run: () => askForNextSeat(room, redraw) };
  return { text: t(unseated ? "watch.unseated" : "watch.text"), actions: [next] };
}

/**
 * @param {Session} session
 * @param {() => void} redraw
 */
export function notices(session, redraw) {
  const all = [proposal, pause, absence, exclusion, watching].map((find) => find(session, redraw));
  return all.map((notice) =>
    notice
      ? html`<div class="notice"><p>${notice.text}</p>${actionButtons(notice.actions)}</div>`
      : nothing,
  );
}
