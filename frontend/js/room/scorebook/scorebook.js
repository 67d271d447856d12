// A table's scorebook: standings, seasons, wins over time, and every match.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { summons } from "../learning.js";
import { winsChart } from "./chart.js";
import { filters } from "./filters.js";
import { headToHead, leagueTable } from "./league.js";
import { Reader } from "./reader.js";
import { askToCloseSeason, rollOfHonour } from "./seasons.js";
import { sheetView } from "./sheet.js";

/** @import { StateFrame } from "../../net/frames" */
/** @import { Session } from "../session.js" */
/** @import { Scorebook, Sheet } from "./types" */

needs({ styles: ["scorebook"], strings: ["scorebook"] });

const CORRECTIONS = ["struck", "unstruck", "season_closed"];

/** It changes whenever something is written in the scorebook. @param {StateFrame} state */
function edition({ result, phase, history }) {
  const correction = history.findLast(({ kind }) => CORRECTIONS.includes(kind));
  return `${result?.match}/${result?.deal}/${phase === "over"}/${correction?.n}`;
}

/** @param {Session} session */
export function showScorebook(session) {
  if (document.querySelector(".scorebook")) return;
  const reader = new Reader(session.room, () => dialog.redraw());
  let read = "";

  function view() {
    if (read !== edition(session.state)) reader.refresh();
    read = edition(session.state);
    const { book, problem } = reader;
    const call = summons(session);
    const retry = () => reader.choose({});
    return html`<div class="scorebook">
      ${call ? html`<div class="banner" role="status"><p>${call}</p><button class="button primary" @click=${closeDialogs}>${t("book.back")}</button></div>` : nothing}
      <div class="leaves" tabindex="0" role="group" aria-label=${t("menu.scorebook")}>
        ${problem ? html`<p class="blank" role="alert">${problem}<button class="button" @click=${retry}>${t("retry")}</button></p>` : nothing}
        ${book ? pages(session, reader, book) : nothing}
      </div>
    </div>`;
  }

  const dialog = openDialog(t("menu.scorebook"), view, { className: "full book" });
}

/** @param {Session} session @param {Reader} reader @param {Scorebook} book */
function pages(session, reader, book) {
  if (!book.days && !book.current)
    return html`<p class="blank">${icon("book")}${t("book.empty")}</p>`;
  return html`<div class="spread">
    ${book.days ? tallies(session, reader, book) : nothing} ${matches(session, reader, book)}
  </div>`;
}

/** @param {Session} session @param {Reader} reader @param {Scorebook} book */
function tallies(session, reader, book) {
  const { filter, players } = reader;
  const { seasons, season, standings } = book;
  const played = standings.some(({ matches }) => matches > 0);
  const present = filter.period === (seasons.length ? `season=${season}` : "") && !filter.player;
  const closing = html`<button class="button quiet" data-action="close_season" @click=${() => askToCloseSeason(session, season)}>
    ${icon("trophy")}${t("season.close")}</button>`;
  return html`<div class="stack">
    ${filters(book, players, filter, (change) => reader.choose(change))}
    <section class="surface stack">
      ${played ? leagueTable(standings) : html`<p class="soft">${t(present ? "season.empty" : "book.none")}</p>`}
      ${played && present && session.may("close_season") ? closing : nothing}
    </section>
    ${rollOfHonour(seasons, ({ number }) => reader.choose({ period: `season=${number}`, player: "" }))}
    ${winsChart(book)} ${headToHead(book)}
  </div>`;
}

/** @param {Session} session @param {Reader} reader @param {Scorebook} book */
function matches(session, reader, book) {
  /** @type {(sheet: Sheet) => Sheet} Under the names that its players have now. */
  const renamed = (sheet) => ({
    ...sheet,
    players: sheet.players.map((was) => ({
      ...was,
      ...book.standings.find(({ player }) => player === was.player),
    })),
  });
  /** @param {number} number @param {boolean} on */
  const strike = async (number, on) => {
    const sheet = book.matches.find(({ match }) => match === number);
    // Only the first page is read again.
    if ((await session.act({ type: "strike", number, on })) && sheet) sheet.struck = on;
    session.redraw();
  };
  const sheets = [...(book.current ? [book.current] : []), ...book.matches].map(renamed);
  if (!sheets.length) return nothing;
  return html`<section class="sheets">
    <h3 class="eyebrow">${t("book.matches")}</h3>
    ${sheets.map((sheet, n) => sheetView(session, sheet, n === 0, strike))}
    <div class="row centred">
      ${book.next === null ? nothing : html`<button class="button" @click=${() => reader.readOn(book)}>${t("book.earlier")}</button>`}
      ${book.days ? html`<a class="button quiet" href="api/rooms/${session.room}/records" download>${icon("download")}${t("book.records")}</a>` : nothing}
    </div>
  </section>`;
}
