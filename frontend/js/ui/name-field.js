import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";

/** @param {string} name what the field holds at first */
export function nameField(name) {
  return html`<label class="field">
    ${t("name.label")}
    <input name="name" value=${name} required pattern=".*\\S.*" maxlength="32" dir="auto" autocomplete="nickname" autocapitalize="words" />
  </label>`;
}

/**
 * A form's submit handler.
 * @param {(name: string) => void} use
 */
export function withName(use) {
  return (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    use(String(new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name")).trim());
  };
}
