import { html, nothing } from "../../vendor/lit-html.js";
import { icon } from "./icons.js";

/**
 * A line of a menu. Group such lines in a `<div class="entries">`.
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {string | (() => void)} target an address, or what a press does
 */
export function entry(name, label, target, { note = "", danger = false } = {}) {
  const classes = `button entry ${danger ? "danger" : ""}`;
  const content = html`${icon(name)}<span>${label}${note ? html`<small>${note}</small>` : nothing}</span>`;
  return typeof target === "string"
    ? html`<a class=${classes} href=${target}>${content}</a>`
    : html`<button type="button" class=${classes} @click=${target}>${content}</button>`;
}
