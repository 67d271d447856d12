// Cards named in a sentence, each in the colour of its suit.

import { html } from "../../vendor/lit-html.js";

const NAMED = /((?:10|[2-9AJQK])[♣♦♥♠]\uFE0E)/;

/** @param {string} text with cards as `shortNames` writes them */
export function inked(text) {
  const parts = text.split(NAMED);
  // A full stop after a card would hang in the air.
  if (parts.at(-1) === ".") parts.pop();
  return parts.map((part, index) => {
    if (index % 2 === 0) return part;
    const suit = "CDHS"["♣♦♥♠".indexOf(part[part.length - 2])];
    return html`<b class="named-card" data-suit=${suit}>${part}</b>`;
  });
}
