// Words that stay true under the browser's own Translate.

import { html } from "../../vendor/lit-html.js";
import { piecesOf } from "../base/i18n.js";

/** Placeholders that hold what people wrote, or the names of cards. */
const VERBATIM = /^(names?|by|other|title|cards?)$/;

/** Text that Translate leaves alone. @param {unknown} text */
export function verbatim(text) {
  return html`<bdi translate="no">${text}</bdi>`;
}

/**
 * As `t`, for a template: names and cards are kept from Translate.
 * @param {string} key
 * @param {import("../base/i18n.js").Params} params
 * @param {Record<string, unknown>} [drawn] what to show for a placeholder, in place of its text
 */
export function sentence(key, params, drawn = {}) {
  return piecesOf(key, params).map((piece, n) => {
    if (n % 2 === 0) return piece;
    return drawn[piece] ?? (VERBATIM.test(piece) ? verbatim(params[piece]) : params[piece]);
  });
}
