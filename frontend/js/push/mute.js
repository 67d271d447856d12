// Muting one table, on all my devices. A switch shows what the server has saved.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { preferences } from "../base/preferences.js";
import { profileCopy } from "../me/copy.js";
import { tableAt } from "../me/my-tables.js";
import { changeProfile } from "../me/profile.js";
import { complain } from "../me/trouble.js";

needs({ strings: ["push"] });

/**
 * Nothing, unless some device of mine is notified of that table.
 * @param {string} room
 * @param {() => void} redraw
 */
export function muteSwitches(room, redraw) {
  const table = tableAt(room);
  const heard = preferences().notify || profileCopy()?.devices.some(({ push }) => push !== "off");
  if (!table || !heard) return nothing;
  /** @param {"muted" | "chat_muted"} name */
  const option = (name) => {
    /** @param {{target: HTMLInputElement}} event */
    const flip = async ({ target: box }) => {
      await changeProfile(`/tables/${room}`, { [name]: box.checked }, "PATCH").catch(complain);
      box.checked = Boolean(tableAt(room)?.[name]);
      redraw();
    };
    return html`<label class="option">
      <span>${t(`push.${name}`)}<small>${t(`push.${name}.text`)}</small></span>
      <input type="checkbox" name=${name} .checked=${table[name]} @change=${flip} />
    </label>`;
  };
  return html`${option("muted")}${table.rules.correspondence && !table.muted ? option("chat_muted") : nothing}`;
}
