// The picture of a card, with a large corner index that reads when the rest is covered, or of a tile.

import { needs } from "../base/needs.js";
import { faceOf, isJoker, suitOf } from "../model/cards.js";
import { standsFor } from "../model/jokers.js";
import { arrange } from "../model/melds.js";
import { element, shape } from "./dom.js";
import { cardName, jokerName, rankLabel, showsTiles } from "./words.js";

/** @import { Rules } from "../model/melds.js" */

needs({ styles: ["cards", "tiles"] });

const STAR = "m50 2 13 34 36 2-28 23 9 36-30-20-30 20 9-36L1 38l36-2z";
/** Each fills a square of 100. @type {Record<string, string>} */
const PIPS = {
  C: "M50 2a22 22 0 0 0-17 36 23 23 0 1 0 12 35c-1 12-5 19-13 25h36c-8-6-12-13-13-25a23 23 0 1 0 12-35A22 22 0 0 0 50 2z",
  D: "M50 0Q68 28 91 50 68 72 50 100 32 72 9 50 32 28 50 0z",
  H: "M50 97C38 76 3 56 3 29 3 14 14 4 27 4c11 0 20 7 23 18C53 11 62 4 73 4c13 0 24 10 24 25 0 27-35 47-47 68z",
  S: "M50 0C38 20 5 38 5 60c0 13 9 21 21 21 8 0 15-4 20-11-1 13-5 21-14 28h36c-9-7-13-15-14-28 5 7 12 11 20 11 12 0 21-8 21-21C95 38 62 20 50 0z",
};
/** Each colour of tile has a shape of its own. @type {Record<string, string>} */
const SHAPES = {
  C: "M0 8h100L50 98z",
  D: "M50 0 98 50 50 100 2 50z",
  H: "M50 4a46 46 0 1 0 .01 0z",
  S: "M9 9h82v82H9z",
};

// Court pictures weigh as much as the rest of the table, so they wait until it is playable.
const PICTURE_DELAY_MS = 2000;
let picturesRequested = false;

/** A card's suit, in a square of this size. @param {string} card @param {number} x @param {number} y @param {number} size */
function pip(card, x, y, size) {
  const d = (showsTiles() ? SHAPES : PIPS)[suitOf(card)] ?? STAR;
  return shape("path", { d, transform: `translate(${x} ${y}) scale(${size / 100})` });
}

/** A rank, centred on `x` above the line `y`. @param {string} text @param {number} x @param {number} y */
function lettering(text, x, y, scale = 1) {
  const narrowed = text.length > 1 && { textLength: "20", lengthAdjust: "spacingAndGlyphs" };
  // In many typefaces these hang below the line, where the suit is.
  const raised = /^[JQ]/.test(text) && { y: "-2.1", "font-size": "18" };
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return shape("text", { transform, ...narrowed, ...raised }, text);
}

/** A joker's star, over the one or two faces that it stands for. @param {string[]} faces */
function roles(faces) {
  /** @param {string} face @param {SVGElement[]} parts */
  const inked = (face, ...parts) => shape("g", { "data-suit": suitOf(face) }, ...parts);
  /** @param {string} face @param {number} y */
  const line = (face, y) =>
    inked(face, lettering(rankLabel(face), 7.8, y, 0.66), pip(face, 14.6, y - 9, 8.6));
  const [first, second] = faces;
  const named = second
    ? [line(first, 22.4), faces.length > 2 ? lettering("…", 12, 32, 0.8) : line(second, 35)]
    : [inked(first, lettering(rankLabel(first), 12, 25, 0.85), pip(first, 7, 27, 10))];
  return [shape("g", { class: "joker-star" }, pip("X", 7.5, 0.2, 9)), ...named];
}

/** @param {string} card */
function index(card) {
  const rank = isJoker(card) ? "JK" : rankLabel(card);
  if (!showsTiles()) return [lettering(rank, 12, 17.5), pip(card, 4.5, 21, 15)];
  return isJoker(card) ? [pip(card, 1, 7, 22)] : [lettering(rank, 12, 20), pip(card, 7, 24.5, 10)];
}

/**
 * The painted side of a card, which fills the box that cards.css gives it.
 * @param {string} card
 * @param {string[]} [faces] those that a joker stands for
 */
export function cardFace(card, faces = []) {
  const tile = showsTiles();
  const court = !tile && /^[JQK]/.test(card) && { "data-court": faceOf(card) };
  if (court && !picturesRequested) {
    picturesRequested = true;
    setTimeout(() => document.documentElement.classList.add("court-pictures"), PICTURE_DELAY_MS);
  }
  const large = shape("svg", { class: "card-pip", viewBox: "0 0 100 100" }, pip(card, 0, 0, 100));
  const corner = faces.length ? roles(faces) : index(card);
  return element(
    "span",
    `card-face ${tile ? "tile" : ""} ${faces.length ? "standing" : ""}`,
    { "aria-hidden": "true", translate: "no", "data-suit": suitOf(card), ...court },
    ...(tile ? [] : [large]),
    shape("svg", { class: "card-index", viewBox: "0 0 24 38" }, ...corner),
  );
}

/** @param {string} card @param {string[]} [faces] those that a joker stands for */
function still(card, faces) {
  const name = faces ? jokerName({ state: "stands", faces }) : cardName(card);
  const className = showsTiles() ? "card as-tile" : "card";
  return element("span", className, { role: "img", "aria-label": name }, cardFace(card, faces));
}

/** A still picture of a face or card, as wide as the CSS property `--card-w`. @param {string} card */
export const cardElement = (card) => still(card);

/**
 * Still pictures of a meld in its order, each joker with what it stands for.
 * @param {string[]} meld faces or cards
 * @param {Rules} [rules]
 */
export function meldPictures(meld, rules = {}) {
  const cards = meld.map((card, n) => (isJoker(card) ? `${faceOf(card)}.${10 + n}` : card));
  const faces = standsFor(cards, rules);
  return arrange(cards, rules).map((card) => still(card, faces.get(card)));
}
