// The settings of this browser.

import { html } from "../../vendor/lit-html.js";
import { LOCALES, locale, t } from "../base/i18n.js";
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

/** @param {string} code */
function language(code) {
  const choose = () => {
    prefer({ language: code });
    location.reload();
  };
  return html`<button class="button" lang=${code} aria-pressed=${code === locale()} @click=${choose}>${t(`language.${code}`)}</button>`;
}

export function openSettings() {
  openDialog(
    t("settings.title"),
    () => html`<div class="row filled" role="group" aria-label=${t("settings.language")}>${LOCALES.map(language)}</div>
      <div>${toggle("sound")} ${toggle("largeCards")} ${toggle("fourColour")}</div>
      ${entry("bell", t("settings.notifications"), () => openNotifications())}`,
  );
}
