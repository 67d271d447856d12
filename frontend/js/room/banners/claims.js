// Letting somebody in who says "That's me".

import { t } from "../../base/i18n.js";
import { recallInTab, rememberInTab } from "../../base/storage.js";

/** @import { Action } from "../players.js" */
/** @import { Session } from "../session.js" */
/** @typedef {Session["state"]["claims"][number]} Claim */

const QUIET_SECONDS = 300;

/** The claims that this player may answer, oldest first. @param {Session} session */
export function claimsFor({ state, me }) {
  return state.claims.filter(({ admitters }) => me && admitters.includes(me.id));
}

/**
 * After a refusal, further claims do not prompt for a while: they wait on the seats that they name.
 * @param {Session} session
 */
export function isQuiet(session) {
  return session.now() < recallInTab(`quiet.${session.room}`, 0);
}

/**
 * @param {Session} session
 * @param {Claim} claim
 * @returns {{text: string, actions: Action[]}}
 */
export function claimPrompt(session, { id, player, code }) {
  const name = session.player(player)?.name ?? "";
  const admit = () => session.act({ type: "admit", claim: id, agree: true });
  const refuse = () => {
    rememberInTab(`quiet.${session.room}`, session.now() + QUIET_SECONDS);
    session.act({ type: "admit", claim: id, agree: false });
  };
  return {
    text: t(player === session.me?.id ? "claim.mine" : "claim.asks", { name, code }),
    actions: [
      { label: t("claim.admit"), run: admit, primary: true },
      { label: t("claim.refuse"), run: refuse },
    ],
  };
}
