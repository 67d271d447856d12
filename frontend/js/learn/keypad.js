// Every face as a key: a row for each suit, and one stop for Tab, with the arrows inside.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { cardName, shortNames } from "../board/words.js";
import { RANKS, suitOf } from "../model/cards.js";

// Black and red rows alternate, so that a slip of the finger shows.
const FACES = ["S", "H", "C", "D"].flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @type {Record<string, number | undefined>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const move = MOVES[event.key];
  if (!move) return;
  event.preventDefault();
  const keys = [.../** @type {Element} */ (event.currentTarget).querySelectorAll("button")];
  const from = keys.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const to = keys[(from + move + keys.length) % keys.length];
  for (const key of keys) key.tabIndex = key === to ? 0 : -1;
  to.focus();
}

/**
 * @param {(face: string) => void} press
 * @param {(face: string) => boolean} isSpent
 */
export function keypad(press, isSpent) {
  const keys = FACES.map((face, index) => {
    const rank = face.slice(0, -1);
    return html`<button data-face=${face} data-suit=${suitOf(face)} tabindex=${index ? -1 : 0} aria-label=${cardName(face)} aria-disabled=${isSpent(face)} @click=${() => press(face)}><span>${rank}</span><span>${shortNames([face]).slice(rank.length)}</span></button>`;
  });
  return html`<div class="learn-keypad" role="toolbar" aria-label=${t("learn.solver.keys")} @keydown=${moveFocus}>${keys}</div>`;
}
