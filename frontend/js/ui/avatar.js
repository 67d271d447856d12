// A player's face and name, in the colour that follows them through a table's pages.

import { html } from "../../vendor/lit-html.js";
import { icon } from "./icons.js";

/** @typedef {{name: string, colour?: number, bot?: string | null}} Person */

/**
 * As wide as the CSS property `--avatar`. It is an ornament: the name must stand beside it.
 * @param {Person} person
 */
export function avatar({ name, colour = 0, bot }, { absent = false } = {}) {
  return html`<span class="avatar ${absent ? "absent" : ""}" data-colour=${colour} aria-hidden="true" translate="no">${bot ? icon("bot") : [...name][0]}</span>`;
}

/** @param {Person} person */
export function playerName({ name, colour = 0 }) {
  return html`<bdi class="player-name" translate="no" data-colour=${colour}>${name}</bdi>`;
}
