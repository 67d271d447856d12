// The doors to the learning pages. Each loads only what it needs, when it is opened.

import { t } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { showMessage } from "../ui/message.js";

/**
 * Runs `begin` once a module and all that it needs are here, unless it has been unmounted by then.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {(module: Module, signal: AbortSignal) => unknown} begin
 * @param {() => void} notLoaded
 * @returns {() => void} unmount
 */
function whenLoaded(loading, begin, notLoaded) {
  const life = new AbortController();
  load(loading).then(
    (module) => life.signal.aborted || begin(module, life.signal),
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
    import("./routes.js"),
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
    import("./tutorial.js"),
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
    import("./highlight.js"),
    ({ showHighlight }, signal) => showHighlight(container, place, signal),
    () => {},
  );
}
