// The match's public events, in words.

import { html } from "../../vendor/lit-html.js";
import { shortNames } from "../board/words.js";
import { hasString, t } from "../i18n.js";
import { openDialog } from "../ui/dialog.js";

/** @import { News, StateFrame } from "../net/frames" */

const TURN_ENDS = ["played", "drew", "passed", "error"];

/**
 * @param {News} news
 * @param {StateFrame} state
 * @returns {string} "" for a kind that this page does not know
 */
export function newsInWords({ kind, seat, cards, count, timed_out }, { players }) {
  const key = `news.${kind}`;
  if (!hasString(key) && !hasString(`${key}.other`)) return "";
  const name = players[seat ?? -1]?.name ?? "";
  const text = t(key, { name, cards: shortNames(cards ?? []), count: count ?? 0 });
  return timed_out ? t("news.timed_out", { text }) : text;
}

/**
 * The latest event first.
 * @param {StateFrame} state
 */
export function historyList(state) {
  const lines = state.history.map((news) => newsInWords(news, state)).filter(Boolean);
  return html`<ol class="history">${lines.reverse().map((line) => html`<li>${line}</li>`)}</ol>`;
}

/** @param {{state: StateFrame}} session */
export function openHistory(session) {
  openDialog(t("menu.history"), () => historyList(session.state));
}

/**
 * The cards that others have laid since this player's last turn.
 * @param {Pick<StateFrame, "history" | "you">} state
 */
export function freshCards({ history, you }) {
  const turns = history.filter(({ kind }) => kind === "dealt" || TURN_ENDS.includes(kind));
  const last = turns.findLastIndex(({ kind, seat }) => kind === "dealt" || seat === you);
  // A watcher has no turns, and is shown the last play.
  const since = you === null ? turns.slice(-1) : turns.slice(last + 1);
  return since.flatMap(({ kind, cards }) => (kind === "played" && cards) || []);
}
