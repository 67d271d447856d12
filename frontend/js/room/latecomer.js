// Someone who arrived during a match, and is to be seated when the next lobby opens.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { prefer, preferences } from "../base/preferences.js";
import { recallInTab, rememberInTab } from "../base/storage.js";
import { openDialog } from "../ui/dialog.js";
import { nameField, withName } from "../ui/name-field.js";

/**
 * The name under which this tab waits for a seat, or "".
 * @param {string} room
 */
export function waitingAs(room) {
  return recallInTab(`waiting.${room}`, "");
}

/** @param {string} room */
export function stopWaiting(room) {
  rememberInTab(`waiting.${room}`, null);
}

/**
 * @param {string} room
 * @param {() => void} onClose
 */
export function askForNextSeat(room, onClose) {
  const firstName = preferences().name;
  const wait = withName((name) => {
    prefer({ name });
    rememberInTab(`waiting.${room}`, name);
    dialog.close();
  });
  const dialog = openDialog(
    t("watch.next"),
    () => html`<form class="stack" @submit=${wait}>
      ${nameField(firstName)}
      <button class="button primary" data-action="confirm">${t("watch.keep")}</button>
      <p class="soft">${t("watch.lost")}</p>
    </form>`,
    { onClose },
  );
}
