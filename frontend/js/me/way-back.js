// What brings my profile back when every device is lost: a passkey, or else a link to keep.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { icon } from "../ui/icons.js";
import { showLink } from "../ui/links.js";
import { signInPath } from "./addresses.js";
import { makePasskey, passkeysWork } from "./passkeys.js";
import { changeProfile } from "./profile.js";
import { noteProgress } from "./progress.js";
import { complain } from "./trouble.js";

needs({ strings: ["devices"] });

export async function makeRecoveryLink() {
  const made = await changeProfile("/recovery", {}, "POST").catch(complain);
  if (made) showLink(t("recovery.title"), t("recovery.text"), signInPath(made.code));
}

/** Whatever the answer, it is not made again, on any device. @param {() => void} redraw */
export function wayBackOffer(redraw) {
  const kind = passkeysWork() ? "passkey" : "recovery";
  const answered = () => {
    noteProgress("way_back", true);
    redraw();
  };
  const accept = async () => {
    await (kind === "passkey" ? makePasskey() : makeRecoveryLink());
    answered();
  };
  return html`<section class="surface home-note" aria-label=${t(`${kind}.make`)}>
    <p>${icon("key")}<span>${t(`${kind}.offer`)}</span></p>
    <div class="row ends">
      <button class="button quiet" data-action="no_way_back" @click=${answered}>${t("way_back.no")}</button>
      <button class="button" data-action="way_back" @click=${accept}>${t(`${kind}.make`)}</button>
    </div>
  </section>`;
}
