// The doors to the learning pages. Each loads only what it needs, when it is opened.

import { loadStrings, t } from "../i18n.js";
import { showMessage } from "../screens/message.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name */
function loadSheet(name) {
  const loaded =
    sheets.get(name) ??
    new Promise((resolve, reject) => {
      const link = document.createElement("link");
      link.rel = "stylesheet";
      link.href = new URL(`../../css/learn/${name}.css`, import.meta.url).href;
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

/**
 * Runs `begin` once a module and the strings are here, unless it has been unmounted by then.
 * @template Module
 * @param {[Promise<Module>, ...Promise<unknown>[]]} loading
 * @param {(module: Module, signal: AbortSignal) => unknown} begin
 * @param {() => void} notLoaded
 * @returns {() => void} unmount
 */
function whenLoaded(loading, begin, notLoaded) {
  const life = new AbortController();
  Promise.all([...loading, loadStrings("learn")]).then(
    ([module]) => life.signal.aborted || begin(module, life.signal),
    () => life.signal.aborted || notLoaded(),
  );
  return () => life.abort();
}

/**
 * @param {HTMLElement} container
 * @param {string} route the address after `#/`
 */
export function mount(container, route) {
  return whenLoaded(
    [import("./routes.js"), ...["pages", "stage", "solver"].map(loadSheet)],
    ({ showRoute }, signal) => showRoute(container, route, signal),
    () => showMessage(container, t("load.title"), t("load.text"), { retry: true }),
  );
}

/**
 * The tutorial alone, for a dialog that has its own title and way out.
 * @param {HTMLElement} container
 * @param {{onDone: () => void}} options
 */
export function mountTutorial(container, { onDone }) {
  return whenLoaded(
    [import("./tutorial.js"), loadSheet("stage")],
    ({ embedTutorial }, signal) => embedTutorial(container, onDone, signal),
    () => container.replaceChildren(t("load.text")),
  );
}

/**
 * Names a finished deal's cleverest play, or shows nothing.
 * @param {HTMLElement} container
 * @param {{room: string, match: number, deal: number}} place
 */
export function mountHighlight(container, place) {
  container.hidden = true;
  return whenLoaded(
    [import("./highlight.js")],
    ({ showHighlight }, signal) => showHighlight(container, place, signal),
    () => {},
  );
}
