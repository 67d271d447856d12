// How to play, with pictures of cards. It is a page of its own, and a dialog inside a room.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { cardElement } from "../board/card.js";
import { icon } from "../ui/icons.js";
import { PRESETS } from "./house-rules.js";

needs({ styles: ["guide"], strings: ["guide"] });

const HOUSE_RULES = ["limit", "opening", "points", "auto_draw", "days", "jokers"];

/** @param {string} faces */
function fan(faces) {
  return html`<span class="card-fan">${faces.split(" ").map((face) => cardElement(face))}</span>`;
}

/**
 * @param {string} caption
 * @param {string[]} melds
 */
function figure(caption, melds, { wrong = false } = {}) {
  return html`<figure class=${wrong ? "wrong" : ""}>
    <div class="row">${melds.map(fan)}</div>
    <figcaption>${wrong ? "✕ " : ""}${caption}</figcaption>
  </figure>`;
}

/**
 * What tradition says about a topic, then what we decided where it says nothing.
 * @param {string} topic
 * @param {unknown[]} [figures]
 */
function section(topic, figures) {
  return html`<section class="stack">
    <h2>${t(`guide.${topic}`)}</h2>
    ${t(`guide.${topic}.tradition`)
      .split("\n")
      .map((line) => html`<p>${line}</p>`)}
    ${figures ? html`<div class="figures">${figures}</div>` : nothing}
    <p class="ours"><b>${t("guide.ours")}</b>${t(`guide.${topic}.ours`)}</p>
  </section>`;
}

export function guide() {
  return html`<div class="guide stack">
    <p class="lede">${t("guide.intro")}</p>
    ${section("deal")}
    ${section("melds", [
      figure(t("guide.figure.set"), ["7H 7S 7D"]),
      figure(t("guide.figure.run"), ["JC QC KC AC"]),
      figure(t("guide.figure.repeated"), ["7H 7S 7H"], { wrong: true }),
      figure(t("guide.figure.wrap"), ["KD AD 2D"], { wrong: true }),
    ])}
    ${section("turn", [
      figure(t("guide.figure.before"), ["8H 9H 10H", "8S 9S 10S", "8D 9D 10D"]),
      figure(t("guide.figure.hand"), ["10C"]),
      figure(t("guide.figure.after"), ["8H 8S 8D", "9H 9S 9D", "10H 10S 10D 10C"]),
    ])}
    ${section("errors")} ${section("victory")}
    <section class="stack">
      <h2>${t("guide.presets")}</h2>
      <dl>${Object.keys(PRESETS).map((name) => html`<dt>${t(`preset.${name}`)} <small>${t(`preset.${name}.length`)}</small></dt><dd>${t(`guide.preset.${name}`)}</dd>`)}</dl>
    </section>
    <section class="stack">
      <h2>${t("preset.house")}</h2>
      <p>${t("guide.house")}</p>
      <dl>${HOUSE_RULES.map((name) => html`<dt>${t(`guide.house.${name}`)}</dt><dd>${t(`guide.house.${name}.text`)}</dd>`)}</dl>
      <div class="figures">${figure(t("guide.figure.joker"), ["4S X 6S"])}</div>
    </section>
  </div>`;
}

/** @param {HTMLElement} container */
export function mountRulesPage(container) {
  render(
    html`<main class="page stack">
      <div class="row">
        <a class="button quiet icon-button" href=${container.dataset.back} aria-label=${t("back")}>${icon("back")}</a>
        <h1>${t("rules.how")}</h1>
      </div>
      <article class="panel stack">
        ${guide()}
        <a class="button primary large" href="#/learn/tutorial">${t("guide.try")}</a>
      </article>
    </main>`,
    container,
  );
}
