/** @import { StateFrame } from "../net/frames" */

const TURN_ENDS = ["played", "drew", "passed", "error"];

/**
 * The cards that others have laid since this player's last turn.
 * @param {Pick<StateFrame, "history" | "you">} state
 */
export function freshCards({ history, you }) {
  const turns = history.filter(({ kind }) => kind === "dealt" || TURN_ENDS.includes(kind));
  const last = turns.findLastIndex(({ kind, seat }) => kind === "dealt" || seat === you);
  // A watcher has no turns, and is shown the last play.
  const since = you === null ? turns.slice(-1) : turns.slice(last + 1);
  return since.flatMap(({ kind, cards }) => (kind === "played" && cards) || []);
}
