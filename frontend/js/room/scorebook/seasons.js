// Closing a season, and the roll of honour.

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { verbatim } from "../../ui/sentence.js";
import { dateInWords, seasonName } from "./words.js";

/** @import { Session } from "../session.js" */
/** @import { Season } from "./types" */

/**
 * @param {Season[]} seasons
 * @param {(season: Season) => void} show
 */
export function rollOfHonour(seasons, show) {
  if (!seasons.length) return nothing;
  /** @param {Season} season */
  const line = (season) => html`<button class="button entry" @click=${() => show(season)}>
    ${icon("trophy")}
    <span>
      <b>${season.names.length ? verbatim(listOf(season.names)) : t("result.no_winner")}</b>
      <small>${verbatim(seasonName(season))} · ${t("book.count", { count: season.matches })} · ${dateInWords(season.ended)}</small>
    </span>
  </button>`;
  return html`<section class="surface honours">
    <h3 class="eyebrow">${t("season.roll")}</h3>${[...seasons].reverse().map(line)}
  </section>`;
}

/**
 * @param {Session} session
 * @param {number} number the open season's
 */
export function askToCloseSeason(session, number) {
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("title");
    dialog.close();
    session.act({ type: "close_season", title: String(typed).trim() || null });
  };
  const form = html`<form class="stack" @submit=${submit}>
    <p>${t("season.close.text")}</p>
    <label class="field">
      ${t("season.title")}
      <input name="title" placeholder=${t("season.number", { number })} maxlength="40" dir="auto" autocomplete="off" />
    </label>
    <button class="button primary" data-action="confirm">${t("season.close")}</button>
  </form>`;
  const holds = () => session.may("close_season");
  const dialog = openDialog(t("season.close"), () => form, { holds });
}
