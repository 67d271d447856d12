// Links to a room or a seat, to copy or to scan.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { addressOf, request, serverInfo } from "../net/api.js";
import { copyField } from "./clipboard.js";
import { openDialog } from "./dialog.js";
import { toast } from "./toast.js";

needs({ styles: ["links"] });

// A code with more modules a side than this needs all the width there is to be scanned.
const DENSE = 80;
const LOOPBACK = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** A link that another device can open, with its QR code. Both arrive a moment late. */
export class SharedLink {
  /** True when only this computer can open the link. */
  local = false;
  /** @type {{size: number, path: string} | null} */
  #code = null;

  /**
   * @param {string} path from the app's root
   * @param {() => void} redraw
   */
  constructor(path, redraw) {
    this.address = addressOf(path);
    this.#complete(path, redraw);
  }

  /**
   * @param {string} path
   * @param {() => void} redraw
   */
  async #complete(path, redraw) {
    if (LOOPBACK.test(location.hostname)) {
      const { share_url: root } = await serverInfo();
      if (root) this.address = `${root.replace(/\/$/, "")}/${path}`;
      this.local = !root;
    }
    this.#code = await request("api/qr", { text: this.address }).catch(() => null);
    redraw();
  }

  qr() {
    const size = this.#code?.size ?? 1;
    return html`<svg class="qr ${size > DENSE ? "dense" : ""}" role="img" aria-label=${t("link.qr")} viewBox="0 0 ${size} ${size}"><path d=${this.#code?.path ?? ""}></path></svg>`;
  }

  view() {
    const share = () => navigator.share({ url: this.address }).catch(() => {});
    return html`<div class="shared-link">
      ${this.qr()}
      <input readonly aria-label=${t("link.label")} .value=${this.address} />
      <div class="row">
        <button class="button primary" data-action="copy" @click=${copy}>${t("link.copy")}</button>
        ${"share" in navigator ? html`<button class="button" @click=${share}>${t("link.share")}</button>` : nothing}
      </div>
    </div>
    ${this.local ? html`<p class="soft">${t("link.local")}</p>` : nothing}`;
  }
}

/** @param {Event} event */
async function copy(event) {
  const button = /** @type {HTMLElement} */ (event.currentTarget);
  const field = /** @type {HTMLInputElement} */ (
    button.closest(".shared-link")?.querySelector("input")
  );
  const copied = await copyField(field);
  if (copied) button.focus();
  toast(t(copied ? "link.copied" : "link.copy_by_hand"));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} path from the app's root
 */
export function showLink(title, text, path) {
  const link = new SharedLink(path, () => dialog.redraw());
  const dialog = openDialog(title, () => html`<p>${text}</p>${link.view()}`);
}
