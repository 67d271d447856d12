// The side of a television: the way in, and what has happened.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { SharedLink } from "../ui/links.js";

needs({ styles: ["big-screen"] });

/** @param {string} room @param {() => void} redraw */
export function invitation(room, redraw) {
  const link = new SharedLink(`r/${room}`, redraw);
  return () => html`<div class="tv-invitation">${link.qr()}<p>${t("tv.scan")}</p></div>`;
}
