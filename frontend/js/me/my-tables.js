// The tables at which I or my guests have a seat, as my profile lists them.

import { serverNow } from "../base/time.js";
import { profileCopy } from "./copy.js";
import { refreshAgain } from "./profile.js";

/** @import { Listed } from "./types" */
/** @typedef {import("./types").MyTable} MyTable */

const WEEK = 7 * 86_400;

/** @param {MyTable} table */
export const waitsForMe = ({ my_turn, paused }) => my_turn && !paused;

/** A game among bots and those at this device, which nobody elsewhere waits for. @param {MyTable} table */
export const isSolo = ({ phase, players, player, guests }) =>
  (phase !== "lobby" || players.length > 1) &&
  players.every(({ id, bot }) => bot || id === player || guests.includes(id));

/** For my move, or for my word on who was let into my seat. @param {MyTable} table */
export const peopleWait = (table) => (waitsForMe(table) && !isSolo(table)) || table.recoveries > 0;

/** @param {MyTable} table */
function rank(table) {
  if (peopleWait(table)) return 0;
  const abandoned = table.phase === "lobby" && table.updated + WEEK < serverNow();
  return (table.phase === "over" || abandoned ? 3 : 1) + Number(isSolo(table));
}

/**
 * People who wait for me come first, the nearest deadline on top; then the latest played.
 * @param {MyTable} a
 * @param {MyTable} b
 */
function byUrgency(a, b) {
  /** @param {MyTable} table */
  const due = (table) => (peopleWait(table) && table.deadline) || Number.MAX_VALUE;
  return rank(a) - rank(b) || due(a) - due(b) || b.updated - a.updated;
}

/** @returns {MyTable[]} as last seen, the most urgent first */
export function knownTables() {
  /** @type {Map<string, Listed[]>} */
  const rooms = new Map();
  for (const seat of profileCopy()?.tables ?? []) {
    rooms.set(seat.room, [...(rooms.get(seat.room) ?? []), seat]);
  }
  const tables = [...rooms.values()].map((seats) => ({
    ...(seats.find(({ guest }) => !guest) ?? seats[0]),
    my_turn: seats.some(({ my_turn }) => my_turn),
    guests: seats.filter(({ guest }) => guest).map(({ player }) => player),
  }));
  return tables.sort(byUrgency);
}

/** @param {string} room */
export const tableAt = (room) => knownTables().find((table) => table.room === room);

/**
 * Another table at which people wait for my move, or none if the server does not answer.
 * @param {string} exceptRoom
 */
export async function nextWaitingTable(exceptRoom) {
  const tables = (await refreshAgain()) ? knownTables() : [];
  return tables.find((table) => table.room !== exceptRoom && waitsForMe(table) && !isSolo(table));
}

/** The others who sit there. @param {Pick<Listed, "players" | "seat"> & {guest?: boolean}} table */
export function othersAt({ players, seat, guest }) {
  return players.filter((player, n) => (guest || n !== seat) && !player.put_out);
}

/** @param {Pick<Listed, "title" | "players" | "seat"> & {guest?: boolean}} table */
export function tableName(table) {
  return (
    table.title ??
    othersAt(table)
      .map(({ name }) => name)
      .join(", ")
  );
}
