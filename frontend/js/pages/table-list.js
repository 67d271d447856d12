// My tables on the home page: who is there, whose turn it is, and how long I have.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { ago, serverNow, timeInWords } from "../base/time.js";
import { profileCopy } from "../me/copy.js";
import { isSolo, othersAt, peopleWait, tableName, waitsForMe } from "../me/my-tables.js";
import { rulesName } from "../rules/words.js";
import { avatar } from "../ui/avatar.js";
import { whenLoaded } from "../ui/dialog.js";
import { iconButton } from "../ui/icons.js";
import { sentence, verbatim } from "../ui/sentence.js";

/** @import { MyTable } from "../me/types" */

const SIDE_BY_SIDE = "(min-width: 900px) and (min-height: 501px)";
const MOST_FACES = 3;

/**
 * Every table that waits for me is in view, and a few more. Games against the computer that are
 * over stay under the fold.
 * @param {MyTable[]} tables the most urgent first
 */
export function folded(tables) {
  const most = matchMedia(SIDE_BY_SIDE).matches ? 6 : 3;
  const current = tables.filter((table) => table.phase !== "over" || !isSolo(table));
  // A fold takes the room of the one table that it would hide.
  const room = tables.length === most + 1 ? most + 1 : most;
  const shown = current.filter((table, n) => n < room || peopleWait(table));
  return { shown, rest: tables.filter((table) => !shown.includes(table)) };
}

/**
 * @param {MyTable[]} tables
 * @param {boolean} stale whether they may have changed since they were listed
 */
export function tableList(tables, stale) {
  const { shown, rest } = folded(tables);
  /** @param {MyTable[]} some */
  const list = (some) => html`<ul>${some.map((table) => row(table, stale))}</ul>`;
  const more = html`<details>
    <summary>${t(shown.length ? "home.older" : "home.finished", { count: rest.length })}</summary>${list(rest)}
  </details>`;
  const when = ago(profileCopy()?.now ?? serverNow()) || t("home.just_now");
  const title = stale ? t("home.tables.last_seen", { when }) : t("home.tables");
  return html`<section class="my-tables ${stale ? "stale" : ""}" aria-label=${title}>
    ${shown.length || stale ? html`<h2 class="eyebrow">${title}</h2>` : nothing}
    ${shown.length ? list(shown) : nothing} ${rest.length ? more : nothing}
  </section>`;
}

/**
 * @param {MyTable} table
 * @param {boolean} stale
 */
function row(table, stale) {
  const { room, players, practice, rules, recoveries, deadline } = table;
  const name = tableName(table);
  const others = othersAt(table);
  const faces = (others.length ? others : players).slice(0, MOST_FACES);
  const urgent = peopleWait(table);
  const left =
    urgent && waitsForMe(table) && deadline && !stale && Math.ceil(deadline - serverNow());
  const facts = [
    left ? t("home.left", { time: timeInWords(Math.max(0, left)) }) : ago(table.updated),
    isSolo(table) && (practice ? t("practice") : rulesName(rules)),
    table.muted && t("home.muted"),
  ].filter(Boolean);
  const words = recoveries ? t("home.was_that_you") : status(table);
  const lead = urgent
    ? html`<b class="badge">${words}</b> `
    : html`${words}${facts.length ? " · " : ""}`;
  const options = () => whenLoaded(import("./table-options.js"), (each) => each.openOptions(table));
  return html`<li class=${urgent ? "urgent" : ""} data-room=${room}>
    <a href="r/${room}">
      <span class="faces">${faces.map((player) => avatar(player))}</span>
      <span>
        <strong>${name ? verbatim(name) : t("home.alone")}</strong>
        <small>${lead}${facts.join(" · ")}</small>
      </span>
    </a>
    ${iconButton("more", t("home.options", { name: name || t("home.alone") }), options)}
  </li>`;
}

/** Where guests play at my device, "you" could be anybody. @param {MyTable} table */
function status({ phase, paused, turn, seat, players, winners, guests }) {
  const me = guests.length ? -1 : seat;
  if (phase === "lobby" || phase === "between_deals") return t(`home.${phase}`);
  if (phase === "playing") {
    if (paused) return t("home.paused");
    return turn === me
      ? t("turn.yours")
      : sentence("home.theirs", { name: players[turn ?? 0].name });
  }
  if (winners.includes(me)) return t("home.you_won");
  const names = listOf(winners.map((winner) => players[winner].name));
  return winners.length ? sentence("home.won", { names, count: winners.length }) : t("home.over");
}
