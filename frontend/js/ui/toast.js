// A passing message. It lets every touch through.

import { html, render } from "../../vendor/lit-html.js";
import { playerName } from "./avatar.js";

/** @import { Person } from "./avatar.js" */

const READING_MS = 2500;
const MS_PER_LETTER = 55;
const GAP = 4;
const MARGIN = 16;
const LOOK_AGAIN_MS = 200;
/** The cloth is the one place that a table can spare, so its cards and melds are not among these. */
const KEPT_CLEAR = `:is(button, a, input, select, summary, h1, h2):not([data-zone="table"] *),
  [data-zone="hand"], [data-above-toasts]`;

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
  // A control may come while it shows.
  const following = setInterval(placeToast, LOOK_AGAIN_MS);
  setTimeout(
    () => {
      clearInterval(following);
      if (element === current) clearToast();
    },
    READING_MS + MS_PER_LETTER * text.length,
  );
}

export function clearToast() {
  current?.remove();
  current = undefined;
}

/** Puts the toast where it covers no control, or failing that the least. */
export function placeToast() {
  if (!current) return;
  // An open dialog covers, and silences, everything outside it.
  const ground = document.querySelector("dialog[open]:last-of-type") ?? document.body;
  if (current.parentNode !== ground) ground.append(current);
  const { left, right } = current.getBoundingClientRect();
  const height = current.offsetHeight + GAP;
  const kept = [...ground.querySelectorAll(KEPT_CLEAR)]
    .map((each) => each.getBoundingClientRect())
    .filter((box) => box.height && box.right > left && box.left < right);
  /** @param {number} top */
  const covered = (top) =>
    kept.reduce((sum, box) => {
      const overlap = Math.min(box.bottom, top + height) - Math.max(box.top, top - GAP);
      return sum + Math.max(0, overlap) * box.width;
    }, 0);
  const lowest = innerHeight - height - MARGIN;
  const places = [lowest, ...kept.flatMap((box) => [box.bottom + GAP, box.top - height])]
    .filter((top) => top >= 0 && top <= lowest)
    // At a table the eye is on the turn line; elsewhere a toast belongs at the foot.
    .sort(ground.querySelector("[data-above-toasts]") ? (a, b) => a - b : (a, b) => b - a);
  const stays = current.style.top ? [Number.parseFloat(current.style.top)] : [];
  const [best = 0] = [...stays, ...places].sort((a, b) => covered(a) - covered(b));
  current.style.top = `${best}px`;
}
