// Over days, a move at one table leads on to the next that waits.

import { t } from "../../base/i18n.js";
import { load } from "../../base/needs.js";
import { sentence } from "../../ui/sentence.js";

/** @import { StateFrame } from "../../net/frames" */
/** @import { Session } from "../session.js" */

/** @type {WeakMap<Session, {room: string, name: string}>} */
const found = new WeakMap();

/** @param {Session} session @param {StateFrame} state */
function isTurnHere(session, { phase, turn, players }) {
  return phase === "playing" && session.holds(players[turn ?? -1]?.id);
}

/**
 * @param {Session} session
 * @param {StateFrame} before the state that the present one follows
 */
export async function lookForNextTable(session, before) {
  if (
    !before.rules.correspondence ||
    !isTurnHere(session, before) ||
    session.state.move === before.move
  )
    return;
  found.delete(session);
  const tables = await load(import("../../me/my-tables.js")).catch(() => null);
  const table = await tables?.nextWaitingTable(session.room);
  if (!tables || !table) return;
  found.set(session, { room: table.room, name: tables.tableName(table) });
  session.redraw();
}

/** @param {Session} session */
export function nextTableOffer(session) {
  const table = found.get(session);
  if (!table || isTurnHere(session, session.state)) return undefined;
  const run = () => location.assign(`r/${table.room}`);
  return {
    text: sentence("next_table.text", { name: table.name }),
    actions: [{ label: t("next_table.go"), run, primary: true }],
  };
}
