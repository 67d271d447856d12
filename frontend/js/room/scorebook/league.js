// The standings, and the rivalries that they hide.

import { html, nothing } from "../../../vendor/lit-html.js";
import { locale, t } from "../../base/i18n.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { icon } from "../../ui/icons.js";
import { verbatim } from "../../ui/sentence.js";

/** @import { Scorebook, Standing } from "./types" */

const MOST_DUELS = 6;

/** @param {Standing[]} standings */
export function leagueTable(standings) {
  const percent = new Intl.NumberFormat(locale(), { style: "percent" });
  /** @param {Standing} row */
  const line = (row) => html`<tr>
    <th scope="row"><span class="nameplate">
      ${avatar(row, { absent: !row.seated })}
      <span>
        ${verbatim(row.name)} ${row.wins > 0 && row.wins === standings[0].wins ? icon("crown") : nothing}
        <small>${t("book.count", { count: row.matches })}</small>
      </span>
    </span></th>
    <td class="total">${row.wins}</td><td>${row.matches ? percent.format(row.share) : "–"}</td>
  </tr>`;
  return html`<table class="league">
    <thead><tr>
      <th class="eyebrow">${t("book.standings")}</th><th>${t("book.wins")}</th><th>${t("book.share_won")}</th>
    </tr></thead>
    <tbody>${standings.map(line)}</tbody>
  </table>`;
}

/** Only the pairs whose score is not what the standings already say. @param {Scorebook} book */
export function headToHead({ standings, head_to_head: pairs }) {
  /** @type {(one: Standing, other: Standing) => Scorebook["head_to_head"][number] | undefined} */
  const score = (one, other) =>
    pairs.find(({ player, against }) => player === one.player && against === other.player);
  const duels = standings
    .flatMap((one, n) => standings.slice(n + 1).map((other) => ({ one, other })))
    .filter(({ one, other }) => score(one, other)?.telling || score(other, one)?.telling)
    .slice(0, MOST_DUELS);
  if (!duels.length) return nothing;
  return html`<section class="surface stack">
    <h3 class="eyebrow">${t("book.head_to_head")}</h3>
    ${duels.map(({ one, other }) => {
      const [won, lost] = [score(one, other)?.wins ?? 0, score(other, one)?.wins ?? 0];
      return html`<p class="duel">
        ${playerName(one)} <b>${won} – ${lost}</b> ${playerName(other)}
        <span class="tug" aria-hidden="true">
          <i data-colour=${one.colour} .style=${`flex-grow: ${won}`}></i>
          <i data-colour=${other.colour} .style=${`flex-grow: ${lost}`}></i>
        </span>
      </p>`;
    })}
  </section>`;
}
