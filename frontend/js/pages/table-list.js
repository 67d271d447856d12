// My tables on the home page: who is there, whose turn it is, and how long I have.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { ago, timeInWords } from "../base/time.js";
import { forgetTable, isSolo, peopleWait, tableName } from "../me/my-tables.js";
import { presetOf } from "../rules/house-rules.js";
import { refusalInWords } from "../rules/refusals.js";
import { avatar } from "../ui/avatar.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";
import { iconButton } from "../ui/icons.js";
import { toast } from "../ui/toast.js";

/** @import { MyTable } from "../me/my-tables.js" */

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
 * @param {() => void} onChange
 */
export function tableList(tables, onChange) {
  const { shown, rest } = folded(tables);
  /** @param {MyTable[]} some */
  const list = (some) => html`<ul>${some.map((table) => row(table, onChange))}</ul>`;
  const more = html`<details>
    <summary>${t(shown.length ? "home.older" : "home.finished", { count: rest.length })}</summary>${list(rest)}
  </details>`;
  return html`<section class="my-tables" aria-label=${t("home.tables")}>
    ${shown.length ? html`<h2 class="eyebrow">${t("home.tables")}</h2>${list(shown)}` : nothing}
    ${rest.length ? more : nothing}
  </section>`;
}

/**
 * @param {MyTable} table
 * @param {() => void} onChange
 */
function row(table, onChange) {
  const { room, players, seat, practice, rules } = table;
  const name = tableName(table) || t("home.alone");
  const others = players.filter((player, n) => n !== seat && !player.put_out);
  const faces = (others.length ? others : [players[seat]]).slice(0, MOST_FACES);
  const urgent = peopleWait(table);
  const kind = t(practice ? "practice" : `preset.${presetOf(rules)}`);
  const when =
    urgent && table.deadline
      ? t("home.left", {
          time: timeInWords(Math.max(0, Math.ceil(table.deadline - Date.now() / 1000))),
        })
      : ago(table.updated);
  const facts = [!urgent && status(table), when, isSolo(table) && kind].filter(Boolean);
  return html`<li class=${urgent ? "urgent" : ""} data-room=${room}>
    <a href="r/${room}">
      <span class="faces">${faces.map((player) => avatar(player))}</span>
      <span>
        <strong>${name}</strong>
        <small>${urgent ? html`<b class="badge">${t("turn.yours")}</b>` : nothing} ${facts.join(" · ")}</small>
      </span>
    </a>
    ${iconButton("more", t("home.options", { name }), () => openOptions(table, name, onChange))}
  </li>`;
}

/** @param {MyTable} table */
function status({ phase, paused, turn, seat, players, winners }) {
  if (phase === "lobby" || phase === "between_deals") return t(`home.${phase}`);
  if (phase === "playing") {
    if (paused) return t("home.paused");
    return turn === seat ? t("turn.yours") : t("home.theirs", { name: players[turn ?? 0].name });
  }
  if (winners.includes(seat)) return t("home.you_won");
  const names = listOf(winners.map((winner) => players[winner].name));
  return winners.length ? t("home.won", { names, count: winners.length }) : t("home.over");
}

/**
 * @param {MyTable} table
 * @param {string} name
 * @param {() => void} onChange
 */
function openOptions(table, name, onChange) {
  const forget = () => {
    dialog.close();
    confirmFirst(t("home.forget"), t("home.forget.text"), t("home.forget.yes"), () =>
      forgetTable(table).then(onChange, (refusal) => toast(refusalInWords(refusal), "problem")),
    );
  };
  const dialog = openDialog(
    name,
    () => html`<div class="entries">
      ${entry("book", t("home.scorebook"), `r/${table.room}#scorebook`)}
      ${entry("trash", t("home.forget"), forget, { danger: true })}
    </div>`,
  );
}
