// Cards named in a sentence, each in the colour of its suit.

import { html } from "../../vendor/lit-html.js";
import { suitOf } from "../model/cards.js";
import { cardName, faceNamed, SHORT_NAME, showsTiles } from "./words.js";

/** @param {string} text with cards as `shortNames` writes them */
export function inked(text) {
  const parts = text.split(SHORT_NAME);
  // A full stop after a card would hang in the air.
  if (parts.at(-1) === ".") parts.pop();
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    const face = faceNamed(part);
    return html`<b class="named-card ${showsTiles() ? "tile" : ""}" data-suit=${suitOf(face)}
      translate="no" role="img" aria-label=${cardName(face)}>${part}</b>`;
  });
}
