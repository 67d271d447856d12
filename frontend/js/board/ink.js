// Cards named in a sentence, each in the colour of its suit.

import { html } from "../../vendor/lit-html.js";

const NAMED = /((?:10|[2-9AJQK])[♣♦♥♠]\uFE0E)/;

/** @param {string} text with cards as `shortNames` writes them */
export function inked(text) {
  return text.split(NAMED).map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = "CDHS"["♣♦♥♠".indexOf(part[part.length - 2])];
    return html`<b class="named-card" data-suit=${suit}>${part}</b>`;
  });
}
