// A module names the stylesheets and strings that it needs, and they are fetched with it.

import { loadStrings } from "./i18n.js";

/** @param {(joined: string) => Promise<unknown>} fetchJoined the server joins `a+b` into one file */
function wishList(fetchJoined) {
  /** @type {Map<string, Promise<unknown> | null>} */
  const files = new Map();
  return {
    /** @param {string} name */
    add: (name) => files.has(name) || files.set(name, null),
    fetch() {
      const missing = [...files.keys()].filter((name) => !files.get(name));
      if (missing.length) {
        const arrival = fetchJoined(missing.join("+").replaceAll("/", "."));
        for (const name of missing) files.set(name, arrival);
        arrival.catch(() => missing.map((name) => files.set(name, null)));
      }
      return Promise.all(files.values());
    },
  };
}

const sheets = wishList(loadSheet);
const bundles = wishList(loadStrings);

/**
 * Called at the top of a module. Its styles come after those of the modules that it imports.
 * @param {{styles?: string[], strings?: string[]}} files under css/ and locales/, without endings
 */
export function needs({ styles = [], strings = [] }) {
  styles.forEach(sheets.add);
  strings.forEach(bundles.add);
}

/**
 * A module, once all that it and its imports need has arrived: `await load(import("./x.js"))`.
 * @template Module
 * @param {Promise<Module>} importing
 */
export async function load(importing) {
  try {
    const module = await importing;
    await Promise.all([sheets.fetch(), bundles.fetch()]);
    return module;
  } catch (error) {
    console.error("Part of the page did not load", error);
    throw error;
  }
}

/** @param {string} name */
function loadSheet(name) {
  return new Promise((resolve, reject) => {
    const link = document.createElement("link");
    link.rel = "stylesheet";
    link.href = new URL(`../../css/${name}.css`, import.meta.url).href;
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      reject(new Error(`The styles "${name}" did not arrive`));
    };
    document.head.append(link);
  });
}
