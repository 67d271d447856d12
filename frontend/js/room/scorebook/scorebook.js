// A table's scorebook: standings, wins over time, head to head, and every match.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { request } from "../../net/api.js";
import { refusalInWords } from "../../rules/refusals.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { summons } from "../learning.js";
import { winsChart } from "./chart.js";
import { sheetView } from "./sheet.js";

/** @import { Session } from "../session.js" */
/** @import { Scorebook, Sheet, Standing } from "./types" */

needs({ styles: ["scorebook"], strings: ["scorebook"] });

/** @param {Session} session */
export function showScorebook(session) {
  if (document.querySelector(".scorebook")) return;
  /** @type {Scorebook | undefined} */
  let book;
  let problem = "";
  let turning = false;
  let compared = session.me?.id;
  let read = "";

  /** @param {number | null} before the match after which to read on, or null for the first page */
  async function turn(before) {
    turning = true;
    problem = "";
    try {
      /** @type {Scorebook} */
      const page = await request(
        `api/rooms/${session.room}/scorebook${before === null ? "" : `?before=${before}`}`,
      );
      const newer = book && before !== null ? book.matches : [];
      book = { ...page, matches: [...newer, ...page.matches] };
    } catch (refusal) {
      problem = refusalInWords(refusal);
    }
    turning = false;
    dialog.redraw();
  }

  /** @param {number} player */
  function compare(player) {
    compared = player;
    dialog.redraw();
  }

  /** @param {Scorebook} book */
  function pages(book) {
    const { standings, current, matches, next } = book;
    if (!current && !matches.length) {
      return html`<p class="blank">${icon("book")}${t("book.empty")}</p>`;
    }
    /** @type {(sheet: Sheet) => Sheet} Under the names that its players have now. */
    const renamed = (sheet) => ({
      ...sheet,
      players: sheet.players.map(
        (was) => standings.find(({ player }) => player === was.player) ?? was,
      ),
    });
    const sheets = (current ? [current, ...matches] : matches).map(renamed);
    const more = () => turning || turn(next);
    return html`${
      matches.length
        ? html`<div class="stack">
            ${standingsTable(standings)} ${winsChart(book)} ${headToHead(book, compared, compare)}
          </div>`
        : nothing
    }
      <section class="sheets">
        <h3 class="eyebrow">${t("book.matches")}</h3>
        ${sheets.map((sheet, n) => sheetView(session, sheet, n === 0))}
        <div class="row centred">
          ${next === null ? nothing : html`<button class="button" @click=${more}>${t("book.earlier")}</button>`}
          ${sheets.some(({ results }) => results.length) ? html`<a class="button quiet" href="api/rooms/${session.room}/record" download>${icon("download")}${t("book.record")}</a>` : nothing}
        </div>
      </section>`;
  }

  function view() {
    const { result, phase } = session.state;
    const written = `${result?.match}/${result?.deal}/${phase === "over"}`;
    if (written !== read) turn(null);
    read = written;
    const call = summons(session);
    const retry = () => turn(book?.next ?? null);
    return html`<div class="scorebook">
      ${call ? html`<div class="banner" role="status"><p>${call}</p><button class="button primary" @click=${closeDialogs}>${t("book.back")}</button></div>` : nothing}
      <div class="leaves" tabindex="0" role="group" aria-label=${t("menu.scorebook")}>
        <div class="spread">
          ${book ? pages(book) : nothing}
          ${problem ? html`<p class="blank" role="alert">${problem}<button class="button" @click=${retry}>${t("retry")}</button></p>` : nothing}
        </div>
      </div>
    </div>`;
  }

  const dialog = openDialog(t("menu.scorebook"), view, { className: "full book" });
}

/** @param {Standing[]} standings */
function standingsTable(standings) {
  return html`<section class="surface">
    <table class="league">
      <thead><tr>
        <th class="eyebrow">${t("book.standings")}</th>
        <th>${t("book.played")}</th><th>${t("book.deals_won")}</th><th>${t("book.wins")}</th>
      </tr></thead>
      <tbody>${standings.map(
        (row) => html`<tr>
          <th scope="row"><span class="nameplate">
            ${avatar(row, { absent: !row.seated })}<bdi>${row.name}</bdi>
            ${row.wins > 0 && row.wins === standings[0].wins ? icon("crown") : nothing}
          </span></th>
          <td>${row.matches}</td><td>${row.deals_won}</td><td class="total">${row.wins}</td>
        </tr>`,
      )}</tbody>
    </table>
  </section>`;
}

/**
 * One player against each of the others, which reads on a phone where a grid of ten would not.
 * @param {Scorebook} book
 * @param {number | undefined} wanted
 * @param {(player: number) => void} choose
 */
function headToHead({ standings, head_to_head: pairs }, wanted, choose) {
  const played = standings.filter(({ matches }) => matches > 0);
  const one = played.find(({ player }) => player === wanted) ?? played[0];
  /** @type {(winner: Standing, loser: Standing) => number | undefined} */
  const wins = (winner, loser) =>
    pairs.find(({ player, against }) => player === winner.player && against === loser.player)?.wins;
  const rivals = played.filter((other) => wins(one, other) !== undefined);
  if (!rivals.length) return nothing;
  return html`<section class="surface stack duels">
    <h3 class="eyebrow">${t("book.head_to_head")}</h3>
    <div class="row" role="group" aria-label=${t("book.compare")}>
      ${played.map(
        (row) => html`<button aria-label=${row.name} title=${row.name} aria-pressed=${row === one}
          @click=${() => choose(row.player)}>${avatar(row)}</button>`,
      )}
    </div>
    ${rivals.map((other) => {
      const [won, lost] = [wins(one, other) ?? 0, wins(other, one) ?? 0];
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
