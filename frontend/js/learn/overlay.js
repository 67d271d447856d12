// The learning pages in a dialog. Their links change the dialog, and never the room's address.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openDialog } from "../ui/dialog.js";
import { catchLinks } from "./page/links.js";
import { showRoute } from "./routes.js";

/** @import { Company } from "./types.js" */

export class Overlay {
  #pages = Object.assign(document.createElement("div"), { className: "learn-pages" });
  #visit = new AbortController();
  #call = "";
  #company;
  #dialog;

  /** @param {string} route @param {Company} company @param {() => void} [onClose] */
  constructor(route, company, onClose) {
    this.#company = company;
    this.#dialog = openDialog(t("learn.title"), () => html`${this.#callBar()}${this.#pages}`, {
      className: "full learn-overlay",
      onClose: () => {
        this.#visit.abort();
        onClose?.();
      },
    });
    catchLinks(this.#pages, (next) => this.#go(next));
    this.#go(route);
  }

  close() {
    this.#dialog.close();
  }

  /** @param {string} text */
  callBack(text) {
    this.#call = text;
    this.#dialog.redraw();
  }

  #callBar() {
    if (!this.#call) return nothing;
    return html`<div class="learn-call" role="alert">
      <p>${this.#call}</p>
      <button class="button small" data-action="back_to_table" @click=${() => this.close()}>${t("learn.to_table")}</button>
    </div>`;
  }

  /** @param {string} route */
  #go(route) {
    this.#visit.abort();
    this.#visit = new AbortController();
    const container = document.createElement("div");
    this.#pages.replaceChildren(container);
    this.#pages.scrollTop = 0;
    const room = { ...this.#company, close: () => this.close() };
    showRoute({ container, signal: this.#visit.signal, room }, route);
  }
}
