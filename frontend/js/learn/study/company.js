// The people of a finished deal, as they are known today.

import { heldSeats } from "../../base/seats.js";
import { request } from "../../net/api.js";
import { FILE } from "./source.js";

/** @import { Company, DealPlace } from "../types.js" */

/** Who sits at a room's table now, and which of them this browser is. @param {DealPlace} place */
export async function companyAt({ room }) {
  const table = room === FILE ? null : await request(`api/rooms/${room}`).catch(() => null);
  return { players: table?.players, you: heldSeats()[room]?.player };
}

/**
 * A seat of a finished deal, by the name and colour that its player has now, if they are known.
 * @param {number} seat
 * @param {string} name as dealt
 * @param {{player_ids?: number[]}} deal
 * @param {Company} company
 */
export function personAt(seat, name, { player_ids }, { players = [] }) {
  const player = players.find(({ id }) => id === player_ids?.[seat]);
  return { name, colour: seat, ...player };
}
