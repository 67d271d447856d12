// Each player's wins over time, as lines in their colours.

import { html, nothing, svg } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { playerName } from "../../ui/avatar.js";
import { dateInWords } from "./words.js";

/** @import { Scorebook } from "./types" */

const SIZE = 100;
const MOST_LINES = 8;

/** Its words are beside the drawing, where they follow the reader's text size. @param {Scorebook} book */
export function winsChart({ progress, standings }) {
  const lines = standings.filter(({ wins }) => wins > 0).slice(0, MOST_LINES);
  if (progress.length < 2 || !lines.length) return nothing;
  const [first, last] = [progress[0], progress[progress.length - 1]];
  /** @param {number} player */
  const points = (player) =>
    [0, ...progress.map(({ wins }) => wins[player] ?? 0)].map(
      (wins, n) => `${(SIZE * n) / progress.length},${SIZE - (SIZE * wins) / lines[0].wins}`,
    );
  const summary = lines.map(({ name, wins }) => `${name}: ${t("wins", { count: wins })}`);
  return html`<section class="surface stack">
    <h3 class="eyebrow">${t("book.chart")}</h3>
    <div class="chart" role="img" aria-label=${summary.join(", ")}>
      <svg viewBox="0 0 ${SIZE} ${SIZE}" preserveAspectRatio="none">
        ${lines.map(({ player, colour }) => svg`<polyline data-colour=${colour} points=${points(player).join(" ")}></polyline>`)}
      </svg>
      <p><small>${dateInWords(first.ended)}</small><small>${dateInWords(last.ended)}</small></p>
      <p class="row">${lines.map(playerName)}</p>
    </div>
  </section>`;
}
