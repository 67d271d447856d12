// The side of a television: the way in.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { SharedLink } from "../ui/links.js";

needs({ styles: ["big-screen"] });

/** @param {import("../room/session.js").Session} session @param {() => void} redraw */
export function invitation(session, redraw) {
  const link = new SharedLink(`r/${session.room}`, redraw);
  return () =>
    session.state.locked
      ? nothing
      : html`<div class="tv-invitation">${link.qr()}<p>${t("tv.scan")}</p></div>`;
}
