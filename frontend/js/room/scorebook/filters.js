// Which matches the scorebook counts: those of a season or a month, and those that one player was in.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { region } from "../../base/time.js";
import { seasonName } from "./words.js";

/** @import { Scorebook, Standing } from "./types" */
/** @typedef {{period: string, player: string}} Filter each is part of a query, or "" */
/** @typedef {[value: string, label: string]} Choice */

/**
 * The months of the reader's own calendar from one moment to another, the latest first.
 * @param {[number, number]} days in Unix seconds
 * @returns {Choice[]}
 */
export function monthsOf([first, last]) {
  const end = new Date(last * 1000);
  const start = (/** @type {number} */ back) => new Date(end.getFullYear(), end.getMonth() - back);
  /** @type {Choice[]} */
  const months = [];
  for (let back = 0; +start(back - 1) > first * 1000; back++) {
    const name = start(back).toLocaleDateString(region(), { month: "long", year: "numeric" });
    months.push([`since=${+start(back) / 1000}&until=${+start(back - 1) / 1000}`, name]);
  }
  return months;
}

/**
 * @param {Scorebook} book
 * @param {Standing[]} players of all time
 * @param {Filter} filter
 * @param {(change: Partial<Filter>) => void} choose
 */
export function filters({ seasons, season, days }, players, filter, choose) {
  /** @param {keyof Filter} part @param {Choice[]} choices */
  const select = (part, choices) => {
    /** @param {{target: HTMLSelectElement}} event */
    const change = ({ target }) => choose({ [part]: target.value });
    if (choices.length < 2) return nothing;
    return html`<select name=${part} aria-label=${t(`book.filter.${part}`)} @change=${change}>
      <option value="" .selected=${!filter[part]}>${t(`book.filter.${part}.all`)}</option>
      ${choices.map(([value, label]) => html`<option value=${value} .selected=${value === filter[part]}>${label}</option>`)}
    </select>`;
  };
  /** @type {Choice[]} */
  const closed = seasons.map((each) => [`season=${each.number}`, seasonName(each)]);
  /** @type {Choice[]} */
  const open = closed.length ? [[`season=${season}`, t("season.open")]] : [];
  const played = players.filter(({ matches }) => matches > 0);
  return html`<div class="row filters">
    ${select("period", [...open, ...closed.reverse(), ...(days ? monthsOf(days) : [])])}
    ${select("player", played.length > 2 ? played.map(({ player, name }) => [`player=${player}`, name]) : [])}
  </div>`;
}
