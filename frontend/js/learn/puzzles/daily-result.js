// How a day's puzzle went, to look at and to share.

import { html, nothing } from "../../../vendor/lit-html.js";
import { locale, t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { addDays, dayAt, isOnStreak, stateAt, streak, today } from "../../me/daily.js";
import { openDialog } from "../../ui/dialog.js";
import { entry } from "../../ui/entry.js";
import { icon } from "../../ui/icons.js";
import { SharedLink } from "../../ui/links.js";
import { shareText } from "../../ui/share.js";
import { themesInWords } from "./task.js";

/** @import { Day } from "../../me/daily.js" */
/** @import { Daily } from "../types.js" */

needs({ styles: ["learn/puzzles"] });

const MOST_SQUARES_OVER = 6;

/** "2:05" @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const DATE_STYLES = {
  long: { weekday: "long", day: "numeric", month: "long" },
  short: { day: "numeric", month: "short" },
  month: { month: "long", year: "numeric" },
  weekday: { weekday: "narrow" },
};

/** @param {string} date */
export const dateText = (date, style = "long") =>
  new Date(date).toLocaleDateString(locale(), { ...DATE_STYLES[style], timeZone: "UTC" });

/** A day of a week or month, as a way to its puzzle. @param {string} date @param {string} label */
export function dayLink(date, label) {
  const state = stateAt(date);
  const words = `${label}: ${dateText(date)}, ${t(`learn.day.${state}`)}`;
  return html`<a class="learn-day" href="#/learn/daily/${date}" data-state=${state} ?data-streak=${isOnStreak(date)} aria-current=${date === today() ? "date" : nothing} aria-label=${words}>${label}</a>`;
}

/** The last seven days. */
export function week() {
  const dates = Array.from({ length: 7 }, (_, index) => addDays(today(), index - 6));
  const days = dates.map((date) => dayLink(date, dateText(date, "weekday")));
  return html`<div class="learn-days learn-week">${days}</div>`;
}

/** @param {Day} day @param {number} par */
function verdict({ shown, moves, hints }, par) {
  if (shown) return t("learn.daily.shown");
  if (!moves || moves > par) return t(moves && !hints ? "learn.daily.unaided" : "learn.solved");
  return moves === par ? t("learn.daily.at_par") : t("learn.daily.under", { count: par - moves });
}

/**
 * Counts alone: no card is named.
 * @param {Pick<Daily, "number" | "date" | "par">} puzzle
 * @param {Day} day
 * @param {number} days the streak, or 0 if this day is no part of it
 */
function resultText({ number, date, par }, { shown, moves, seconds, hints }, days) {
  const over = Math.min(moves - par, MOST_SQUARES_OVER);
  const squares =
    "🟩".repeat(Math.min(moves, par)) + (over > 0 ? "🟨" : "⭐").repeat(Math.abs(over));
  const score = [
    squares,
    t("learn.daily.share.moves", { count: moves, par }),
    `⏱ ${clockText(seconds)} · 💡 ${hints}${days ? ` · 🔥 ${days}` : ""}`,
  ];
  // Of a day that the first release saw solved, only the streak is known.
  const lines = shown
    ? [t("learn.daily.shown")]
    : moves
      ? score
      : [`✅${days ? ` 🔥 ${days}` : ""}`];
  return [`Machiavelli ${number ? `#${number}` : date}`, ...lines].join("\n");
}

/** @param {Daily} puzzle @param {() => void} again */
export function openResult(puzzle, again) {
  const { date, par } = puzzle;
  const day = dayAt(date);
  const days = streak();
  const link = new SharedLink(`#/learn/daily/${date}`, () => {});
  const isCurrent = isOnStreak(date) && date >= addDays(today(), -1);
  const share = () =>
    shareText(`${resultText(puzzle, day, isCurrent ? days : 0)}\n${link.address}`);
  /** @param {string} name @param {unknown} value */
  const figure = (name, value, label = t(`learn.daily.${name}`)) =>
    html`<div data-figure=${name}><dt>${label}</dt><dd>${value}</dd></div>`;
  const figures = [
    figure("time", clockText(day.seconds)),
    figure("moves", day.moves, t("learn.daily.moves_par", { par })),
    figure("hints", day.hints),
  ];
  const isTodayDone = ["solved", "shown"].includes(stateAt(today()));
  const next = isTodayDone
    ? entry("cards", t("learn.practice"), "#/learn/practice", {
        note: t("learn.daily.tomorrow"),
      })
    : entry("play", t("learn.daily.go"), `#/learn/daily/${today()}`);
  const dialog = openDialog(verdict(day, par), ({ close }) => {
    const replay = () => {
      close();
      again();
    };
    return html`<dl class="learn-figures">
        ${day.moves ? figures : nothing}${figure("streak", html`${icon("flame")}${days}`)}
      </dl>
      <p class="soft learn-footnote">${themesInWords(puzzle)}</p>
      ${week()}
      <button class="button primary large" data-action="share_result" @click=${share}>${icon("share")}${t("learn.daily.share")}</button>
      <div class="entries">
        ${next}${entry("calendar", t("learn.days"), "#/learn/days")}${entry("replay", t("learn.again"), replay)}
      </div>`;
  });
  dialog.element.classList.toggle("learn-earned", !day.shown);
  /** @type {HTMLElement | null} */ (dialog.element.querySelector(".primary"))?.focus();
}
