// The match's public events, in words.

import { html } from "../../vendor/lit-html.js";
import { hasString, t } from "../base/i18n.js";
import { shortNames } from "../board/words.js";
import { openDialog } from "../ui/dialog.js";

/** @import { News, StateFrame } from "../net/frames" */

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
export function newsList(state) {
  const lines = state.history.map((news) => newsInWords(news, state)).filter(Boolean);
  return html`<ol class="history">${lines.reverse().map((line) => html`<li>${line}</li>`)}</ol>`;
}

/** @param {{state: StateFrame}} session */
export function openNews(session) {
  openDialog(t("menu.history"), () => newsList(session.state));
}
