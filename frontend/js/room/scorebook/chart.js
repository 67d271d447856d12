// Each player's wins over time, as lines in their colours.

import { html, nothing, svg } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { dateInWords } from "./words.js";

/** @import { Scorebook } from "./types" */

const WIDTH = 320;
const HEIGHT = 130;
const PLOT = { left: 4, right: 216, top: 8, bottom: 110 };
const LABEL_HEIGHT = 12;
const MOST_LINES = 8;
const LONGEST_NAME = 11;

/**
 * Heights for labels that would rather stand at these, from the top down, so that none covers another.
 * @param {number[]} wanted
 */
export function spreadLabels(wanted) {
  let above = -Infinity;
  return wanted.map((y, n) => {
    const lowest = PLOT.bottom - (wanted.length - 1 - n) * LABEL_HEIGHT;
    above = Math.min(Math.max(y, above + LABEL_HEIGHT), lowest);
    return above;
  });
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

/** @param {Scorebook} book */
export function winsChart({ progress, standings }) {
  const lines = standings
    .filter(({ wins }) => wins > 0)
    .sort((a, b) => b.wins - a.wins)
    .slice(0, MOST_LINES);
  if (progress.length < 2 || !lines.length) return nothing;
  const [first, last] = [progress[0], progress[progress.length - 1]];
  /** @param {number} match */
  const x = (match) => PLOT.left + ((PLOT.right - PLOT.left) * match) / last.match;
  /** @param {number} wins */
  const y = (wins) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * wins) / lines[0].wins;
  const labels = spreadLabels(lines.map(({ wins }) => y(wins)));
  const summary = lines
    .map(({ name, wins }) => `${name}: ${t("wins", { count: wins })}`)
    .join(", ");
  return html`<section class="surface stack">
    <h3 class="eyebrow">${t("book.chart")}</h3>
    <svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${summary}>
      <path class="axis" d="M${PLOT.left} ${PLOT.bottom}H${PLOT.right}"></path>
      <text x=${PLOT.left} y=${HEIGHT - 4}>${dateInWords(first.ended)}</text>
      <text x=${PLOT.right} y=${HEIGHT - 4} text-anchor="end">${dateInWords(last.ended)}</text>
      ${lines.map(({ player, name, colour, wins }, n) => {
        const points = progress.map((step) => `${x(step.match)},${y(step.wins[player] ?? 0)}`);
        return svg`<g data-colour=${colour}>
          <polyline points="${x(0)},${y(0)} ${points.join(" ")}"></polyline>
          <circle cx=${PLOT.right} cy=${y(wins)} r="3"></circle>
          <text x=${PLOT.right + 8} y=${labels[n] + 4}>${wins} ${shortened(name)}</text>
        </g>`;
      })}
    </svg>
  </section>`;
}
