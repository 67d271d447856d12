// How deals are won: three habits, each with what it earned in self-play.

import { html } from "../../../vendor/lit-html.js";
import { locale, t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { cardFan } from "../page/card-fan.js";
import { HUB, onwardLink, showPage } from "../page/frame.js";

/** @import { Visit } from "../types.js" */

needs({ styles: ["learn/strategy"] });

/** benchmarks/lesson.py measures each `percent`, and checks it. */
const HABITS = [
  { name: "gift", percent: 39, table: "4H 5H 6H 7H", hand: "8H 9H", marked: "7H" },
  { name: "hold", percent: 60, table: "QS QH QD", hand: "QC 5D 9S", marked: "QC" },
  { name: "limit", percent: 100, table: "", hand: "2S 3S 4S 9H 9C 9D JD QD KD", marked: "KD" },
];

/** @param {Visit} visit */
export function showStrategy(visit) {
  showPage(
    visit,
    { title: t("learn.strategy"), back: HUB },
    html`${HABITS.map(habit)}
      <p class="soft learn-footnote">${t("learn.strategy.method")}</p>
      ${onwardLink("#/learn/practice", t("learn.practice"))}`,
    "learn-strategy",
  );
}

/** @param {(typeof HABITS)[number]} habit */
function habit({ name, percent, table, hand, marked }) {
  const fans = [table, hand].filter(Boolean).map((faces) => cardFan(faces.split(" "), [marked]));
  const share = (percent / 100).toLocaleString(locale(), { style: "percent" });
  return html`<section class="surface stack" data-habit=${name}>
    <h2>${t(`learn.strategy.${name}`)}</h2>
    <div class="learn-example">${fans}</div>
    <p>${t(`learn.strategy.${name}.text`)}</p>
    <p class="learn-measured"><b>${share}</b> <span>${t(`learn.strategy.${name}.measured`)}</span></p>
  </section>`;
}
