// The picture of a card: a large corner index that reads when the rest is covered.

import { needs } from "../base/needs.js";
import { faceOf, isJoker, RANKS, rankOf, suitOf } from "../model/cards.js";
import { element, shape } from "./dom.js";
import { cardName } from "./words.js";

needs({ styles: ["cards"] });

/** Each fills a square of 100. @type {Record<string, string>} */
const PIPS = {
  C: "M50 2a22 22 0 0 0-17 36 23 23 0 1 0 12 35c-1 12-5 19-13 25h36c-8-6-12-13-13-25a23 23 0 1 0 12-35A22 22 0 0 0 50 2z",
  D: "M50 0Q68 28 91 50 68 72 50 100 32 72 9 50 32 28 50 0z",
  H: "M50 97C38 76 3 56 3 29 3 14 14 4 27 4c11 0 20 7 23 18C53 11 62 4 73 4c13 0 24 10 24 25 0 27-35 47-47 68z",
  S: "M50 0C38 20 5 38 5 60c0 13 9 21 21 21 8 0 15-4 20-11-1 13-5 21-14 28h36c-9-7-13-15-14-28 5 7 12 11 20 11 12 0 21-8 21-21C95 38 62 20 50 0z",
  "": "m50 2 13 34 36 2-28 23 9 36-30-20-30 20 9-36L1 38l36-2z",
};

const NARROWED = { textLength: "20", lengthAdjust: "spacingAndGlyphs" };
// In many typefaces these hang below the line, where the suit is.
const RAISED = { y: "15.4", "font-size": "18" };
/** @type {Record<string, Record<string, string>>} */
const LETTERING = { 10: NARROWED, J: RAISED, Q: RAISED, JK: { ...NARROWED, ...RAISED } };

// Court pictures weigh as much as the rest of the table, so they wait until it is playable.
const PICTURE_DELAY_MS = 2000;
let picturesRequested = false;

/** The painted side of a card, which fills the box that cards.css gives it. @param {string} card */
export function cardFace(card) {
  if (!picturesRequested) {
    picturesRequested = true;
    setTimeout(() => document.documentElement.classList.add("court-pictures"), PICTURE_DELAY_MS);
  }
  const rank = isJoker(card) ? "JK" : RANKS[rankOf(card) - 1];
  const d = PIPS[suitOf(card)];
  /** @type {Record<string, string>} */
  const court = /^[JQK]/.test(card) ? { "data-court": faceOf(card) } : {};
  return element(
    "span",
    "card-face",
    { "aria-hidden": "true", "data-suit": suitOf(card), ...court },
    shape("svg", { class: "card-pip", viewBox: "0 0 100 100" }, shape("path", { d })),
    shape(
      "svg",
      { class: "card-index", viewBox: "0 0 24 38" },
      shape("text", { x: "12", y: "17.5", ...LETTERING[rank] }, rank),
      shape("path", { d, transform: "translate(4.5 21) scale(.15)" }),
    ),
  );
}

/**
 * A still picture of a face or card, as wide as the CSS property `--card-w`.
 * @param {string} card
 */
export function cardElement(card) {
  return element("span", "card", { role: "img", "aria-label": cardName(card) }, cardFace(card));
}
