// The parts of a room that play does not need. Its dialogs are fetched soon after it opens, so that
// they are there when the line is down.

import { t } from "../../base/i18n.js";
import { load } from "../../base/needs.js";
import { whenLoaded } from "../../ui/dialog.js";
import { toast } from "../../ui/toast.js";

/** @import { Session } from "../session.js" */
/** @typedef {typeof import("./index.js")} Dialogs */

const PREFETCH_MS = 4000;
/** @type {Set<() => Promise<unknown>>} */
const fetched = new Set();

const importDialogs = () => import("./index.js");
const importScorebook = () => import("../scorebook/scorebook.js");

/** @param {Session} session */
export function prefetchDialogs(session) {
  setTimeout(async () => {
    const arrived = !session.troubled && (await load(importDialogs()).catch(() => null));
    if (arrived) fetched.add(importDialogs);
  }, PREFETCH_MS);
}

/**
 * With the line down it does not even ask, since a browser never retries a module that failed.
 * @template Module
 * @param {Session} session
 * @param {() => Promise<Module>} importing the same function each time
 * @param {(module: Module) => void} open
 */
export function withExtra(session, importing, open) {
  if (session.troubled && !fetched.has(importing)) return toast(t("refusal.offline"), "problem");
  whenLoaded(importing(), (module) => {
    fetched.add(importing);
    open(module);
  });
}

/**
 * Makes the handlers of presses that open a dialog, by its name.
 * @param {Session} session
 * @returns {(name: Exclude<keyof Dialogs, "showPlayer">) => () => void}
 */
export function opener(session) {
  return (name) => () => withExtra(session, importDialogs, (dialogs) => dialogs[name](session));
}

/** @param {Session} session */
export function openScorebook(session) {
  withExtra(session, importScorebook, (book) => book.showScorebook(session));
}

/**
 * @param {Session} session
 * @param {number} id the player's, since seats renumber
 */
export function openPlayer(session, id) {
  if (!session.bigScreen)
    withExtra(session, importDialogs, (dialogs) => dialogs.showPlayer(session, id));
}
