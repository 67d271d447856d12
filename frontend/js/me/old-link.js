// The link with which an earlier release carried a browser's seats. They join my profile.

import { html } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { storeSeat } from "../base/seats.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { tableAt, tableName } from "./my-tables.js";
import { keepInProfile, refreshProfile } from "./profile.js";
import { keepSeat, recoverSeats, tryKeys } from "./seats.js";
import { complain } from "./trouble.js";

/** @import { Key, RoomInfo } from "./types" */
/** @typedef {RoomInfo & Key & {seat: number}} Opened */

needs({ strings: ["devices"] });

const MOST_IN_A_LINK = 40;

/** @param {Opened} table */
const holder = ({ players, seat }) => players[seat];

/**
 * It asks before any seat takes the place of one of mine.
 * @param {Key[]} keys
 * @returns {Promise<boolean>} false if the server could not be asked
 */
export async function receiveTables(keys) {
  await refreshProfile({ unlessFresh: true });
  const answers = await tryKeys(keys.slice(0, MOST_IN_A_LINK)).catch(complain);
  if (!answers) return false;
  const tables = answers.flatMap((info, n) =>
    info.status === "seated" ? [{ ...info.table, ...keys[n], seat: info.seat }] : [],
  );
  /** @type {Opened[]} */
  const contested = [];
  for (const table of tables) {
    const { room, token, players } = table;
    const { id: player, name } = holder(table);
    const mine = tableAt(room);
    if (mine?.player === player || mine?.guests.includes(player)) continue;
    if (mine && !mine.guest) contested.push(table);
    else storeSeat({ room, token, player, guest: false });
    if (!mine && !preferences().name && players.filter(({ bot }) => !bot).length > 1)
      prefer({ name });
  }
  await keepInProfile();
  if (contested.length) askToReplace(contested);
  else if (tables.length) toast(t("devices.received", { count: tables.length }));
  else toast(t("devices.dead"), "problem");
  return true;
}

/** @param {Opened[]} tables */
function askToReplace(tables) {
  const seats = tables.map((table) =>
    t("devices.seat", { name: holder(table).name, table: tableName(table) }),
  );
  openDialog(t("devices.contested"), ({ close }) => {
    const replace = async () => {
      close();
      for (const table of tables) {
        await recoverSeats(table.room);
        await keepSeat(table.room, table.token, holder(table).id, { replace: true });
      }
    };
    return html`<p>${t("devices.contested.text", { seats: listOf(seats) })}</p>
      <button class="button primary" data-action="keep" @click=${close}>${t("devices.keep")}</button>
      <button class="button danger" data-action="replace" @click=${replace}>${t("devices.replace")}</button>`;
  });
}
