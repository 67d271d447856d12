// A finish that I missed goes into my practice, to come back a few days later.

import { heldSeats } from "../../base/seats.js";
import { writePosition } from "../exercise/position.js";
import { hasMissed, noteMissed } from "../puzzles/progress.js";
import { replayOf } from "./source.js";

/** @import { DealPlace, Replay, Review } from "../types.js" */

/** What the mover had before them at a move. @param {Replay} replay @param {number} number @param {number} seat */
export function positionAt({ rules, opening, moves }, number, seat) {
  const { table, hands, unopened } = moves[number - 2]?.after ?? opening;
  const opened = unopened.includes(seat) ? {} : { own_meld_first: false, opening_points: 0 };
  return { table, hand: hands[seat], rules: { ...rules, ...opened } };
}

/** @param {DealPlace} place @param {Review} review */
export async function keepMissedFinish(place, { moments, player_ids }) {
  const deal = `${place.room}/${place.match}/${place.deal}`;
  // Not a guest's seat, nor one that was lent to this tab.
  const mine = player_ids?.indexOf(heldSeats()[place.room]?.player ?? -1);
  const missed = moments.find(({ kind, seat }) => kind === "could_go_out" && seat === mine);
  if (!missed || hasMissed(deal)) return;
  const replay = await replayOf(place).catch(() => null);
  if (replay) noteMissed(deal, writePosition(positionAt(replay, missed.move, missed.seat)));
}
