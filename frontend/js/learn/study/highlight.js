// The deal's cleverest play, for the end screen and the review.

import { html, render } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { iconButton } from "../../ui/icons.js";
import { sentence } from "../../ui/sentence.js";
import { catchLinks, dealAddress } from "../page/links.js";
import { personAt } from "./company.js";
import { keepMissedFinish } from "./missed.js";
import { Reel } from "./reel.js";
import { reviewOf } from "./source.js";

/** @import { CleverPlay, Company, DealPlace } from "../types.js" */

needs({ styles: ["learn/reel"], strings: ["learn"] });

/**
 * @param {CleverPlay} play
 * @param {string} name
 * @param {DealPlace} place
 * @param {AbortSignal} signal
 */
export function cleverestPlay(play, name, place, signal) {
  const { move, cards, broken } = play;
  const figure = Object.assign(document.createElement("figure"), { className: "reel" });
  figure.dataset.cleverest = "";
  const reel = new Reel(play, signal);
  const laid = t("learn.cards", { count: cards.length });
  const words = sentence(
    broken ? "learn.cleverest.breaking" : "learn.cleverest.laying",
    {
      name,
      cards: laid,
      count: broken,
    },
    { cards: laid },
  );

  function draw() {
    const action = reel.playing ? "pause" : "play";
    const toggle = () => {
      reel.toggle();
      draw();
    };
    render(
      html`<figcaption>
          <span class="eyebrow">${t("learn.cleverest")} · <a href=${dealAddress("replay", place, move)}>${t("learn.turn", { number: move })}</a></span>
          ${words}
        </figcaption>
        <div class="reel-cloth">${reel.element}${iconButton(action, t(`learn.step.${action}`), toggle)}</div>`,
      figure,
    );
  }

  draw();
  return figure;
}

/**
 * @param {HTMLElement} container
 * @param {DealPlace} place
 * @param {Company & {onOpen?: (route: string) => void}} options
 * @param {AbortSignal} signal
 */
export async function showHighlight(container, place, { onOpen, ...company }, signal) {
  // An ornament: the result stands without it.
  const review = await reviewOf(place).catch(() => null);
  if (review) keepMissedFinish(place, review);
  if (!review?.cleverest || signal.aborted) return;
  const play = review.cleverest;
  const { name } = personAt(play.seat, play.name, review, company);
  const figure = cleverestPlay(play, name, place, signal);
  if (onOpen) catchLinks(figure, onOpen);
  container.replaceChildren(figure);
  container.hidden = false;
}
