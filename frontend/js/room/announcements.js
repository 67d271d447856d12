// What is done to a seat or to the table happens in sight of everyone.

import { hasString, t } from "../base/i18n.js";
import { toast } from "../ui/toast.js";

/** @import { News, StateFrame } from "../net/frames" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {StateFrame} before the state that was on screen when the news came
 * @param {News} news
 * @returns {string} "" when it is not worth an interruption
 */
function announcement(session, before, news) {
  const { players, turn } = session.state;
  const { kind, seat } = news;
  const here = (/** @type {number | null | undefined} */ who) =>
    session.holds(players[who ?? -1]?.id);
  if (kind === "proposal_dropped" && (seat === before.you || !before.end_votes.some(here)))
    return "";
  if (kind === "nudged" && !here(turn)) return "";
  const key = `announce.${news.put_out ? "put_out" : kind}`;
  const [name, by] = [seat, news.by].map((who) => players[who ?? -1]?.name ?? "");
  return hasString(key) ? t(key, { name: news.name ?? name, by, number: news.number ?? 0 }) : "";
}

/**
 * @param {Session} session
 * @param {StateFrame} before
 */
export function announce(session, before) {
  const heard = before.history.at(-1)?.n ?? -1;
  const news = session.state.history.filter(({ n }) => n > heard);
  const lines = news.map((item) => announcement(session, before, item)).filter(Boolean);
  if (lines.length) toast(lines.slice(-3).join(" "));
}
