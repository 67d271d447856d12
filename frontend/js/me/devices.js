// Another device: a QR code, a link and a short code, any of which signs it in as me.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { serverNow } from "../base/time.js";
import { openDialog } from "../ui/dialog.js";
import { SharedLink } from "../ui/links.js";
import { sentence, verbatim } from "../ui/sentence.js";
import { toast } from "../ui/toast.js";
import { signInPath } from "./addresses.js";
import { profileCopy } from "./copy.js";
import { askProfile, needProfile, refreshProfile } from "./profile.js";
import { complain } from "./trouble.js";

needs({ styles: ["me"], strings: ["devices"] });

const LOOK_MS = 3000;

let opening = false;

export async function openAnotherDevice() {
  // A second pairing would end the code that the first is about to show.
  if (opening) return;
  opening = true;
  const pairing = await needProfile()
    .then(() => askProfile("/pairings", {}))
    .catch(complain);
  opening = false;
  if (pairing) show(pairing);
}

/** @param {{code: string, link_code: string, expires: number}} pairing */
function show({ code, link_code, expires }) {
  const before = profileCopy()?.devices.map(({ id }) => id) ?? [];
  const link = new SharedLink(signInPath(link_code), () => dialog.redraw());
  const isOver = () => serverNow() > expires;

  async function look() {
    if (!document.hidden) await refreshProfile();
    const newcomer = profileCopy()?.devices.find(({ id }) => !before.includes(id));
    if (isOver()) clearInterval(timer);
    if (!dialog.element.isConnected) return;
    if (!newcomer) return dialog.redraw();
    dialog.close();
    toast(t("pair.done", { label: newcomer.label }));
  }

  function content() {
    const again = () => {
      dialog.close();
      openAnotherDevice();
    };
    if (isOver()) {
      return html`<p role="status">${t("pair.over")}</p>
        <button class="button primary" @click=${again}>${t("pair.again")}</button>`;
    }
    const address = link.address.replace(/^\w+:\/\/|\/?#.*/g, "");
    return html`<p>${t("pair.scan")}</p>
      ${link.view()}
      <p>${sentence("pair.type", { address }, { address: html`<b>${verbatim(address)}</b>` })}</p>
      <p class="short-code" translate="no">${code.slice(0, 4)} ${code.slice(4)}</p>
      <p class="soft">${t("pair.secret")}</p>`;
  }

  const timer = setInterval(look, LOOK_MS);
  const dialog = openDialog(t("devices.title"), content, {
    className: "pairing",
    onClose: () => clearInterval(timer),
  });
}
