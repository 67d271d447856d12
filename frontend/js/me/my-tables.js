// The tables at which this browser has a seat, by its storage and its cookie together.

import { dropSeat, heldSeats, storeSeats } from "../base/seats.js";
import { request } from "../net/api.js";
import { keysInCookie, silence, tryKeys } from "./seat-cookie.js";

/** @import { Key, RoomInfo, SeatInfo } from "./seat-cookie.js" */
/** @typedef {RoomInfo & Key & {seat: number}} MyTable */

export const COOKIE_HOLDS = 40;

/** @param {MyTable} table */
export const waitsForMe = ({ phase, paused, turn, seat }) =>
  phase === "playing" && !paused && turn === seat;

/** A game among bots, which no person waits for. @param {MyTable} table */
export const isSolo = ({ phase, players }) =>
  (phase !== "lobby" || players.length > 1) && players.filter(({ bot }) => !bot).length === 1;

/** @param {MyTable} table */
export const peopleWait = (table) => waitsForMe(table) && !isSolo(table);

/**
 * People who wait for me come first, the nearest deadline on top; then the latest played.
 * @param {MyTable} a
 * @param {MyTable} b
 */
export function byUrgency(a, b) {
  /** @param {MyTable} table */
  const rank = (table) => (waitsForMe(table) ? 0 : 1) + (isSolo(table) ? 2 : 0);
  /** @param {MyTable} table */
  const due = (table) => (waitsForMe(table) && table.deadline) || Number.MAX_VALUE;
  return rank(a) - rank(b) || due(a) - due(b) || b.updated - a.updated;
}

/**
 * A room that the server lacks is left out, but its key is kept: a backup may yet be restored.
 * @returns {Promise<MyTable[]>} the most urgent first
 * @throws {import("../net/api.js").Refusal}
 */
export async function myTables() {
  const inCookie = await keysInCookie();
  const tables = await check(storedKeys());
  const held = heldSeats();
  tables.push(...(await check(inCookie.filter(({ room }) => !held[room]))));
  return tables.sort(byUrgency);
}

/** The tables where something can happen without me. Asking wakes a room, so it spares the rest. */
export async function tablesWithPeople() {
  return (await check(storedKeys().filter(({ solo }) => !solo))).sort(byUrgency);
}

/** Tables with people first, so that games against the computer never crowd them out. */
function storedKeys() {
  return Object.entries(heldSeats())
    .map(([room, seat]) => ({ room, solo: false, ...seat }))
    .filter(({ token }) => typeof token === "string")
    .sort((a, b) => Number(a.solo) - Number(b.solo) || b.seen - a.seen);
}

/** Brings storage and the cookie up to date with what these keys open. @param {Key[]} keys */
async function check(keys) {
  /** @type {MyTable[]} */
  const tables = [];
  for (let start = 0; start < keys.length; start += COOKIE_HOLDS) {
    const batch = keys.slice(start, start + COOKIE_HOLDS);
    const answers = await tryKeys(batch, { keep: start === 0 });
    tables.push(...batch.flatMap((key, n) => note(key, answers[n])));
  }
  return tables;
}

/**
 * @param {Key} key
 * @param {SeatInfo} info
 * @returns {MyTable[]} the table, if the key opens a seat
 */
function note({ room, token }, info) {
  if (info.status === "unseated") dropSeat(room, token);
  if (info.status !== "seated") return [];
  const table = { ...info.table, room, token, seat: info.seat };
  const held = heldSeats()[room] ?? { token, seen: table.updated * 1000 };
  // Another tab may have changed the seat while the server was being asked.
  if (held.token === token) {
    storeSeats({ [room]: { ...held, player: table.players[info.seat].id, solo: isSolo(table) } });
  }
  return [table];
}

/**
 * Another table at which people wait for my move, or none if the server does not answer.
 * @param {string} exceptRoom
 */
export async function nextWaitingTable(exceptRoom) {
  const tables = await tablesWithPeople().catch(() => []);
  return tables.find((table) => table.room !== exceptRoom && peopleWait(table));
}

/**
 * @param {Key} key
 * @throws {import("../net/api.js").Refusal}
 */
export async function forgetTable({ room, token }) {
  await silence({ room, token });
  await request(`api/seats/${room}`, undefined, { method: "DELETE" });
  dropSeat(room, token);
}

/** Its title, else the others who sit there. @param {MyTable} table */
export function tableName({ title, players, seat }) {
  const others = players.filter((player, n) => n !== seat && !player.put_out);
  return title ?? others.map(({ name }) => name).join(", ");
}
