// One match of the scorebook, deal by deal.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { inWordsOf, rulesName, rulesSummary, shownPoints } from "../../rules/words.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { icon } from "../../ui/icons.js";
import { verbatim } from "../../ui/sentence.js";
import { shareText } from "../../ui/share.js";
import { study } from "../learning.js";
import { dateInWords, sheetAsText, totals, winnersInWords } from "./words.js";

/** @import { IconName } from "../../ui/icons.js" */
/** @import { Session } from "../session.js" */
/** @import { DealScore, Sheet } from "./types" */

/** @param {IconName} picture @param {string} label @param {() => unknown} run */
function tool(picture, label, run) {
  return html`<button class="button small quiet" @click=${run}>${icon(picture)}${label}</button>`;
}

/**
 * @param {Session} session
 * @param {Sheet} sheet
 * @param {boolean} unfolded
 * @param {(match: number, on: boolean) => unknown} strike
 */
export function sheetView(session, sheet, unfolded, strike) {
  const { match, players, rules, ended, ending, results, struck } = sheet;
  const winner = players.find(({ player }) => sheet.winners.includes(player));
  const share = () => shareText(sheetAsText(sheet, session.state.title));
  const striking = tool(
    struck ? "replay" : "erase",
    t(struck ? "book.unstrike" : "book.strike"),
    () => strike(match, !struck),
  );
  return html`<details class="sheet ${struck ? "struck" : ""}" data-match=${match} ?open=${unfolded}>
    <summary>
      ${winner ? avatar(winner, { absent: struck }) : html`<span class="avatar absent">${icon(ended ? "close" : "cards")}</span>`}
      <span>
        <strong>${ended ? winnersInWords(sheet) : t("book.in_play")}</strong>
        <small>${struck ? t("book.struck") : verbatim(players.map(({ name }) => name).join(", "))}</small>
      </span>
      <time>${dateInWords(ended ?? sheet.started)}</time>
    </summary>
    <div class="stack">
      ${inWordsOf(rules, () => results.map((result) => dealView(session, sheet, result)))}
      ${rules.victory === "points" && results.length > 1 ? totalView(sheet) : nothing}
      <p class="soft">${rulesName(rules)} · ${rulesSummary(rules)} ${ending && ending !== "played" ? html`<br />${t(`ending.${ending}`)}` : nothing}</p>
      <div class="row">
        ${ended && !struck ? tool("share", t("book.share"), share) : nothing}
        ${results.length ? html`<a class="button small quiet" href="api/rooms/${session.room}/record?match=${match}" download>${icon("download")}${t("book.record")}</a>` : nothing}
        ${ended && session.may("strike") ? striking : nothing}
      </div>
    </div>
  </details>`;
}

/** @param {Session} session @param {Sheet} sheet @param {DealScore} result */
function dealView(session, sheet, { deal, points, cards, winners, out }) {
  const place = `${session.room}/${sheet.match}/${deal}`;
  const tools = html`<span>
    ${tool("replay", t("result.replay"), () => study(session, `replay/${place}`))}
    ${tool("search", t("result.review"), () => study(session, `review/${place}`))}
  </span>`;
  const title = t(points.length ? "book.deal.points" : "book.deal.cards", { deal });
  const numbers = points.length ? points.map((each) => shownPoints(each, sheet.rules)) : cards;
  return scores(title, sheet, { numbers, winners, out }, tools);
}

/** @param {Sheet} sheet */
function totalView(sheet) {
  const out = sheet.players.filter((each) => each.out).map(({ player }) => player);
  const line = { numbers: totals(sheet).scores, winners: sheet.winners, out };
  return scores(t("book.total"), sheet, line, nothing);
}

/**
 * Those who were out of the match have no number, and come last.
 * @param {string} title
 * @param {Sheet} sheet
 * @param {{numbers: number[], winners: number[], out: number[]}} line numbers in the order of its players
 * @param {unknown} tools
 */
function scores(title, { players }, { numbers, winners, out }, tools) {
  const crown = html`<span role="img" aria-label=${t("book.winner")}>${icon("crown")}</span>`;
  const items = players
    .map((person, n) => ({ person, number: numbers[n], gone: out.includes(person.player) }))
    .sort((a, b) => +a.gone - +b.gone)
    .map(
      ({ person, number, gone }) => html`<li>
        ${playerName(person)} ${gone ? t("player.out") : number} ${winners.includes(person.player) ? crown : nothing}
      </li>`,
    );
  return html`<div class="scores" role="group" aria-label=${title}>
    <div class="row"><small>${title}</small>${tools}</div>
    <ul>${items}</ul>
  </div>`;
}
