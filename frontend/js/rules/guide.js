// How to play, with pictures: the traditional game, or the game that some rules make.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { cardElement } from "../board/card.js";
import { inWordsOf, rulesByTopic } from "./words.js";

/** @import { Rules } from "../net/frames" */

needs({ styles: ["guide"], strings: ["guide"] });

/**
 * @param {string} name of its caption
 * @param {string[]} melds
 */
function figure(name, melds, { wrong = false } = {}) {
  const fans = melds.map(
    (meld) =>
      html`<span class="card-fan">${meld.split(" ").map((face) => cardElement(face))}</span>`,
  );
  return html`<figure class=${wrong ? "wrong" : ""}>
    <div class="row">${fans}</div>
    <figcaption>${wrong ? "✕ " : ""}${t(`guide.figure.${name}`)}</figcaption>
  </figure>`;
}

/** @param {Rules["ace"]} ace */
function meldFigures(ace) {
  return [
    figure("set", ["7H 7S 7D"]),
    figure("run", [ace === "low" ? "AC 2C 3C 4C" : "JC QC KC AC"]),
    figure("repeated", ["7H 7S 7H"], { wrong: true }),
    ace === "wrap" ? nothing : figure("wrap", ["KD AD 2D"], { wrong: true }),
  ];
}

function turnFigures() {
  return [
    figure("before", ["8H 9H 10H", "8S 9S 10S", "8D 9D 10D"]),
    figure("hand", ["10C"]),
    figure("after", ["8H 8S 8D", "9H 9S 9D", "10H 10S 10D 10C"]),
  ];
}

/** @param {boolean} swap */
function jokerFigures(swap) {
  const freed = swap ? figure("freed", ["4S 5S 6S", "KH KD X"]) : nothing;
  return [figure("joker", ["4S X 6S"]), freed];
}

/**
 * @param {string} topic
 * @param {string[]} paragraphs
 * @param {unknown[]} [figures]
 * @param {unknown} [afterword]
 */
function section(topic, paragraphs, figures, afterword = nothing) {
  if (!paragraphs.length) return nothing;
  return html`<section class="stack">
    <h2>${t(`guide.${topic}`)}</h2>
    ${paragraphs.flatMap((text) => text.split("\n")).map((line) => html`<p>${line}</p>`)}
    ${figures ? html`<div class="figures">${figures}</div>` : nothing}${afterword}
  </section>`;
}

/** What tradition says about each topic, then what we decided where it says nothing. */
export function traditionalGuide() {
  /** @param {string} topic @param {unknown[]} [figures] */
  const told = (topic, figures) => {
    const ours = html`<p class="ours"><b>${t("guide.ours")}</b>${t(`guide.${topic}.ours`)}</p>`;
    return section(topic, [t(`guide.${topic}.tradition`)], figures, ours);
  };
  return html`<div class="guide stack">
    <p class="lede">${t("guide.intro")}</p>
    ${told("deal")} ${told("melds", meldFigures("both"))} ${told("turn", turnFigures())}
    ${told("errors")} ${told("victory")}
  </div>`;
}

/** @param {Rules} rules */
export function guideTo(rules, players = 2) {
  const said = rulesByTopic(rules, players);
  const text = (/** @type {string[]} */ sentences) => sentences.join(" ");
  return inWordsOf(
    rules,
    () => html`<div class="guide stack">
      <p class="lede">${t("guide.intro")}</p>
      ${section("deal", [text([...said.deal, t("guide.deal.stock")])])}
      ${section("melds", [t("guide.melds.tradition"), ...said.melds], meldFigures(rules.ace))}
      ${section("opening", said.opening)}
      ${section("turn", [t("guide.turn.tradition"), ...said.turn], turnFigures())}
      ${section("jokers", said.jokers, jokerFigures(rules.joker_swap))}
      ${section("errors", [text(said.errors)])}
      ${section("victory", [text(said.victory), t("guide.victory.blocked")])}
    </div>`,
  );
}
