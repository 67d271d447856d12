// What I can do with one of my tables without opening it.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { isSolo, tableName } from "../me/my-tables.js";
import { releaseSeat } from "../me/seats.js";
import { complain } from "../me/trouble.js";
import { muteSwitches } from "../push/mute.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";

/** @param {import("../me/types").MyTable} table */
export function openOptions(table) {
  const { room } = table;
  const forget = () => {
    dialog.close();
    confirmFirst(t("home.forget"), t("home.forget.text"), t("home.forget.yes"), () =>
      releaseSeat(room).catch(complain),
    );
  };
  const dialog = openDialog(
    tableName(table) || t("home.alone"),
    ({ redraw }) => html`<div>
      ${isSolo(table) ? nothing : muteSwitches(room, redraw)}
      ${entry("book", t("home.scorebook"), `r/${room}#scorebook`)}
      ${entry("trash", t("home.forget"), forget, { danger: true })}
    </div>`,
  );
}
