import { html } from "../../vendor/lit-html.js";

const STROKES = {
  bot: "M5 9h14v10H5zM12 9V5M9 13v2M15 13v2M2 13v3M22 13v3",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  close: "M6 6l12 12M18 6 6 18",
  crown: "M4 18 3 7l5 4 4-6 4 6 5-4-1 11z",
  away: "M19 15A8 8 0 0 1 9 5a8 8 0 1 0 10 10z",
  hint: "M9 21h6M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M4 12h1M11.5 12h1M19 12h1",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name]}></path></svg>`;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => void} press
 */
export function iconButton(name, label, press) {
  return html`<button type="button" class="button quiet icon-button" aria-label=${label} title=${label} @click=${press}>${icon(name)}</button>`;
}
