// The two shapes of a learning page: a column to read, and a stage around the table.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { createBoard } from "../board/board.js";

/** @import { BoardOptions } from "../board/types.js" */
/** @import { Visit } from "./types.js" */

needs({ styles: ["learn/stage"], strings: ["learn"] });
/** @typedef {{title: string, back: string, tools?: unknown}} Heading */

export const HUB = "#/learn";

const STROKES = {
  back: "M19 12H5m6-7-7 7 7 7",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  play: "M7 4v16l13-8z",
  pause: "M8 5v14M16 5v14",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1m2 4a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  erase: "M9 5h12v14H9l-7-7zm3 4 6 6m0-6-6 6",
};

/** @param {keyof typeof STROKES} name */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${STROKES[name]}></path></svg>`;
}

/** A button that offers a link to this page or another. @param {() => string} address */
export function shareButton(address) {
  const label = t("learn.share");
  const share = async () => {
    const { showLink } = await import("../ui/links.js");
    showLink(label, t("learn.share.text"), address());
  };
  return html`<button class="button quiet icon-button" data-action="share" aria-label=${label} title=${label} @click=${share}>${icon("link")}</button>`;
}

/** Keeps a page's state in its address, without a new entry in the history. @param {string} hash */
export function keepAddress(hash) {
  try {
    history.replaceState(null, "", location.pathname + hash);
  } catch {
    // Safari refuses after a hundred changes in a few seconds. The page works on without.
  }
}

/** @param {Heading} heading */
function head({ title, back, tools }) {
  document.title = `${title} · Machiavelli`;
  return html`<div class="learn-head">
    <a class="button quiet icon-button" href=${back} aria-label=${t("back")} title=${t("back")}>${icon("back")}</a>
    <h1 tabindex="-1">${title}</h1>
    ${tools ?? nothing}
  </div>`;
}

/**
 * Draws a column, or draws it again.
 * @param {Visit} visit
 * @param {Heading} heading
 * @param {unknown} content
 */
export function showPage({ container, signal }, heading, content) {
  signal.throwIfAborted();
  render(html`<main class="page stack learn-page">${head(heading)}${content}</main>`, container);
}

/** The table, with a line that speaks to the player and a place for buttons. */
export class Stage {
  #coach = part("learn-coach");
  aside = part("learn-aside");

  /**
   * @param {Visit} visit
   * @param {Heading | null} heading null inside a dialog, which has its own
   * @param {BoardOptions} [options]
   */
  constructor({ container, signal }, heading, options) {
    signal.throwIfAborted();
    const felt = part("learn-board");
    const parts = html`${heading ? head(heading) : nothing}${this.#coach}${this.aside}${felt}`;
    render(
      heading
        ? html`<main class="learn-stage">${parts}</main>`
        : html`<div class="learn-stage">${parts}</div>`,
      container,
    );
    this.#coach.setAttribute("role", "status");
    this.board = createBoard(felt, options);
    signal.addEventListener("abort", () => this.board.destroy());
  }

  /**
   * @param {string} lead
   * @param {string} text
   * @param {"good" | "bad" | "plain"} [tone]
   */
  say(lead, text, tone = "plain") {
    this.#coach.dataset.tone = tone;
    render(html`<p><strong>${lead}</strong> <span>${text}</span></p>`, this.#coach);
  }

  /** @param {unknown} buttons */
  offer(buttons) {
    render(buttons, this.board.slot);
  }

  /** @param {unknown} content */
  setAside(content) {
    render(content, this.aside);
  }

  /** Puts the keyboard on the way onward. */
  focusPrimary() {
    /** @type {HTMLElement | null} */ (this.board.slot.querySelector(".primary"))?.focus();
  }
}

/** The board's gestures and keys, for beside the table where there is room. */
export function boardHelp() {
  return ["gestures", "keys"].map(
    (topic) => html`<details class="learn-extra">
      <summary>${t(`learn.help.${topic}`)}</summary>
      <ul>${t(`board.help.${topic}`)
        .split("\n")
        .map((line) => html`<li>${line}</li>`)}</ul>
    </details>`,
  );
}

/** @param {string} className */
function part(className) {
  return Object.assign(document.createElement("div"), { className });
}

/**
 * @param {string} action also the end of its label's key
 * @param {() => void} press
 */
export function button(action, press, { primary = false, label = t(`learn.${action}`) } = {}) {
  return html`<button class=${primary ? "button primary" : "button"} data-action=${action} @click=${press}>${label}</button>`;
}
