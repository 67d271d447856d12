// The two shapes of a learning page: a column to read, and a stage around the table.

import { html, nothing, render } from "../../../vendor/lit-html.js";
import { t, useWording } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { createBoard } from "../../board/board.js";
import { inked } from "../../board/ink.js";
import { rulesOf } from "../../rules/games.js";
import { whenLoaded } from "../../ui/dialog.js";
import { icon, iconButton } from "../../ui/icons.js";

/** @import { BoardOptions } from "../../board/types.js" */
/** @import { PositionRules, Visit } from "../types.js" */
/**
 * @typedef {object} Heading
 * @property {string} title
 * @property {string} [back] the page above this one; with none, the way out of learning
 * @property {unknown} [tools]
 */

needs({ styles: ["learn/frame"], strings: ["learn"] });

export const HUB = "#/learn";

/** A button that offers a link to this page or another. @param {() => string} address */
export function shareButton(address) {
  const label = t("learn.share");
  const share = () =>
    whenLoaded(import("../../ui/links.js"), ({ showLink }) =>
      showLink(label, t("learn.share.text"), address()),
    );
  return html`<button class="button quiet icon-button" data-action="share" aria-label=${label} title=${label} @click=${share}>${icon("share")}</button>`;
}

/** @param {PositionRules} [rules] of a game other than the traditional one, to tell that */
export function helpButton(rules) {
  const game = rules?.scoring === "tiles" ? "tiles" : rules?.joker_swap ? "jokers" : null;
  const open = () =>
    whenLoaded(import("../../rules/help.js"), ({ openHelp }) =>
      openHelp(game ? rulesOf(game, "classic") : undefined),
    );
  return iconButton("help", t("learn.help"), open);
}

/** Words and pictures follow these rules until the page is left. @param {Visit} visit @param {PositionRules} rules */
export function useGame({ signal }, { scoring }) {
  signal.throwIfAborted();
  useWording(scoring === "tiles" ? "tiles" : null);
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
    visit.signal.addEventListener("abort", () => this.board.destroy());
  }

  /**
   * @param {unknown} lead
   * @param {unknown} text plain, or a template
   * @param {"good" | "bad" | "plain"} [tone]
   */
  say(lead, text, tone = "plain") {
    this.#coach.dataset.tone = tone;
    render(
      html`<p><strong>${lead}</strong> <span>${typeof text === "string" ? inked(text) : text}</span></p>`,
      this.#coach,
    );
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
