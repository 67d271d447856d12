// What is done to a seat or to the table happens in sight of everyone.

import { hasString, t } from "../base/i18n.js";
import { toast } from "../ui/toast.js";

/** @import { News, StateFrame } from "../net/frames" */

/**
 * @param {News} news
 * @param {StateFrame} before the state that was on screen when it came
 * @param {StateFrame} state
 * @returns {string} "" when it is not worth an interruption
 */
function announcement({ kind, seat, by, put_out }, before, { players, you, turn }) {
  if (kind === "proposal_dropped" && (seat === you || !before.end_votes.includes(you ?? -1)))
    return "";
  if (kind === "nudged" && turn !== you) return "";
  const key = `announce.${put_out ? "put_out" : kind}`;
  const [name, other] = [seat, by].map((who) => players[who ?? -1]?.name ?? "");
  return hasString(key) ? t(key, { name, by: other }) : "";
}

/**
 * @param {StateFrame} before
 * @param {StateFrame} state
 */
export function announce(before, state) {
  const heard = before.history.at(-1)?.n ?? -1;
  const news = state.history.filter(({ n }) => n > heard);
  const lines = news.map((item) => announcement(item, before, state)).filter(Boolean);
  if (lines.length) toast(lines.slice(-2).join(" "));
}
