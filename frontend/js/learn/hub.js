// The front page of learning.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { dailyStatus, today } from "../me/daily.js";
import { entry } from "../ui/entry.js";
import { icon } from "../ui/icons.js";
import { cardFan } from "./page/card-fan.js";
import { showPage } from "./page/frame.js";
import { dealAddress } from "./page/links.js";
import { problemInWords } from "./page/problems.js";
import { dailyPuzzle } from "./puzzles/book.js";
import { dateText, week } from "./puzzles/daily-result.js";
import { LEVELS, standing } from "./puzzles/progress.js";
import { FILE, openRecord } from "./study/source.js";

/** @import { Visit } from "./types.js" */

needs({ styles: ["learn/hub"] });

const WATCH_MS = 5000;

/** @param {Visit} visit */
export function showHub(visit) {
  const date = today();
  const midnight = setInterval(() => today() === date || visit.reopen(), WATCH_MS);
  visit.signal.addEventListener("abort", () => clearInterval(midnight));
  draw(visit);
}

/** @param {Visit} visit */
function draw(visit, problem = "") {
  /** @param {{target: HTMLInputElement}} event */
  async function open({ target }) {
    const [file] = target.files ?? [];
    if (!file) return;
    const failure = await openRecord(file).then(() => "", problemInWords);
    // So that the same file, once mended, can be chosen again.
    target.value = "";
    if (visit.signal.aborted) return;
    if (failure) draw(visit, failure);
    else location.hash = dealAddress("replay", { room: FILE, match: 1, deal: 1 });
  }

  showPage(
    visit,
    { title: t("learn.title") },
    html`<div class="surface learn-first">
        ${entry("play", t("learn.tutorial"), "#/learn/tutorial", { note: t("learn.tutorial.about") })}
      </div>
      ${todaysPuzzle()}
      <a class="surface learn-practice" href="#/learn/practice" data-action="practice">
        <span aria-hidden="true">${cardFan(["10S", "JS", "QS"])}</span>
        <span><b>${t("learn.practice")}</b><small>${t("learn.practice.about", { level: standing().level, total: LEVELS })}</small></span>
        ${icon("next")}
      </a>
      <div class="entries learn-more">
        ${entry("trophy", t("learn.strategy"), "#/learn/strategy", { note: t("learn.strategy.about") })}
        ${entry("search", t("learn.solver"), "#/learn/solver", { note: t("learn.solver.about") })}
        <label class="button entry learn-file">
          ${icon("file")}<span>${t("learn.record")}<small>${t("learn.record.about")}</small></span>
          <input class="visually-hidden" type="file" @change=${open} />
        </label>
        ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      </div>`,
    "learn-hub",
  );
}

function todaysPuzzle() {
  const { date, number, state, streak } = dailyStatus();
  const teaser = Object.assign(document.createElement("div"), { className: "learn-teaser" });
  teaser.setAttribute("aria-hidden", "true");
  dailyPuzzle(date).then(
    ({ hand }) => render(cardFan(hand), teaser),
    () => teaser.remove(),
  );
  const days = html`<p class="learn-streak">${icon("flame")}${t("learn.daily.days", { count: streak })}</p>`;
  return html`<section class="surface stack learn-today" data-topic="daily">
    ${teaser}
    <div>
      <p class="eyebrow">${dateText(date)} · ${t("learn.number", { number })}</p>
      <h2>${t("learn.daily")}</h2>
      ${streak ? days : html`<p class="soft">${t("learn.daily.about")}</p>`}
    </div>
    ${week()}
    <a class="button primary large" href="#/learn/daily">${t(`learn.daily.open.${state}`)}</a>
    <a class="button quiet" href="#/learn/days">${icon("calendar")}${t("learn.days")}</a>
  </section>`;
}
