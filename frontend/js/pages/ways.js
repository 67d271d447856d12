// The home page's ways to play: friends, the computer, this device and today's puzzle.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { addDays, dailyStatus, isOnStreak } from "../me/daily.js";
import { nextLevel, recordAgainst } from "../me/ladder.js";
import { chosenLevel, chosenRules, playComputer, playFriends } from "../me/new-table.js";
import { rulesName } from "../rules/words.js";
import { whenLoaded } from "../ui/dialog.js";
import { icon, iconButton } from "../ui/icons.js";

/** @import { IconName } from "../ui/icons.js" */
/**
 * @typedef {object} Moment
 * @property {boolean} offline
 * @property {boolean} awaited whether people wait for me at some table
 * @property {boolean} returning
 * @property {() => void} redraw
 */

const dialogs = () => import("./before-dealing.js");

/** @param {Moment} moment */
export function ways(moment) {
  const games = html`${friends(moment)} ${computer(moment)} ${together(moment)}`;
  return moment.offline ? html`${daily(true)} ${games}` : html`${games} ${daily(false)}`;
}

/**
 * @param {IconName} picture
 * @param {string} title
 * @param {string} note
 */
function way(picture, title, note, offline = false) {
  return html`${icon(picture)}<span><strong>${title}</strong><small>${offline ? t("home.needs_server") : note}</small></span>`;
}

/** @param {Moment} moment */
function friends({ offline, awaited }) {
  return html`<div class="way ${offline || awaited ? "" : "leading"}">
    <button data-action="create" @click=${playFriends}>${way("people", t("home.friends"), t("home.friends.note"), offline)}</button>
  </div>`;
}

/** @param {Moment} moment */
function computer({ offline, returning, redraw }) {
  const level = chosenLevel();
  const note = `${t(`bot.${level}`)} · ${rulesName(chosenRules())}`;
  const choose = () => whenLoaded(dialogs(), (each) => each.openOpponent(redraw));
  const again = iconButton("play", t("home.again"), () => playComputer(level));
  const next = nextLevel(level);
  const offer =
    next && !offline && !recordAgainst(next).played
      ? html`<button class="button small" data-action="next_level" @click=${() => playComputer(next)}>${t("home.next_level", { level: t(`bot.${next}`) })}${icon("next")}</button>`
      : nothing;
  return html`<div class="way">
    <button data-action="computer" @click=${choose}>${way("bot", t("home.computer"), returning ? note : t("home.computer.note"), offline)}</button>
    ${returning && !offline ? again : nothing} ${offer}
  </div>`;
}

/** @param {Moment} moment */
function together({ offline, redraw }) {
  const open = () => whenLoaded(dialogs(), (each) => each.openTogether(redraw));
  return html`<div class="way">
    <button data-action="together" @click=${open}>${way("tablet", t("home.together"), t("home.together.note"), offline)}</button>
  </div>`;
}

/** @param {boolean} leading whether it is the best thing to do here */
function daily(leading) {
  const { date, number, state, streak } = dailyStatus();
  const week = Array.from({ length: 7 }, (_, n) => isOnStreak(addDays(date, n - 6)));
  const flame = html`<span class="streak" role="img" aria-label=${t("home.streak", { count: streak })}>
    <span>${icon("flame")}${streak}</span>
    <span>${week.map((solved) => html`<i class=${solved ? "solved" : ""}></i>`)}</span>
  </span>`;
  return html`<div class="way ${leading ? "leading" : ""}">
    <a href="#/learn/daily" data-action="daily">
      ${way(state === "solved" ? "check" : "calendar", t("home.daily"), t(`home.daily.${state}`, { number }))}
      ${week.includes(true) ? flame : nothing}
    </a>
  </div>`;
}
