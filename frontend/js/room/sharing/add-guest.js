// Seating somebody else at this device.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { holdGuest } from "../../base/seats.js";
import { refusalInWords } from "../../rules/refusals.js";
import { openDialog } from "../../ui/dialog.js";
import { askForSeat } from "../door/joining.js";

/** @import { Session } from "../session.js" */

needs({ strings: ["room-sharing"] });

/** @param {Session} session */
export function addGuest(session) {
  let problem = "";
  let asking = false;
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    if (asking) return;
    asking = true;
    const name = String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name"));
    try {
      holdGuest(session.room, await askForSeat(session.room, name.trim(), { guest: true }));
      session.device.connect();
      dialog.close();
    } catch (refusal) {
      problem = refusalInWords(refusal);
      dialog.redraw();
    }
    asking = false;
  };
  const dialog = openDialog(
    t("sharing.add"),
    () => html`<form class="stack" @submit=${submit}>
      <p>${t(session.state.phase === "lobby" ? "sharing.add.text" : "sharing.add.next")}</p>
      <label class="field">
        ${t("sharing.name")}
        <input name="name" required pattern=".*\\S.*" maxlength="32" dir="auto" autocomplete="off" autocapitalize="words" autofocus />
      </label>
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <button class="button primary large" data-action="confirm">${t("sharing.add.yes")}</button>
    </form>`,
  );
}
