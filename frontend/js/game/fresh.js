/** @import { StateFrame } from "../net/frames" */

export const TURN_ENDS = ["played", "drew", "passed", "error"];

/**
 * The cards that others have laid since this player last looked at a turn of their own.
 * @param {Pick<StateFrame, "history" | "you" | "phase">} state
 */
export function freshCards({ history, you, phase }) {
  const turns = history.filter(({ kind }) => kind === "dealt" || TURN_ENDS.includes(kind));
  const last = turns.findLastIndex(
    ({ kind, seat, automatic }) => kind === "dealt" || (seat === you && !automatic),
  );
  // A watcher has no turns, and is shown the last play; so is everybody when it has won.
  const since = you === null || phase !== "playing" ? turns.slice(-1) : turns.slice(last + 1);
  return since.flatMap(({ kind, cards }) => (kind === "played" && cards) || []);
}
