// The settings of this browser.

import { recall, remember } from "./storage.js";

const DEFAULTS = {
  name: "",
  language: "",
  sound: true,
  notify: false,
  fourColour: false,
  largeCards: false,
};

/** @typedef {typeof DEFAULTS} Preferences */

/** @returns {Preferences} */
export function preferences() {
  return { ...DEFAULTS, ...recall("preferences", {}) };
}

/** @param {Partial<Preferences>} change */
export function prefer(change) {
  remember("preferences", { ...preferences(), ...change });
  applyPreferences();
}

/** The card styles read these classes from the root element. */
export function applyPreferences() {
  const { fourColour, largeCards } = preferences();
  document.documentElement.classList.toggle("four-colour", fourColour);
  document.documentElement.classList.toggle("large-cards", largeCards);
}
