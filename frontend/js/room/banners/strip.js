// A strip under the header for whatever waits on the players.

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { notificationOffer } from "../../push/attention.js";
import { obstacle, openDoor, ownClaim } from "../door/door.js";
import { absenceActions, actionButtons } from "../players.js";
import { hasSay, isInPlay, isUnderWay, mayEndDeserted, peopleInPlay } from "../powers.js";
import { OF_THE_MOMENT } from "../session.js";
import { claimPrompt, claimsFor, isQuiet } from "./claims.js";
import { nextTableOffer } from "./next-table.js";

/** @import { Action } from "../players.js" */
/** @import { Session } from "../session.js" */
/** @typedef {(session: Session) => {text: string, actions?: Action[]} | undefined} Notice */

/** @type {Notice} */
const pending = (session) => {
  const waiting = session.pending.filter(({ command }) => OF_THE_MOMENT.includes(command.type));
  if (!session.troubled || !waiting.length) return;
  const deeds = new Set(waiting.map(({ command }) => t(`pending.${command.type}`)));
  const run = () => {
    for (const { withdraw } of waiting) withdraw?.();
    session.redraw();
  };
  return {
    text: t("pending.text", { deeds: listOf([...deeds]) }),
    actions: waiting.every(({ withdraw }) => withdraw) ? [{ label: t("cancel"), run }] : [],
  };
};

/** One at a time, however many wait. @type {Notice} */
const claim = (session) => {
  const [oldest] = claimsFor(session);
  return oldest && !isQuiet(session) ? claimPrompt(session, oldest) : undefined;
};

/** @type {Notice} */
const proposal = (session) => {
  const { me, state } = session;
  const { end_votes: votes, players } = state;
  if (!votes.length || !isUnderWay(state)) return;
  const names = listOf(votes.map((seat) => players[seat].name));
  const text = t("end.proposed", { names, count: votes.length });
  /** @type {(label: string, agree: boolean) => Action} */
  const vote = (label, agree) => ({ label, run: () => session.act({ type: "vote_end", agree }) });
  if (me && votes.includes(me.seat)) {
    const asked = peopleInPlay(state).filter(({ seat }) => !votes.includes(seat));
    const answerable = state.rules.correspondence || asked.some(({ connected }) => connected);
    return {
      text: t(answerable ? "end.waiting" : "end.waiting.away"),
      actions: [vote(t("end.no"), false)],
    };
  }
  if (!me || !isInPlay(me)) return { text };
  return { text, actions: [vote(t("end.yes"), true), vote(t("end.no"), false)] };
};

/** @type {Notice} */
const pause = (session) => {
  const { paused, paused_by: by, players } = session.state;
  if (!paused) return;
  const run = () => session.act({ type: "resume" });
  return {
    text: by === null ? t("pause.text") : t("pause.by", { name: players[by].name }),
    actions: hasSay(session.state) ? [{ label: t("pause.resume"), run, primary: true }] : [],
  };
};

/** @type {Notice} */
const absence = (session) => {
  const { phase, players, turn, rules } = session.state;
  const mover = players[turn ?? -1];
  if (phase !== "playing" || !mover || mover.minded) return;
  const actions = absenceActions(session, mover);
  const text = t(rules.correspondence ? "away.stalled" : "away.text", { name: mover.name });
  return actions.length ? { text, actions } : undefined;
};

/** Nobody need sit through a match that no person is still playing. @type {Notice} */
const aside = (session) => {
  const { me, state } = session;
  if (!me || isInPlay(me) || !isUnderWay(state) || state.end_votes.includes(me.seat)) return;
  const end = { label: t("menu.end"), run: () => session.act({ type: "vote_end", agree: true }) };
  return {
    text: t(me.sitting_out ? "watch.sitting_out" : "watch.excluded"),
    actions: mayEndDeserted(state) ? [end] : [],
  };
};

/** @type {Notice} */
const watching = (session) => {
  if (session.me || session.bigScreen) return;
  const run = () => openDoor(session);
  const code = ownClaim(session)?.code;
  if (code)
    return { text: t("watch.claimed", { code }), actions: [{ label: t("watch.more"), run }] };
  const closed = obstacle(session);
  return {
    text: session.lost ? t(`door.lost.${session.lost}`) : closed || t("watch.text"),
    actions: [{ label: t(closed ? "door.me" : "door.join"), run, primary: !closed }],
  };
};

/** One at most, since neither is urgent. @type {Notice} */
const offer = (session) => nextTableOffer(session) ?? notificationOffer();

/**
 * @param {Session} session
 * @param {Notice[]} kinds
 */
function strip(session, kinds) {
  return kinds.map((kind) => {
    const notice = kind(session);
    if (!notice) return nothing;
    return html`<div class="banner"><p>${notice.text}</p><div class="row">${actionButtons(notice.actions ?? [])}</div></div>`;
  });
}

/** @param {Session} session */
export function banners(session) {
  return strip(session, [pending, claim, proposal, pause, absence, aside, watching, offer]);
}

/** @param {Session} session */
export function lobbyBanners(session) {
  return strip(session, [pending, claim, offer]);
}
