// The settings of this browser.

import { html } from "../../vendor/lit-html.js";
import { LOCALES, languageName, locale, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { openNotifications } from "../push/attention.js";
import { openDialog } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";

needs({ strings: ["settings"] });

/** @param {"sound" | "fourColour" | "largeCards"} setting */
function toggle(setting) {
  /** @param {{target: HTMLInputElement}} event */
  const flip = ({ target }) => {
    prefer({ [setting]: target.checked });
    // The table measures its cards again.
    dispatchEvent(new Event("resize"));
  };
  return html`<label class="option">
    <span>${t(`settings.${setting}`)}<small>${t(`settings.${setting}.note`)}</small></span>
    <input type="checkbox" name=${setting} ?checked=${preferences()[setting]} @change=${flip} />
  </label>`;
}

function language() {
  /** @param {{target: HTMLSelectElement}} event */
  const choose = ({ target }) => {
    prefer({ language: target.value });
    location.reload();
  };
  return html`<label class="option">
    <span>${t("settings.language")}</span>
    <select name="language" translate="no" @change=${choose}>
      ${LOCALES.map((code) => html`<option value=${code} lang=${code} ?selected=${code === locale()}>${languageName(code)}</option>`)}
    </select>
  </label>`;
}

export function openSettings() {
  openDialog(
    t("settings.title"),
    () => html`<div>${language()} ${toggle("sound")} ${toggle("largeCards")} ${toggle("fourColour")}</div>
      ${entry("bell", t("settings.notifications"), () => openNotifications())}`,
  );
}
