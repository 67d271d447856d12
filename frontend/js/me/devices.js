// Taking all my tables to another device, and receiving them there.

import { html } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { addressOf } from "../net/api.js";
import { refusalInWords } from "../rules/refusals.js";
import { openDialog } from "../ui/dialog.js";
import { showLink } from "../ui/links.js";
import { toast } from "../ui/toast.js";
import { devicePath, keysInLink, tableInText } from "./addresses.js";
import { COOKIE_HOLDS, isSolo, myTables, tableName } from "./my-tables.js";
import { keepSeat, tryKeys } from "./seat-cookie.js";

/** @import { MyTable } from "./my-tables.js" */
/** @import { Key } from "./seat-cookie.js" */

needs({ strings: ["devices", "home"] });

// Finished games against the computer come along only while the code stays easy to scan.
const EASY_TO_SCAN = 8;

/** @param {unknown} refusal */
const complain = (refusal) => toast(refusalInWords(refusal), "problem");

/** @param {MyTable} table */
const meAt = ({ players, seat }) => players[seat];

export async function openDeviceLink() {
  const tables = await myTables().catch(complain);
  if (!tables) return;
  const keys = tables
    .filter((table, n) => n < EASY_TO_SCAN || table.phase !== "over" || !isSolo(table))
    .slice(0, COOKIE_HOLDS);
  showLink(t("devices.title"), t("devices.text", { count: keys.length }), devicePath(keys));
}

/**
 * Keeps the seats of a device link, and asks before any takes the place of one of mine.
 * @param {Key[]} keys
 * @param {() => void} onChange
 * @returns {Promise<boolean>} false if the server could not be asked
 */
export async function receiveTables(keys, onChange) {
  const answers = await tryKeys(keys.slice(0, COOKIE_HOLDS)).catch(complain);
  if (!answers) return false;
  const tables = answers.flatMap((info, n) =>
    info.status === "seated" ? [{ ...info.table, ...keys[n], seat: info.seat }] : [],
  );
  /** @type {MyTable[]} */
  const contested = [];
  // One at a time, since each answer sets the whole cookie.
  for (const table of tables) {
    if (!(await keepSeat(table.room, table.token, meAt(table).id))) contested.push(table);
  }
  const named = tables.find((table) => !isSolo(table) && !contested.includes(table));
  if (named && !preferences().name) prefer({ name: meAt(named).name });
  onChange();
  if (contested.length) askToReplace(contested, onChange);
  else if (tables.length) toast(t("devices.received", { count: tables.length }));
  else toast(t("devices.dead"), "problem");
  return true;
}

/**
 * @param {MyTable[]} tables
 * @param {() => void} onChange
 */
function askToReplace(tables, onChange) {
  const seats = tables.map((table) =>
    t("devices.seat", { name: meAt(table).name, table: tableName(table) }),
  );
  openDialog(t("devices.contested"), ({ close }) => {
    const replace = async () => {
      close();
      for (const table of tables) {
        await keepSeat(table.room, table.token, meAt(table).id, { replace: true });
      }
      onChange();
    };
    return html`<p>${t("devices.contested.text", { seats: listOf(seats) })}</p>
      <button class="button primary" data-action="keep" @click=${close}>${t("devices.keep")}</button>
      <button class="button danger" data-action="replace" @click=${replace}>${t("devices.replace")}</button>`;
  });
}

/**
 * An installed app on an iPhone is never opened by a link, so it must be given one.
 * @param {() => void} onChange
 */
export function openPaste(onChange) {
  /** @param {string} text */
  const follow = (text) => {
    const keys = keysInLink(text);
    const path = tableInText(text);
    if (keys.length) {
      dialog.close();
      receiveTables(keys, onChange);
    } else if (path) {
      location.assign(addressOf(path));
    } else {
      toast(t("paste.unknown"), "problem");
    }
  };
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    follow(field.value);
  };
  const dialog = openDialog(
    t("paste.title"),
    () => html`<p>${t("paste.text")}</p>
      <form class="joined" @submit=${submit}>
        <input name="link" required inputmode="url" autocomplete="off" autocapitalize="none" spellcheck="false" aria-label=${t("link.label")} placeholder="https://…" />
        <button class="button primary" data-action="confirm">${t("paste.open")}</button>
      </form>`,
  );
  const field = /** @type {HTMLInputElement} */ (dialog.element.querySelector("input"));
  field.focus();
}
