// The tutorial, a replay or a review, opened over the room so that the seat stays connected.

import { t } from "../base/i18n.js";
import { whenLoaded } from "../ui/dialog.js";
import { isInPlay } from "./players.js";

/** @import { Session } from "./session.js" */

/** @type {ReturnType<typeof import("../learn/index.js").openLearning> | undefined} */
let open;

/**
 * @param {Session} session
 * @param {string} route as `openLearning` takes it
 */
export function study(session, route) {
  whenLoaded(import("../learn/index.js"), ({ openLearning }) => {
    open?.close();
    const view = openLearning(route, {
      players: session.state.players,
      you: session.me?.id ?? null,
      onClose() {
        if (open === view) open = undefined;
      },
    });
    open = view;
    callBack(session);
  });
}

/** Why the table wants a player who is reading something over it, or "". @param {Session} session */
export function summons({ state, people, shared }) {
  const playing = people.filter(isInPlay);
  if (!playing.length) return "";
  if (state.phase === "playing") {
    return t(state.turn === state.you && !shared ? "turn.yours" : "study.playing");
  }
  const awaited = playing.some(({ id }) => state.waiting_for.includes(id));
  return awaited && state.players.some(({ ready }) => ready) ? t("study.awaited") : "";
}

/** @param {Session} session */
export function callBack(session) {
  open?.callBack(summons(session));
}
