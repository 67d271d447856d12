// A module names the stylesheets and strings that it needs, and they are fetched with it.

import { loadStrings } from "./i18n.js";

/** @type {Set<string>} */
const wantedStyles = new Set();
/** @type {Set<string>} */
const wantedStrings = new Set();
/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Called at the top of a module. Its styles come after those of the modules that it imports.
 * @param {{styles?: string[], strings?: string[]}} files under css/ and locales/, without endings
 */
export function needs({ styles = [], strings = [] }) {
  for (const name of styles) wantedStyles.add(name);
  for (const name of strings) wantedStrings.add(name);
}

/**
 * A module, once all that it and its imports need has arrived: `await load(import("./x.js"))`.
 * @template Module
 * @param {Promise<Module>} importing
 */
export async function load(importing) {
  try {
    const module = await importing;
    await Promise.all([...wantedStyles].map(loadSheet).concat([...wantedStrings].map(loadStrings)));
    return module;
  } catch (error) {
    console.error("Part of the page did not load", error);
    throw error;
  }
}

/** @param {string} name */
function loadSheet(name) {
  const loaded =
    sheets.get(name) ??
    new Promise((resolve, reject) => {
      const link = document.createElement("link");
      link.rel = "stylesheet";
      link.href = new URL(`../../css/${name}.css`, import.meta.url).href;
      link.onload = resolve;
      link.onerror = (error) => {
        sheets.delete(name);
        link.remove();
        reject(error);
      };
      document.head.append(link);
    });
  sheets.set(name, loaded);
  return loaded;
}
