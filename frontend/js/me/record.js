// My record: matches and wins at each table and level, month by month, and my best days.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, locale, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { dateInWords } from "../base/time.js";
import { BOT_LEVELS } from "../rules/games.js";
import { openDialog } from "../ui/dialog.js";
import { verbatim } from "../ui/sentence.js";
import { askProfile, refreshProfile } from "./profile.js";
import { complain } from "./trouble.js";

/** @import { MyRecord } from "./types" */
/** @typedef {{played: number, won: number}} Count */

needs({ styles: ["me"], strings: ["devices", "rules"] });

const MONTHS_SHOWN = 12;
const ROWS_SHOWN = 5;

/** @param {Count} count */
const share = ({ played, won }) => (won / played).toLocaleString(locale(), { style: "percent" });

export async function openRecord() {
  await refreshProfile({ unlessFresh: true });
  /** @type {MyRecord | undefined} */
  const record = await askProfile("/record").catch(complain);
  if (record) openDialog(t("mine.record"), () => content(record));
}

/** @param {MyRecord} record */
function content({ played, won, best_streak, finest, trend, tables, levels }) {
  const figures = { played, won, best_streak };
  const mostPlayed = [...tables].sort((a, b) => b.played - a.played);
  const atTables = mostPlayed.map((table) => {
    const name = verbatim(table.title ?? listOf(table.names));
    const link = html`<a href="r/${table.room}#scorebook">${name}</a>`;
    return { ...table, name: table.open ? link : name };
  });
  const atLevels = BOT_LEVELS.map((level) => ({
    played: 0,
    won: 0,
    ...levels[level],
    name: t(`bot.${level}`),
  }));
  return html`<dl class="my-figures">
      ${Object.entries(figures).map(([name, figure]) => html`<div data-figure=${name}><dt>${t(`record.${name}`)}</dt><dd>${figure}</dd></div>`)}
    </dl>
    ${played ? nothing : html`<p class="soft">${t("record.empty")}</p>`}
    ${finest ? html`<p>${t("record.finest", { count: finest.cards, date: dateInWords(finest.at) })}</p>` : nothing}
    ${chart(lastMonths(trend))}
    ${tally(t("record.levels"), atLevels)} ${tally(t("record.tables"), atTables)}`;
}

/**
 * Up to a year that ends with the latest match, with the months in which I did not play.
 * @param {MyRecord["trend"]} trend
 */
function lastMonths(trend) {
  const known = trend.map(({ month }) => month).sort();
  if (!known.length) return [];
  const months = Array.from({ length: MONTHS_SHOWN }, (_, n) => {
    const date = new Date(`${known.at(-1)}-01`);
    date.setUTCMonth(date.getUTCMonth() + n + 1 - MONTHS_SHOWN);
    return date.toISOString().slice(0, 7);
  });
  return months
    .filter((month) => month >= known[0])
    .map((month) => trend.find((each) => each.month === month) ?? { month, played: 0, won: 0 });
}

/** @param {MyRecord["trend"]} months */
function chart(months) {
  if (!months.length) return nothing;
  const most = Math.max(...months.map(({ played }) => played));
  /** @type {(month: string, options: Intl.DateTimeFormatOptions) => string} */
  const named = (month, options) =>
    new Date(`${month}-01`).toLocaleDateString(locale(), { ...options, timeZone: "UTC" });
  const columns = months.map(({ month, played, won }) => {
    const words = t("record.month", {
      month: named(month, { month: "long", year: "numeric" }),
      won,
      played,
    });
    /** @param {number} count */
    const height = (count) => `${(100 * count) / most}%`;
    return html`<li title=${words}>
      <svg role="img" aria-label=${words}>
        <rect width="100%" height=${height(played)}></rect>
        <rect class="won" width="100%" height=${height(won)}></rect>
      </svg>
      <span aria-hidden="true">${named(month, { month: months.length > 4 ? "narrow" : "short" })}</span>
    </li>`;
  });
  return html`<h3 class="eyebrow">${t("record.trend")}</h3>
    <ol class="my-trend">${columns}</ol>
    <p class="my-legend soft" aria-hidden="true"><span class="won">${t("record.won")}</span><span>${t("record.lost")}</span></p>`;
}

/**
 * @param {string} title
 * @param {(Count & {name: unknown})[]} rows
 */
function tally(title, rows) {
  const played = rows.filter((row) => row.played);
  if (!played.length) return nothing;
  /** @param {typeof rows} some */
  const list = (some) => html`<ul class="my-tally">
    ${some.map((row) => html`<li><span>${row.name}</span><small>${t("home.record", { won: row.won, played: row.played })}</small><b>${share(row)}</b></li>`)}
  </ul>`;
  const rest = played.slice(ROWS_SHOWN);
  return html`<h3 class="eyebrow">${title}</h3>
    ${list(played.slice(0, ROWS_SHOWN))}
    ${rest.length ? html`<details><summary>${t("home.older", { count: rest.length })}</summary>${list(rest)}</details>` : nothing}`;
}
