// The daily puzzles so far, a month at a time.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { addDays, FIRST_DAY, today } from "../../me/daily.js";
import { icon } from "../../ui/icons.js";
import { HUB, keepAddress, showPage } from "../page/frame.js";
import { dateText, dayLink } from "./daily-result.js";

/** @import { Visit } from "../types.js" */

/** @param {string} date */
const monthOf = (date) => date.slice(0, 7);

/** @param {Visit} visit @param {string} [month] YYYY-MM */
export function showCalendar(visit, month = monthOf(today())) {
  const first = `${month}-01`;
  const monday = addDays(first, -((new Date(first).getUTCDay() + 6) % 7));
  const dates = Array.from({ length: 42 }, (_, index) => addDays(monday, index));
  const isOpen = (/** @type {string} */ date) => FIRST_DAY <= date && date <= today();

  /** @param {"back" | "next"} way @param {string} date the first in that direction */
  function turn(way, date) {
    const go = () => {
      if (!isOpen(date)) return;
      keepAddress(visit, `#/learn/days/${monthOf(date)}`);
      showCalendar(visit, monthOf(date));
    };
    return html`<button class="button icon-button" aria-label=${dateText(date, "month")} aria-disabled=${!isOpen(date)} @click=${go}>${icon(way)}</button>`;
  }

  /** @param {string} date */
  function cell(date) {
    const day = String(Number(date.slice(8)));
    if (date < first) return html`<span></span>`;
    if (monthOf(date) > month) return nothing;
    return isOpen(date) ? dayLink(date, day) : html`<span class="learn-day">${day}</span>`;
  }

  showPage(
    visit,
    { title: t("learn.days"), back: HUB },
    html`<section class="surface stack">
        <div class="learn-month">
          ${turn("back", addDays(first, -1))}
          <h2 aria-live="polite">${dateText(first, "month")}</h2>
          ${turn("next", `${monthOf(addDays(first, 31))}-01`)}
        </div>
        <div class="learn-days">
          ${dates.slice(0, 7).map((date) => html`<span class="eyebrow" aria-hidden="true">${dateText(date, "weekday")}</span>`)}
          ${dates.map(cell)}
        </div>
      </section>
      <p class="soft learn-footnote">${t("learn.days.note")}</p>`,
    "narrow",
  );
}
