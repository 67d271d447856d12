// One match of the scorebook, deal by deal.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { presetOf, rulesSummary } from "../../rules/house-rules.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { icon } from "../../ui/icons.js";
import { shareText } from "../../ui/share.js";
import { study } from "../learning.js";
import { dateInWords, sheetAsText, totals, winnersInWords } from "./words.js";

/** @import { Session } from "../session.js" */
/** @import { Sheet } from "./types" */

/**
 * @param {Session} session
 * @param {Sheet} sheet
 * @param {boolean} unfolded
 */
export function sheetView(session, sheet, unfolded) {
  const { players, rules, ended, ending, results } = sheet;
  const winner = players.find(({ player }) => sheet.winners.includes(player));
  const names = players.map(({ name }) => name).join(", ");
  const share = () => shareText(sheetAsText(sheet, session.state.title));
  return html`<details class="sheet" data-match=${sheet.match} ?open=${unfolded}>
    <summary>
      ${winner ? avatar(winner) : html`<span class="avatar absent">${icon(ended ? "close" : "cards")}</span>`}
      <span>
        <strong>${ended ? winnersInWords(sheet) : t("book.in_play")}</strong>
        <small>${t(`preset.${presetOf(rules)}`)} · ${names}</small>
      </span>
      <time>${dateInWords(ended ?? sheet.started)}</time>
    </summary>
    <div class="stack">
      ${results.map((result) => dealView(session, sheet, result))}
      ${rules.victory === "points" && results.length > 1 ? scores(t("book.total"), sheet, totals(sheet).scores, sheet.winners) : nothing}
      <p class="soft">${rulesSummary(rules)} ${ending && ending !== "played" ? html`<br />${t(`ending.${ending}`)}` : nothing}</p>
      ${ended ? html`<button class="button small" @click=${share}>${icon("share")}${t("book.share")}</button>` : nothing}
    </div>
  </details>`;
}

/**
 * @param {Session} session
 * @param {Sheet} sheet
 * @param {Sheet["results"][number]} result
 */
function dealView(session, sheet, { deal, points, cards, winners }) {
  const place = `${session.room}/${sheet.match}/${deal}`;
  const tools = html`
    <button class="button small quiet" @click=${() => study(session, `replay/${place}`)}>${icon("replay")}${t("result.replay")}</button>
    <button class="button small quiet" @click=${() => study(session, `review/${place}`)}>${icon("search")}${t("result.review")}</button>`;
  const title = t(points.length ? "book.deal.points" : "book.deal.cards", { deal });
  return scores(title, sheet, points.length ? points : cards, winners, tools);
}

/**
 * @param {string} title
 * @param {Sheet} sheet
 * @param {number[]} numbers in the order of its players
 * @param {number[]} winners
 * @param {unknown} [tools]
 */
function scores(title, { players }, numbers, winners, tools = nothing) {
  return html`<div class="scores" role="group" aria-label=${title}>
    <div class="row"><small>${title}</small>${tools}</div>
    <ul>
      ${players.map(
        (person, n) => html`<li>
          ${playerName(person)} ${numbers[n]}
          ${winners.includes(person.player) ? html`<span role="img" aria-label=${t("book.winner")}>${icon("crown")}</span>` : nothing}
        </li>`,
      )}
    </ul>
  </div>`;
}
