// Passing a text on. Plain http has neither a share sheet nor the clipboard API.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { copyField } from "./clipboard.js";
import { openDialog } from "./dialog.js";
import { toast } from "./toast.js";

/**
 * Opens a phone's share sheet, or else copies. Call it straight from a press.
 * @param {string} text
 */
export async function shareText(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  await copyText(text);
}

/**
 * Copies, or else shows the text to be copied by hand.
 * @param {string} text
 */
export async function copyText(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "visually-hidden";
  (document.querySelector("dialog[open]:last-of-type") ?? document.body).append(field);
  const copied = await copyField(field);
  field.remove();
  focused?.focus({ preventScroll: true });
  if (copied) return toast(t("share.copied"));
  const { element } = openDialog(
    t("share.by_hand"),
    () =>
      html`<textarea readonly rows="6" aria-label=${t("share.by_hand")} .value=${text}></textarea>`,
  );
  element.querySelector("textarea")?.select();
}
