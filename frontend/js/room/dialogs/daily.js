// How the people of this table did on today's puzzle, and this week. It shows no card.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { region, timeInWords } from "../../base/time.js";
import { addDays, today } from "../../me/daily.js";
import { refreshProfile } from "../../me/profile.js";
import { request } from "../../net/api.js";
import { refusalInWords } from "../../rules/refusals.js";
import { avatar } from "../../ui/avatar.js";
import { openDialog } from "../../ui/dialog.js";
import { icon } from "../../ui/icons.js";
import { verbatim } from "../../ui/sentence.js";
import { study } from "../learning.js";
import { seated } from "../players.js";

/** @import { PlayerInfo } from "../../net/frames" */
/** @import { Session } from "../session.js" */
/** @typedef {{player: number, moves: number, seconds: number, hints: number, shown: boolean}} Result */
/** @typedef {{results: Result[], week: {date: string, results: Result[]}[]}} Days */

/** Solved before shown before untried; then by hints, moves and time. @param {Result} [a] @param {Result} [b] */
function byMerit(a, b) {
  if (!a || !b) return Number(!a) - Number(!b);
  return +a.shown - +b.shown || a.hints - b.hints || a.moves - b.moves || a.seconds - b.seconds;
}

/** @param {Result} [result] */
function inWords(result) {
  if (!result) return t("family.untried");
  if (result.shown) return t("family.shown");
  const { moves, seconds, hints } = result;
  const help = hints ? [t("family.hints", { count: hints })] : [];
  return [t("family.moves", { count: moves }), timeInWords(seconds), ...help].join(" · ");
}

/** @param {Days["week"]} week @param {number} player */
function weekOf(week, player) {
  const days = Array.from({ length: 7 }, (_, n) => addDays(week[0].date, n));
  const solved = days.filter((date) =>
    week.some(
      (day) =>
        day.date === date && day.results.some((each) => each.player === player && !each.shown),
    ),
  );
  const initial = new Intl.DateTimeFormat(region(), { weekday: "narrow", timeZone: "UTC" });
  return html`<span class="week" role="img" aria-label=${t("family.week", { count: solved.length })}>
    ${days.map((date) => html`<i class=${solved.includes(date) ? "solved" : ""}>${initial.format(new Date(date))}</i>`)}
  </span>`;
}

/** @param {Session} session @param {Days} days */
function everybody({ state }, { results, week }) {
  const resultOf = (/** @type {PlayerInfo} */ { id }) =>
    results.find(({ player }) => player === id);
  const people = seated(state).filter(({ bot }) => !bot);
  people.sort((a, b) => byMerit(resultOf(a), resultOf(b)));
  const lines = people.map((person, n) => {
    const result = resultOf(person);
    const best = n === 0 && result && !result.shown;
    return html`<li>
      <span class="nameplate">${avatar(person)}<span>
        <b>${verbatim(person.name)}</b> ${best ? icon("crown") : nothing}<small>${inWords(result)}</small>
      </span></span>
      ${weekOf(week, person.id)}
    </li>`;
  });
  return html`<ol class="family">${lines}</ol>`;
}

/** @param {Session} session */
export async function showDaily(session) {
  const { room, seats } = session;
  /** @type {Days | undefined} */
  let days;
  let problem = "";
  const dialog = openDialog(t("menu.daily"), ({ close }) => {
    const done = days?.results.some(({ player }) => player === seats[0].player?.id);
    const solve = () => {
      close();
      study(session, "daily");
    };
    return html`${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      ${days ? everybody(session, days) : nothing}
      <button class="button ${done ? "" : "primary"}" @click=${solve}>${t("family.open")}</button>`;
  });
  // A result of mine may still be waiting on this device.
  await refreshProfile();
  try {
    days = await request(`api/rooms/${room}/daily?date=${today()}`, undefined, {
      token: seats[0].token,
    });
  } catch (refusal) {
    problem = refusalInWords(refusal);
  }
  dialog.redraw();
}
