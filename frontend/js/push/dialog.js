// The settings for notifications, or plain words on what stands in their way.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { profileCopy } from "../me/copy.js";
import { serverInfo } from "../net/api.js";
import { openDialog, whenLoaded } from "../ui/dialog.js";
import * as device from "./device.js";
import { muteSwitches } from "./mute.js";

needs({ strings: ["push"] });

/** @param {string} [room] the table that is open */
export function open(room) {
  /** @type {string | undefined} */
  let fault;
  let working = false;

  async function look() {
    if (device.isOn()) fault = await device.mend();
    else fault = (await serverInfo()).push_key === null ? "server_off" : undefined;
    dialog.redraw();
  }

  /** @param {{target: HTMLInputElement}} event */
  async function flip({ target: box }) {
    working = box.checked;
    const changing = box.checked ? device.turnOn() : device.turnOff();
    dialog.redraw();
    await changing;
    await look();
    working = false;
    box.checked = device.isOn();
    dialog.redraw();
  }

  /** @param {{redraw: () => void}} shown */
  function content({ redraw }) {
    const obstacle = device.obstacle();
    const mutes = room ? muteSwitches(room, redraw) : nothing;
    if (obstacle === "install" && fault !== "server_off") return installing();
    if (obstacle) return html`<p role="status">${t(`push.${fault ?? obstacle}`)}</p>${mutes}`;
    const status = working
      ? t("push.working")
      : fault && `${t(`push.${fault}`)} ${t("push.page_only")}`;
    return html`<div>
        <label class="option">
          <span>${t("push.notify")}<small>${t("push.notify.text")}</small></span>
          <input type="checkbox" name="notify" .checked=${device.isOn()} @change=${flip} />
        </label>
        ${mutes}
      </div>
      <p class="soft" role="status">${status || t("push.privacy")}</p>`;
  }

  const dialog = openDialog(t("push.title"), content);
  look();
}

/** The installed app shares no storage with Safari, so it is another device. */
function installing() {
  const steps = t("push.install.steps").split("\n");
  const pair = () => whenLoaded(import("../me/devices.js"), (each) => each.openAnotherDevice());
  return html`<p>${t("push.install")}</p>
    <ol class="plain-words">${steps.map((step) => html`<li>${step}</li>`)}</ol>
    <button class="button primary" ?hidden=${!profileCopy()} @click=${pair}>${t("push.code")}</button>
    <p class="soft">${t("push.install.version")}</p>`;
}
