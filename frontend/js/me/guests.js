// A guest takes their seat from my device to one of their own.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { request } from "../net/api.js";
import { openDialog } from "../ui/dialog.js";
import { SharedLink } from "../ui/links.js";
import { sentence } from "../ui/sentence.js";
import { releaseSeat } from "./seats.js";
import { complain } from "./trouble.js";

needs({ strings: ["devices"] });

/**
 * @param {string} room
 * @param {{player: number, name: string, token: string}} guest
 * @param {() => void} onReleased called once the seat has left this device and my profile
 */
export async function openGuestLink(room, { player, name, token }, onReleased) {
  // A token of their own, which outlives anything that I do with my devices.
  const made = await request(`api/rooms/${room}/tokens`, {}, { token }).catch(complain);
  if (!made) return;
  const link = new SharedLink(`r/${room}#seat=${made.token}`, () => dialog.redraw());
  const release = () =>
    releaseSeat(room, player).then(() => {
      dialog.close();
      onReleased();
    }, complain);
  const dialog = openDialog(
    t("guest.title", { name }),
    () => html`<p>${sentence("guest.text", { name })}</p>
      ${link.view()}
      <button class="button described" data-action="release" @click=${release}>
        <span>${sentence("guest.release", { name })}</span><small>${t("guest.release.note")}</small>
      </button>`,
  );
}
