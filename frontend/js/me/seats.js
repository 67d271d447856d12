// Seats on their way between this device and my profile.

import { t } from "../base/i18n.js";
import { prefer, preferences } from "../base/preferences.js";
import { allSeats, dropSeat, guestsAt, heldSeats, isSame, storeSeat } from "../base/seats.js";
import { request, shrug } from "../net/api.js";
import { profileCopy } from "./copy.js";
import {
  askProfile,
  changeProfile,
  deviceKey,
  keepInProfile,
  lists,
  refreshProfile,
} from "./profile.js";

/** @import { Key, Listed, SeatInfo } from "./types" */

/** Tokens that the profile has given this page. One that was dropped since is no good. */
const given = new Set();

/** @param {string} room */
const heldAt = (room) => allSeats().filter((seat) => seat.room === room);

/** @param {string} room */
const listedAt = (room) => profileCopy()?.tables.filter((table) => table.room === room) ?? [];

/**
 * What each token opens.
 * @param {Key[]} keys
 * @returns {Promise<SeatInfo[]>}
 */
export async function tryKeys(keys) {
  const seats = keys.map(({ room, token }) => ({ room, token }));
  return (await request("api/seats", { seats, keep: false })).seats;
}

/**
 * This device's tokens for a room. The profile gives those that storage lacks.
 * @param {string} room
 */
export async function recoverSeats(room) {
  if (!heldAt(room).length) await refreshProfile({ unlessFresh: true });
  for (const listed of listedAt(room)) await fetchToken(listed).catch(shrug);
  return {
    own: /** @type {string | null} */ (heldSeats()[room]?.token ?? null),
    guests: guestsAt(room).map(({ token }) => token),
  };
}

/** @param {Listed} listed */
async function fetchToken({ room, player, guest }) {
  const isHeld = () =>
    heldAt(room).some((seat) => seat.player === player || !(guest || seat.guest));
  if (isHeld()) return;
  const { token } = await askProfile(`/tables/${room}/token`, { player });
  if (!isHeld() && !given.has(token)) storeSeat({ room, token, player, guest, offered: true });
  given.add(token);
}

/**
 * Keeps a seat that the server has accepted, on this device and in the profile. Where I have
 * another player's seat as my own, this one lasts only for the tab, unless it is to `replace` that.
 * @param {string} room
 * @param {string} token
 * @param {number} player
 * @param {{guest?: boolean, replace?: boolean, name?: string}} [options] a seat that is kept already
 *   stays mine or a guest's. `name` is the player's
 * @returns {Promise<boolean>} whether it is kept
 */
export async function keepSeat(room, token, player, { guest = false, replace = false, name } = {}) {
  const known =
    heldAt(room).find((held) => isSame(held, { token, player })) ??
    lists(profileCopy(), { room, player });
  const seat = { room, token, player, guest: known && !replace ? known.guest : guest };
  const own = seat.guest ? undefined : heldSeats()[room];
  if (
    own &&
    !isSame(own, seat) &&
    !(await givesWay({ ...own, room }, player, replace).catch(shrug))
  ) {
    return false;
  }
  if (!seat.guest && name && name !== t("name.unnamed") && !preferences().name) prefer({ name });
  storeSeat(seat);
  await keepInProfile();
  // The profile may have lost a seat that it once had, and its token still opens it.
  const held = heldAt(room).find((each) => each.token === token);
  if (deviceKey() && (held?.offered || held?.asked) && !lists(profileCopy(), seat)) {
    storeSeat({ ...held, offered: false, asked: 0 });
    await keepInProfile();
  }
  return true;
}

/**
 * @param {Key} own
 * @param {number} player who would take its place
 * @param {boolean} replace
 */
async function givesWay(own, player, replace) {
  const [info] = await tryKeys([own]);
  const holder = info.status === "seated" ? info.table.players[info.seat].id : player;
  if (holder !== player && !replace) return false;
  if (holder !== player) await releaseSeat(own.room, holder);
  dropSeat(own.room, own.token);
  return true;
}

/**
 * Takes a seat out of my profile and off this device. It stays at its table.
 * @param {string} room
 * @param {number} [player] without one, mine and all my guests'
 * @throws {import("../net/api.js").Refusal}
 */
export async function releaseSeat(room, player) {
  // A seat that is still on its way to the profile would arrive after its removal.
  await refreshProfile({ unlessFresh: true });
  const query = player === undefined ? "" : `?player=${player}`;
  if (deviceKey()) await changeProfile(`/tables/${room}${query}`, undefined, "DELETE");
  for (const seat of heldAt(room)) {
    if (player === undefined || seat.player === player) dropSeat(room, seat.token);
  }
}
