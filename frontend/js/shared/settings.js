import { html, nothing } from "../../vendor/lit-html.js";
import { LOCALES, locale, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { allowNotifications, canNotify } from "./attention.js";

needs({ strings: ["settings"] });

/** @typedef {"sound" | "fourColour" | "largeCards" | "notify"} Switch */

/**
 * @param {Switch} setting
 * @param {HTMLInputElement} box
 */
async function flip(setting, box) {
  if (setting === "notify" && box.checked && !(await allowNotifications())) {
    box.checked = false;
    toast(t("settings.notify.blocked"), "problem");
  }
  prefer({ [setting]: box.checked });
  // The table measures its cards again.
  dispatchEvent(new Event("resize"));
}

/** @param {Switch} setting */
function toggle(setting) {
  return html`<label class="option">
    <span>${t(`settings.${setting}`)}</span>
    <input type="checkbox" name=${setting} ?checked=${preferences()[setting]}
      @change=${(/** @type {{target: HTMLInputElement}} */ { target }) => flip(setting, target)} />
  </label>`;
}

/** @param {{target: HTMLSelectElement}} event */
function chooseLanguage({ target }) {
  prefer({ language: target.value });
  location.reload();
}

export function openSettings() {
  openDialog(
    t("settings.title"),
    () => html`<div>
      ${toggle("sound")} ${canNotify() ? toggle("notify") : nothing}
      ${toggle("fourColour")} ${toggle("largeCards")}
      <label class="option">
        <span>${t("settings.language")}</span>
        <select @change=${chooseLanguage}>
          ${LOCALES.map(
            (code) =>
              html`<option value=${code} lang=${code} ?selected=${code === locale()}>${t(`language.${code}`)}</option>`,
          )}
        </select>
      </label>
    </div>`,
  );
}
