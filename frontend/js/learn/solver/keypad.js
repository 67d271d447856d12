// Every face as a key. The pad is one stop for Tab, with the arrows inside.

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { cardName, shortNames } from "../../board/words.js";
import { JOKER, RANKS } from "../../model/cards.js";
import { icon } from "../../ui/icons.js";

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const pad = /** @type {Element} */ (event.currentTarget);
  const columns = getComputedStyle(pad).gridTemplateColumns.split(" ").length;
  const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!move) return;
  event.preventDefault();
  const cells = /** @type {HTMLElement[]} */ ([...pad.children]);
  let to = cells.indexOf(/** @type {HTMLElement} */ (event.target));
  do to = (to + move + cells.length) % cells.length;
  while (!cells[to].matches("button"));
  for (const key of pad.querySelectorAll("button")) key.tabIndex = key === cells[to] ? 0 : -1;
  cells[to].focus();
}

/**
 * A suit takes fourteen cells, in one row or two. The last of them is spare.
 * @param {{add: (face: string) => void, canAdd: (face: string) => boolean, erase: () => void}} entry
 */
export function keypad({ add, canAdd, erase }) {
  /** @param {string} face @param {string} suit @param {unknown} label */
  const key = (face, suit, label) =>
    html`<button translate="no" data-face=${face} data-suit=${suit} tabindex=${face === "AS" ? 0 : -1} aria-label=${cardName(face)} aria-disabled=${!canAdd(face)} @click=${() => add(face)}>${label}</button>`;
  // Black and red alternate, so that a slip of the finger shows.
  const spares = {
    S: html`<span></span>`,
    H: html`<span></span>`,
    C: key(JOKER, "", "★"),
    D: html`<button data-action="erase" tabindex="-1" aria-label=${t("learn.solver.erase")} title=${t("learn.solver.erase")} @click=${erase}>${icon("erase")}</button>`,
  };
  const keys = Object.entries(spares).map(([suit, spare]) => [
    RANKS.map((rank) => key(rank + suit, suit, shortNames([rank + suit]))),
    spare,
  ]);
  const onKey = (/** @type {KeyboardEvent} */ event) =>
    event.key === "Backspace" ? erase() : moveFocus(event);
  return html`<div class="learn-keypad" role="toolbar" aria-label=${t("learn.solver.keys")} @keydown=${onKey}>${keys}</div>`;
}
