// Who is waited for before the next deal or match.

import { isInPlay } from "./players.js";

/** @import { StateFrame } from "../net/frames" */
/** @import { Session } from "./session.js" */

/** The people here whose tick is missing. @param {StateFrame} state */
export function awaited({ phase, players }) {
  const here = players.filter(({ bot, connected, ready }) => !bot && connected && !ready);
  return here.filter((player) => (phase === "over" ? !player.sitting_out : isInPlay(player)));
}

/** A newcomer to a finished table has nobody to wait for when none of its players is here. @param {Session} session */
export function getReady(session) {
  const deserted = session.state.phase === "over" && awaited(session.state).length === 0;
  return session.act(deserted ? { type: "rematch" } : { type: "ready", on: true });
}
