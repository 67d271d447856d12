// The front page of learning.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { cardElement } from "../board/card.js";
import { showPage } from "./frame.js";
import { problemInWords } from "./problems.js";
import { dailyStreak, nextPuzzle, today } from "./progress.js";
import { dealAddress, FILE, openRecord } from "./server.js";

/** @import { Visit } from "./types.js" */

const LEVELS = ["easy", "medium", "hard"];

/** @param {Visit} visit */
export function showHub(visit, problem = "") {
  /** @param {{target: HTMLInputElement}} event */
  async function open({ target }) {
    const [file] = target.files ?? [];
    if (!file) return;
    const failure = await openRecord(file).then(() => "", problemInWords);
    // So that the same file, once mended, can be chosen again.
    target.value = "";
    if (visit.signal.aborted) return;
    if (failure) showHub(visit, failure);
    else location.hash = dealAddress("replay", { room: FILE, match: 1, deal: 1 });
  }

  const { days, solved } = dailyStreak(today());
  const streak = days ? t("learn.daily.streak", { count: days }) : "";
  const daily = `${t(solved ? "learn.daily.done" : "learn.daily.about")} ${streak}`;
  const levels = LEVELS.map(
    (level) =>
      html`<a class="button" href="#/learn/puzzle/${level}/${nextPuzzle(level)}">${t(`learn.level.${level}`)}</a>`,
  );
  showPage(
    visit,
    { title: t("learn.title"), back: visit.container.dataset.back ?? "./" },
    html`<div class="panel learn-hub">
      ${topic("tutorial", "7H 7S 7D", link("tutorial", true))}
      ${topic("daily", "QH KH AH", link("daily"), daily)}
      ${topic("puzzles", "4C 5C 6C", levels)}
      ${topic("solver", "10D 10C 10H", link("solver"))}
      ${topic(
        "record",
        "AS 2S 3S",
        html`<label class="button learn-file">
          ${t("learn.record.go")}
          <input class="visually-hidden" type="file" @change=${open} />
        </label>
        ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}`,
      )}
    </div>
    <a class="button quiet" href="#/rules">${t("learn.rules")}</a>`,
  );
}

/** @param {string} name */
function link(name, primary = false) {
  return html`<a class=${primary ? "button primary" : "button"} href="#/learn/${name}">${t(`learn.${name}.go`)}</a>`;
}

/** @param {string} name @param {string} faces @param {unknown} ways */
function topic(name, faces, ways, about = t(`learn.${name}.about`)) {
  return html`<section data-topic=${name}>
    <span class="card-fan" aria-hidden="true">${faces.split(" ").map(cardElement)}</span>
    <div><h2>${t(`learn.${name}`)}</h2><p class="soft">${about}</p></div>
    <div class="row">${ways}</div>
  </section>`;
}
