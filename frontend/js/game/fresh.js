/** @import { StateFrame } from "../net/frames" */

export const TURN_ENDS = ["played", "drew", "passed", "error"];

/** A mark says nothing once more than this share of the table has it. */
const MOST_MARKED = 1 / 3;

/**
 * The cards that others have laid since this player last looked at a turn of their own: those of
 * the last play, and of as many before it as leave most of the table unmarked.
 * @param {Pick<StateFrame, "history" | "you" | "phase" | "table">} state
 */
export function freshCards({ history, you, phase, table }) {
  const turns = history.filter(({ kind }) => kind === "dealt" || TURN_ENDS.includes(kind));
  const last = turns.findLastIndex(
    ({ kind, seat, automatic }) => kind === "dealt" || (seat === you && !automatic),
  );
  // A watcher has no turns, and is shown the last play; so is everybody when it has won.
  const since = you === null || phase !== "playing" ? turns.slice(-1) : turns.slice(last + 1);
  const plays = since.flatMap(({ kind, cards }) => (kind === "played" && cards ? [cards] : []));
  while (plays.length > 1 && plays.flat().length > MOST_MARKED * table.flat().length) plays.shift();
  return plays.flat();
}
