// What the learning pages ask the server, about a room's deals or an opened record's.

import { recallInTab, rememberInTab } from "../base/storage.js";
import { addressOf, Refusal, request } from "../net/api.js";
import { turnOf } from "./position.js";

/** @import { Company, Daily, DealPlace, Position, Replay, Review, Solution } from "./types.js" */

/** Stands in an address where a room's id would. No id is so short. */
export const FILE = "file";
const LARGEST_RECORD = 1_000_000;

/** A finished deal never changes. @type {Map<string, any>} */
const studied = new Map();

/** @param {"replay" | "review"} kind @param {DealPlace} place */
async function study(kind, { room, match, deal }) {
  const inFile = room === FILE;
  const path = inFile
    ? `api/records/${kind}/${deal}`
    : `api/rooms/${room}/${kind}/${match}/${deal}`;
  if (!studied.has(path)) {
    const record = inFile ? recallInTab("record", /** @type {object | null} */ (null)) : undefined;
    if (record === null) throw new Refusal("no_record");
    studied.set(path, await request(path, record));
  }
  return studied.get(path);
}

/** @param {DealPlace} place @returns {Promise<Replay>} */
export const replayOf = (place) => study("replay", place);

/** @param {DealPlace} place @returns {Promise<Review>} */
export const reviewOf = (place) => study("review", place);

/** @param {Position} position @returns {Promise<Solution>} */
export const solve = (position) =>
  request("api/solve", { ...position, opened: turnOf(position).opened });

/** @param {string} date @returns {Promise<Daily>} */
export async function dailyPuzzle(date) {
  try {
    return await request(`api/puzzles/daily?date=${date}`);
  } catch (error) {
    const code = error instanceof Refusal && error.code;
    if (code === "not_found") throw new Refusal("future");
    throw code === "bad_message" ? new Refusal("bad_link") : error;
  }
}

/**
 * A seat of a finished deal, by the name and colour that its player has now, if they are known.
 * @param {number} seat
 * @param {string} name as dealt
 * @param {{player_ids?: number[]}} deal
 * @param {Company} company
 */
export function personAt(seat, name, { player_ids }, { players = [] }) {
  const player = players.find(({ id }) => id !== undefined && id === player_ids?.[seat]);
  return { name, colour: seat, ...player };
}

/**
 * Has a file checked, and keeps its record for this tab.
 * @param {File} file
 * @throws {Refusal}
 */
export async function openRecord(file) {
  const tooLarge = new Refusal("bad_record", { reason: "too_large" });
  if (file.size > LARGEST_RECORD) throw tooLarge;
  const response = await fetch(addressOf("api/records"), { method: "POST", body: file }).catch(
    () => null,
  );
  // A proxy may have a lower limit, and does not answer in JSON.
  if (response?.status === 413) throw tooLarge;
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) throw new Refusal(answer?.code ?? "offline", answer?.data);
  studied.clear();
  rememberInTab("record", answer);
}

/**
 * The address of a page about a deal, or about one of its moves.
 * @param {"replay" | "review" | "turns" | "try" | "gift"} page
 * @param {DealPlace} place
 */
export function dealAddress(page, { room, match, deal }, move = 0) {
  return `#/learn/${page}/${room}/${match}/${deal}${move ? `/${move}` : ""}`;
}

/**
 * Keeps the links to learning pages inside an element from leaving the room.
 * @param {HTMLElement} element
 * @param {(route: string) => void} go
 */
export function catchLinks(element, go) {
  element.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href^="#/learn/"]');
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(String(link.getAttribute("href")).replace("#/learn/", ""));
  });
}
