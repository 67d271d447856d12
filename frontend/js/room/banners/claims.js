// Somebody says "That's me": letting them in, and asking the seat's holder about it afterwards.

import { t } from "../../base/i18n.js";
import { recallInTab, rememberInTab } from "../../base/storage.js";
import { ago } from "../../base/time.js";
import { sentence } from "../../ui/sentence.js";

/** @import { ClaimInfo } from "../../net/frames" */
/** @import { Session } from "../session.js" */
/** @import { Banner, BannerKind } from "./strip.js" */

const QUIET_SECONDS = 300;

/** The claims that this device may answer, oldest first. @param {Session} session */
export function claimsFor(session) {
  return session.state.claims.filter(({ id }) => session.may("admit", id));
}

/**
 * @param {Session} session
 * @param {ClaimInfo} claim
 * @returns {Required<Banner>}
 */
export function claimQuestion(session, { id, player, code }) {
  const name = session.player(player)?.name ?? "";
  const seats = session.empowered("admit", id);
  // A seat's own answer needs no confirming afterwards.
  const from = seats.find((seat) => seat.player?.id === player) ?? seats[0];
  const admit = () => session.act({ type: "admit", claim: id, agree: true }, from);
  const refuse = () => {
    rememberInTab(`quiet.${session.room}`, session.now() + QUIET_SECONDS);
    session.act({ type: "admit", claim: id, agree: false }, from);
  };
  const mine = session.holds(player) && !session.shared;
  return {
    text: sentence(mine ? "claim.mine" : "claim.asks", { name, code }),
    actions: [
      { name: "admit", about: id, label: t("claim.admit"), run: admit, primary: true },
      { name: "refuse", about: id, label: t("claim.refuse"), run: refuse },
    ],
  };
}

/**
 * One at a time. After a refusal the others wait for a while, on the seats that they name.
 * @type {BannerKind}
 */
export function claim(session) {
  const [oldest] = claimsFor(session);
  const quiet = session.now() < recallInTab(`quiet.${session.room}`, 0);
  return oldest && !quiet ? claimQuestion(session, oldest) : undefined;
}

/** It cannot be put away without an answer. @type {BannerKind} */
export function recovery(session) {
  const seat = session.seats.find(({ state, away }) => !away && state?.recoveries.length);
  const [oldest] = seat?.state?.recoveries ?? [];
  if (!seat?.player || !oldest) return undefined;
  const { id } = oldest;
  const by = session.player(oldest.by ?? -1)?.name ?? t("recovery.somebody");
  const words = { by, name: seat.player.name, when: ago(oldest.at) || t("recovery.now") };
  /** @param {"yes" | "no"} answer */
  const action = (answer) => ({
    name: `recovery_${answer}`,
    about: id,
    label: t(`recovery.${answer}`),
    run: () => session.act({ type: "confirm", recovery: id, agree: answer === "yes" }, seat),
  });
  return {
    text: sentence(session.shared ? "recovery.theirs" : "recovery.mine", words),
    actions: [action("yes"), action("no")],
  };
}

/** Said once in a tab; the seat's own dialog goes on saying it. @type {BannerKind} */
export function unconfirmed(session) {
  const told = `unconfirmed.${session.room}`;
  if (!session.state.unconfirmed || recallInTab(told, false)) return undefined;
  const run = () => {
    rememberInTab(told, true);
    session.redraw();
  };
  return {
    text: t("unconfirmed.brief"),
    actions: [{ name: "dismiss", label: t("unconfirmed.ok"), run }],
  };
}
