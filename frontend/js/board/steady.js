// No button changes its meaning under a finger. One that takes the place of another, whatever
// brought that about, fades in and takes no press until it has.

import { closest } from "./dom.js";

/** @typedef {{meaning: string, box: DOMRect}} Place */

/** Longer than a double tap, or than a finger takes to stop once it is on its way. */
const SETTLE_MS = 600;
/** Neighbours that merely touch have not taken each other's place. */
const OVERLAP = 6;
const BUTTONS = "button:not([data-zone] *), a.button";
/** What these bring about is the player's own doing, with a finger that is on the cards. */
const GESTURES = ["pointermove", "pointerup", "keydown"];

/** A count in a button's words is no part of its meaning. @param {HTMLElement} button */
function meaningOf(button) {
  const words = button.getAttribute("aria-label") ?? button.textContent ?? "";
  return Object.entries(button.dataset).join() || words.replace(/\d/g, "");
}

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > OVERLAP &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > OVERLAP;

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function steadyButtons(root, signal) {
  /** @type {Map<HTMLElement, Place>} */
  let places = new Map();
  /** Places that buttons have just left. @type {(Place & {at: number, button: HTMLElement})[]} */
  let vacated = [];
  /** @type {Map<HTMLElement, Animation>} */
  const settling = new Map();
  /** Those that have been settling at any time since the pointer went down. */
  let unsteady = new Set();
  /** @type {Event | undefined} */
  let gesture;

  function measure() {
    const buttons = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(BUTTONS));
    places = new Map();
    for (const button of buttons) {
      const box = button.getBoundingClientRect();
      if (box.width) places.set(button, { meaning: meaningOf(button), box });
    }
  }

  function compare() {
    const [before, at] = [places, performance.now()];
    measure();
    // An observer is called while the event that made the change is still under way.
    if (gesture?.eventPhase) return;
    /** @param {Place | undefined} a @param {Place | undefined} b */
    const same = (a, b) =>
      a && b && a.meaning === b.meaning && a.box.x === b.box.x && a.box.y === b.box.y;
    const left = [...before].filter(([button, place]) => !same(place, places.get(button)));
    vacated = vacated.filter((place) => at - place.at < SETTLE_MS);
    vacated.push(...left.map(([button, place]) => ({ ...place, at, button })));
    for (const [button, place] of places) {
      const usurps = (/** @type {Place} */ old) =>
        old.meaning !== place.meaning && overlap(old.box, place.box);
      if (!same(place, before.get(button)) && vacated.some(usurps)) settle(button);
    }
  }

  /** @param {HTMLElement} button */
  function settle(button) {
    settling.get(button)?.cancel();
    const fade = button.animate([{ opacity: 0.3, offset: 0 }], SETTLE_MS);
    settling.set(button, fade);
    unsteady.add(button);
    button.style.pointerEvents = "none";
    fade.onfinish = () => {
      settling.delete(button);
      button.style.pointerEvents = "";
    };
  }

  /** A key that names its button is meant; Enter on one that has just changed is not. @param {MouseEvent} event */
  function onClick(event) {
    const button = closest(event.target, BUTTONS);
    if (!button || !event.isTrusted) return;
    const changed = settling.has(button) && vacated.some((old) => old.button === button);
    if (event.detail ? !unsteady.has(button) : !changed) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const observer = new MutationObserver(compare);
  const attributeFilter = ["hidden", "data-action"];
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
  const first = { signal, capture: true };
  const noteGesture = (/** @type {Event} */ event) => {
    gesture = event;
  };
  const notePress = () => {
    unsteady = new Set(settling.keys());
  };
  for (const type of GESTURES) addEventListener(type, noteGesture, first);
  addEventListener("pointerdown", notePress, first);
  addEventListener("resize", measure, first);
  addEventListener("scroll", measure, first);
  root.addEventListener("click", onClick, first);
  signal.addEventListener("abort", () => observer.disconnect());
}
