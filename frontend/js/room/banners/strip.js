// A strip under the header, with a banner for each thing that waits on the players.

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { notificationOffer } from "../../push/attention.js";
import { sentence } from "../../ui/sentence.js";
import { absenceActions, actionButtons } from "../actions.js";
import { doorOf, obstacle, ownClaim } from "../door/door.js";
import { isInPlay, isUnderWay } from "../players.js";
import { OF_THE_MOMENT } from "../session.js";
import { claim, recovery, unconfirmed } from "./claims.js";
import { nextTableOffer } from "./next-table.js";

/** @import { PlayerInfo } from "../../net/frames" */
/** @import { Action } from "../actions.js" */
/** @import { Session } from "../session.js" */
/** @typedef {{text: unknown, actions?: Action[]}} Banner */
/** @typedef {(session: Session) => Banner | undefined} BannerKind */

/** @type {BannerKind} */
const pending = (session) => {
  const waiting = session.pending.filter(({ command }) => OF_THE_MOMENT.includes(command.type));
  if (!session.troubled || !waiting.length) return;
  const deeds = new Set(waiting.map(({ command }) => t(`pending.${command.type}`)));
  const run = () => {
    for (const { withdraw } of waiting) withdraw?.();
    session.redraw();
  };
  const cancel = { name: "withdraw", label: t("cancel"), run };
  return {
    text: t("pending.text", { deeds: listOf([...deeds]) }),
    actions: waiting.every(({ withdraw }) => withdraw) ? [cancel] : [],
  };
};

/** Each person has a vote, also where several share the device. @type {BannerKind} */
const proposal = (session) => {
  const { people, state } = session;
  const { end_votes: votes, players } = state;
  if (!votes.length || !isUnderWay(state)) return;
  const voted = (/** @type {PlayerInfo} */ { seat }) => votes.includes(seat);
  /** @type {(voter: PlayerInfo, agree: boolean) => () => unknown} */
  const vote = (voter, agree) => () =>
    session.act({ type: "vote_end", agree }, session.seatOf(voter.id));
  const voters = people.filter(({ id }) => session.seatOf(id)?.may("vote_end"));
  const undecided = voters.filter((voter) => isInPlay(voter) && !voted(voter));
  const objector = undecided[0] ?? voters.find(voted);
  const agreements = undecided.map((voter) => ({
    name: "agree",
    about: voter.id,
    label: session.shared ? sentence("end.yes.named", { name: voter.name }) : t("end.yes"),
    run: vote(voter, true),
  }));
  const names = listOf(votes.map((seat) => players[seat].name));
  const proposed = sentence("end.proposed", { names, count: votes.length });
  if (!objector) return { text: proposed };
  const asked = players.filter((player) => !player.bot && isInPlay(player) && !voted(player));
  const answerable = state.rules.correspondence || asked.some(({ connected }) => connected);
  return {
    text: undecided.length ? proposed : t(answerable ? "end.waiting" : "end.waiting.away"),
    actions: [...agreements, { name: "play_on", label: t("end.no"), run: vote(objector, false) }],
  };
};

/** @type {BannerKind} */
const pause = (session) => {
  const { paused, paused_by: by, players } = session.state;
  if (!paused) return;
  const run = () => session.act({ type: "resume" });
  const resume = { name: "resume", label: t("pause.resume"), run, primary: true };
  return {
    text: by === null ? t("pause.text") : sentence("pause.by", { name: players[by].name }),
    actions: session.may("resume") ? [resume] : [],
  };
};

/** @type {BannerKind} */
const absence = (session) => {
  const { phase, players, turn, rules } = session.state;
  const mover = players[turn ?? -1];
  if (phase !== "playing" || !mover || mover.minded) return;
  const actions = absenceActions(session, mover);
  const text = sentence(rules.correspondence ? "away.stalled" : "away.text", { name: mover.name });
  return actions.length ? { text, actions } : undefined;
};

/** Nobody need sit through a match that no person is still playing. @type {BannerKind} */
const aside = (session) => {
  const { people, state } = session;
  const [me] = people;
  if (!me || people.some(isInPlay) || !isUnderWay(state)) return;
  if (state.end_votes.includes(me.seat)) return;
  const run = () => session.act({ type: "vote_end", agree: true });
  return {
    text: t(me.sitting_out ? "watch.sitting_out" : "watch.excluded"),
    actions: session.may("vote_end") ? [{ name: "end", label: t("menu.end"), run }] : [],
  };
};

/** @type {BannerKind} */
const watching = (session) => {
  if (session.me || session.bigScreen) return;
  const code = ownClaim(session)?.code;
  const closed = obstacle(session);
  const door = { name: "door", run: () => doorOf(session).open() };
  if (code) {
    return { text: t("watch.claimed", { code }), actions: [{ ...door, label: t("watch.more") }] };
  }
  return {
    text: session.device.lost ? t(`door.lost.${session.device.lost}`) : closed || t("watch.text"),
    actions: [{ ...door, label: t(closed ? "door.me" : "door.join"), primary: !closed }],
  };
};

/** @type {BannerKind} */
const peeking = (session) => session.sharing?.banner();

/** One at most, since none is urgent. @type {BannerKind} */
const offer = (session) => unconfirmed(session) ?? nextTableOffer(session) ?? notificationOffer();

/**
 * @param {Session} session
 * @param {BannerKind[]} kinds
 */
function strip(session, kinds) {
  return kinds.map((kind) => {
    const banner = kind(session);
    if (!banner) return nothing;
    return html`<div class="banner" data-above-toasts><p>${banner.text}</p><div class="row">${actionButtons(banner.actions ?? [])}</div></div>`;
  });
}

/** @param {Session} session */
export function banners(session) {
  const ofTheMatch = [proposal, pause, absence, aside, watching, peeking];
  return strip(session, [pending, recovery, claim, ...ofTheMatch, offer]);
}

/** @param {Session} session */
export function lobbyBanners(session) {
  return strip(session, [pending, recovery, claim, offer]);
}
