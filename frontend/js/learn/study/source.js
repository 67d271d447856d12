// Where a finished deal comes from: a room, or the record that this tab has opened.

import { recallInTab, rememberInTab } from "../../base/storage.js";
import { addressOf, Refusal, request } from "../../net/api.js";

/** @import { DealPlace, Replay, Review } from "../types.js" */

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
