// The settings for notifications, or plain words on what stands in their way.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { heldSeats } from "../base/seats.js";
import { serverInfo } from "../net/api.js";
import { openDialog, whenLoaded } from "../ui/dialog.js";
import * as device from "./device.js";

/** @import { TablePush } from "./table.js" */

needs({ strings: ["push"] });

/** @param {TablePush} [table] the one that is open */
export function open(table) {
  /** @type {string | undefined} */
  let fault;
  let working = false;

  async function look() {
    if (device.isOn()) fault = (await device.link()).fault;
    else fault = (await serverInfo()).push_key === null ? "server_off" : undefined;
    dialog.redraw();
  }

  /** @param {HTMLInputElement} box */
  async function flip(box) {
    working = box.checked;
    const changing = box.checked ? device.turnOn() : device.turnOff();
    dialog.redraw();
    await changing;
    await table?.subscribe();
    working = false;
    box.checked = device.isOn();
    await look();
  }

  function content() {
    const obstacle = device.obstacle();
    if (obstacle === "install" && fault !== "server_off") return installing();
    if (obstacle) return html`<p role="status">${t(`push.${fault ?? obstacle}`)}</p>`;
    const on = device.isOn();
    const mute = (/** @type {HTMLInputElement} */ box) => table?.mute(box.checked);
    const status = working
      ? t("push.working")
      : fault && `${t(`push.${fault}`)} ${t("push.page_only")}`;
    return html`<div>
        ${option("notify", on, flip)} ${on && table ? option("mute", table.muted, mute) : nothing}
      </div>
      <p class="soft" role="status">${status || t("push.privacy")}</p>`;
  }

  const dialog = openDialog(t("push.title"), content);
  look();
}

/**
 * @param {"notify" | "mute"} name
 * @param {boolean} checked
 * @param {(box: HTMLInputElement) => void} change
 */
function option(name, checked, change) {
  return html`<label class="option">
    <span>${t(`push.${name}`)}<small>${t(`push.${name}.text`)}</small></span>
    <input type="checkbox" name=${name} .checked=${checked}
      @change=${(/** @type {{target: HTMLInputElement}} */ { target }) => change(target)} />
  </label>`;
}

/** The installed app shares no storage with Safari, so the seats have to be carried over. */
function installing() {
  const steps = t("push.install.steps").split("\n");
  const carry = () => whenLoaded(import("../me/devices.js"), (devices) => devices.openDeviceLink());
  return html`<p>${t("push.install")}</p>
    <ol class="plain-words">${steps.map((step) => html`<li>${step}</li>`)}</ol>
    <button class="button primary" ?hidden=${!Object.keys(heldSeats()).length} @click=${carry}>${t("push.seats")}</button>
    <p class="soft">${t("push.install.version")}</p>`;
}
