// The match's public events, in words.

import { html, nothing } from "../../vendor/lit-html.js";
import { hasString, t } from "../base/i18n.js";
import { region, serverNow } from "../base/time.js";
import { inked } from "../board/ink.js";
import { shortNames } from "../board/words.js";
import { playerName } from "../ui/avatar.js";
import { openDialog } from "../ui/dialog.js";
import { sentence } from "../ui/sentence.js";

/** @import { News, StateFrame } from "../net/frames" */
/** @typedef {Omit<News, "n">} Happening */

/**
 * The string that says what happened: a resignation, say, is not always the player's own doing.
 * @param {Happening} news
 */
function keyOf({ kind, count, timed_out, automatic, by }) {
  if (kind === "resigned" && by !== undefined) return "news.put_out";
  const what = kind === "error" && !count ? "error_only" : kind;
  return `news.${what}${automatic ? ".automatic" : timed_out ? ".late" : ""}`;
}

/** @param {Happening} news @param {StateFrame["players"]} players */
function paramsOf({ seat = -1, by = -1, cards = [], count = 0, name, number = 0 }, players) {
  const [sitting, other] = [seat, by].map((each) => players[each]?.name ?? "");
  return { name: name ?? sitting, by: other, cards: shortNames(cards), count, number };
}

/**
 * @param {Happening} news
 * @param {Pick<StateFrame, "players">} state
 * @returns {string} "" for a kind that this page does not know
 */
export function newsInWords(news, { players }) {
  const key = keyOf(news);
  return hasString(key) || hasString(`${key}.other`) ? t(key, paramsOf(news, players)) : "";
}

/**
 * The same words, with the player and the cards in their colours.
 * @param {Happening} news
 * @param {StateFrame} state
 * @param {number} [most] cards to name; more are only counted
 */
export function newsLine(news, state, most = Infinity) {
  if (!newsInWords(news, state)) return nothing;
  const params = paramsOf(news, state.players);
  const player = state.players[news.seat ?? -1];
  const count = news.cards?.length ?? 0;
  const cards = count > most ? t("cards", { count }) : inked(params.cards);
  return sentence(keyOf(news), params, { name: player && playerName(player), cards });
}

/** A history is worded once, however often the clock redraws the screen. @type {WeakMap<News[], unknown>} */
const worded = new WeakMap();

/** The latest event first, each with its time, and the day where that is not today. @param {StateFrame} state */
export function newsList(state) {
  if (!worded.has(state.history)) worded.set(state.history, listOf(state));
  return worded.get(state.history);
}

/** @param {StateFrame} state */
function listOf(state) {
  const days = new Intl.DateTimeFormat(region(), {
    weekday: "long",
    day: "numeric",
    month: "long",
  });
  const times = new Intl.DateTimeFormat(region(), { timeStyle: "short" });
  let day = days.format(1000 * serverNow());
  const known = state.history.filter((news) => newsInWords(news, state)).reverse();
  const lines = known.map((news) => {
    const date = new Date(1000 * news.at);
    const heading =
      days.format(date) === day ? nothing : html`<li class="eyebrow">${days.format(date)}</li>`;
    day = days.format(date);
    return html`${heading}<li><span>${newsLine(news, state)}</span> <time datetime=${date.toISOString()}>${times.format(date)}</time></li>`;
  });
  return html`<ol class="news" tabindex="0" aria-label=${t("news.title")}>${lines}</ol>`;
}

/** @param {{state: StateFrame}} session */
export function openNews(session) {
  openDialog(t("news.title"), () => newsList(session.state));
}
