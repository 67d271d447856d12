// The two shapes of a learning page: a column to read, and a stage around the table.

import { html, nothing, render } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { createBoard } from "../../board/board.js";
import { inked } from "../../board/ink.js";
import { whenLoaded } from "../../ui/dialog.js";
import { icon, iconButton } from "../../ui/icons.js";

/** @import { BoardOptions } from "../../board/types.js" */
/** @import { Visit } from "../types.js" */
/**
 * @typedef {object} Heading
 * @property {string} title
 * @property {string} [back] the page above this one; with none, the way out of learning
 * @property {unknown} [tools]
 */

needs({ styles: ["learn/frame"], strings: ["learn"] });

export const HUB = "#/learn";
// Longer than a double tap.
const DEAF_MS = 500;

/** A button that offers a link to this page or another. @param {() => string} address */
export function shareButton(address) {
  const label = t("learn.share");
  const share = () =>
    whenLoaded(import("../../ui/links.js"), ({ showLink }) =>
      showLink(label, t("learn.share.text"), address()),
    );
  return html`<button class="button quiet icon-button" data-action="share" aria-label=${label} title=${label} @click=${share}>${icon("share")}</button>`;
}

export function helpButton() {
  const open = () => whenLoaded(import("../../rules/help.js"), ({ openHelp }) => openHelp());
  return iconButton("help", t("learn.help"), open);
}

/**
 * Keeps a page's state in its address, without a new entry in the history.
 * @param {Visit} visit
 * @param {string} hash
 */
export function keepAddress({ room }, hash) {
  try {
    if (!room) history.replaceState(history.state, "", location.pathname + hash);
  } catch {
    // Safari refuses after a hundred changes in a few seconds. The page works on without.
  }
}

/** The room that the reader came from, or else the home page. @param {Visit} visit */
export const wayOut = ({ container }) => container.dataset.back ?? "./";

/** @param {Visit} visit @param {Heading} heading */
function head(visit, { title, back, tools }) {
  const { room } = visit;
  if (!room) document.title = `${title} · Machiavelli`;
  const up =
    room && (!back || back === HUB)
      ? iconButton("close", t("close"), room.close)
      : html`<a class="button quiet icon-button" href=${back ?? wayOut(visit)} aria-label=${t("back")} title=${t("back")}>${icon("back")}</a>`;
  return html`<div class="learn-head">${up}<h1 tabindex="-1">${title}</h1>${tools ?? nothing}</div>`;
}

/** @param {Visit} visit @param {string} className @param {unknown} content */
function draw({ container, signal, room }, className, content) {
  signal.throwIfAborted();
  render(
    room
      ? html`<div class=${className}>${content}</div>`
      : html`<main class=${className}>${content}</main>`,
    container,
  );
}

/**
 * Draws a column, or draws it again.
 * @param {Visit} visit
 * @param {Heading} heading
 * @param {unknown} content
 */
export function showPage(visit, heading, content, className = "") {
  draw(visit, `page stack learn-page ${className}`, html`${head(visit, heading)}${content}`);
}

/** The table, with a line that speaks to the player and a place for buttons. */
export class Stage {
  #coach = part("learn-coach");
  #deafness = 0;
  aside = part("learn-aside");

  /**
   * @param {Visit} visit
   * @param {Heading} heading
   * @param {BoardOptions & {className?: string}} [options]
   */
  constructor(visit, heading, { className = "", ...options } = {}) {
    const felt = part("learn-board");
    const parts = html`${head(visit, heading)}${this.#coach}${this.aside}${felt}`;
    draw(visit, `learn-stage ${className}`, parts);
    this.#coach.setAttribute("role", "status");
    this.board = createBoard(felt, options);
    // Whoever has touched a card is past their double tap.
    const hear = (/** @type {Event} */ { target }) =>
      target instanceof Element && target.closest("[data-zone]") && this.#hearTaps();
    felt.addEventListener("pointerdown", hear, { capture: true });
    visit.signal.addEventListener("abort", () => this.board.destroy());
  }

  /**
   * @param {string} lead
   * @param {string} text
   * @param {"good" | "bad" | "plain"} [tone]
   */
  say(lead, text, tone = "plain") {
    this.#coach.dataset.tone = tone;
    render(html`<p><strong>${lead}</strong> <span>${inked(text)}</span></p>`, this.#coach);
  }

  /** @param {unknown} buttons */
  offer(buttons) {
    render(buttons, this.board.slot);
  }

  /** For buttons that have just taken another's place, which the second of two taps would press. */
  ignoreNextTap() {
    this.#hearTaps();
    this.board.slot.style.pointerEvents = "none";
    this.#deafness = setTimeout(() => this.#hearTaps(), DEAF_MS);
  }

  #hearTaps() {
    clearTimeout(this.#deafness);
    this.board.slot.style.removeProperty("pointer-events");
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

/** @param {string} className */
function part(className) {
  return Object.assign(document.createElement("div"), { className });
}

/**
 * @param {string} action also the end of its label's key
 * @param {() => void} press
 * @param {string} [look] more classes
 */
export function button(action, press, look = "") {
  return html`<button class="button ${look}" data-action=${action} @click=${press}>${t(`learn.${action}`)}</button>`;
}

/** @param {string} href @param {string} label */
export function onwardLink(href, label) {
  return html`<a class="button primary" data-action="onward" href=${href}>${label}</a>`;
}
