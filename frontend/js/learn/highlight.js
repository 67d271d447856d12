// The deal's cleverest play, for the end screen and the review.

import { html, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { shortNames } from "../board/words.js";
import { dealAddress, reviewOf } from "./server.js";

/** @import { CleverPlay, DealPlace } from "./types.js" */

needs({ strings: ["learn"] });

/** @param {CleverPlay} play @param {DealPlace} place */
export function cleverestPlay({ move, name, cards, broken }, place) {
  const params = { name, cards: shortNames(cards), count: broken };
  return html`<p data-cleverest>
    <strong>${t("learn.cleverest")}</strong>
    ${t(broken ? "learn.cleverest.breaking" : "learn.cleverest.laying", params)}
    <a href=${dealAddress("replay", place, move)}>${t("learn.cleverest.see")}</a>
  </p>`;
}

/**
 * @param {HTMLElement} container
 * @param {DealPlace} place
 * @param {AbortSignal} signal
 */
export async function showHighlight(container, place, signal) {
  // An ornament: the result stands without it.
  const review = await reviewOf(place).catch(() => null);
  if (!review?.cleverest || signal.aborted) return;
  render(cleverestPlay(review.cleverest, place), container);
  container.hidden = false;
}
