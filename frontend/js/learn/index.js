// The doors to the learning pages. Each loads only what it needs, when it is opened.

import { t } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { showMessage } from "../ui/message.js";
import { toast } from "../ui/toast.js";

/** @import { DealPlace, Company } from "./types.js" */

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
 * A learning page as the whole page.
 * @param {HTMLElement} container
 * @param {string} route the address after `#/`
 */
export function mount(container, route) {
  return whenLoaded(
    import("./routes.js"),
    ({ showRoute }, signal) => showRoute({ container, signal }, route),
    () => showMessage(container, t("load.title"), t("load.text"), { retry: true }),
  );
}

/**
 * A learning page over a room, which stays connected beneath it.
 * @param {string} route such as `tutorial` or `review/ROOM/MATCH/DEAL`
 * @param {Company & {onClose?: () => void}} [options]
 * @returns {{close: () => void, callBack: (text: string) => void}} `callBack` shows a way back to
 *   the table beside this text, or with "" hides it
 */
export function openLearning(route, { onClose, ...company } = {}) {
  /** @type {import("./overlay.js").Overlay | undefined} */
  let overlay;
  let call = "";
  const cancel = whenLoaded(
    import("./overlay.js"),
    ({ Overlay }) => {
      overlay = new Overlay(route, company, onClose);
      overlay.callBack(call);
    },
    () => {
      toast(t("load.text"), "problem");
      onClose?.();
    },
  );
  return {
    close() {
      cancel();
      if (overlay) overlay.close();
      else onClose?.();
    },
    callBack(text) {
      call = text;
      overlay?.callBack(text);
    },
  };
}

/**
 * Shows a finished deal's cleverest play moving, or nothing.
 * @param {HTMLElement} container
 * @param {DealPlace} place
 * @param {Company & {onOpen?: (route: string) => void}} [options] `onOpen` shows the replay
 */
export function mountHighlight(container, place, options = {}) {
  container.hidden = true;
  return whenLoaded(
    import("./study/highlight.js"),
    ({ showHighlight }, signal) => showHighlight(container, place, options, signal),
    () => {},
  );
}
