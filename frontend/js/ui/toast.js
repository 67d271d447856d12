// A passing message. It lets every touch through.

import { html, render } from "../../vendor/lit-html.js";
import { playerName } from "./avatar.js";

/** @import { Person } from "./avatar.js" */

const READING_MS = 2500;
const MS_PER_LETTER = 55;
const GAP = 2;

/** @type {HTMLElement | undefined} */
let current;

/**
 * @param {string} text
 * @param {"news" | "problem"} [tone]
 * @param {Person} [speaker] whose words they are
 */
export function toast(text, tone = "news", speaker = undefined) {
  clearToast();
  const element = document.createElement("p");
  element.className = "toast";
  element.dataset.tone = tone;
  element.setAttribute("role", tone === "problem" ? "alert" : "status");
  render(speaker ? html`${playerName(speaker)}: ${text}` : text, element);
  current = element;
  placeToast();
  setTimeout(() => element === current && clearToast(), READING_MS + MS_PER_LETTER * text.length);
}

export function clearToast() {
  current?.remove();
  current = undefined;
}

/**
 * Under all that is marked `data-above-toasts`, as a turn line is; else above the open sheet, or
 * under its title if it is tall; else at the foot of the screen.
 */
export function placeToast() {
  if (!current) return;
  // An open dialog covers, and silences, everything outside it.
  const dialog = document.querySelector("dialog[open]:last-of-type");
  const ground = dialog ?? document.body;
  ground.append(current);
  const kept = [...ground.querySelectorAll("[data-above-toasts]")];
  if (kept.length) {
    const bottoms = kept.map((each) => each.getBoundingClientRect().bottom);
    current.style.top = `${Math.max(0, ...bottoms) + GAP}px`;
  } else if (dialog?.matches(":not(.full)")) {
    const above = dialog.getBoundingClientRect().top - current.offsetHeight - GAP;
    const underTitle = dialog.firstElementChild?.getBoundingClientRect().bottom;
    current.style.top = `${above > 0 ? above : underTitle}px`;
  } else {
    current.style.top = "";
  }
}
