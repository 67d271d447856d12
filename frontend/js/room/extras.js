// The parts of a room that play does not need. They are fetched once it is under way, so that
// they still open when the line is down.

import { t } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { whenLoaded } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";

/** @import { Session } from "./session.js" */
/** @typedef {typeof import("./dialogs/index.js")} Dialogs */

const PREFETCH_MS = 4000;
let fetched = false;

/** @param {Session} session */
export function prefetchDialogs(session) {
  setTimeout(async () => {
    if (session.troubled) return;
    fetched ||= Boolean(await load(import("./dialogs/index.js")).catch(() => null));
  }, PREFETCH_MS);
}

/**
 * @param {Session} session
 * @param {(dialogs: Dialogs) => void} open
 */
export function withDialogs(session, open) {
  // A browser remembers a module that failed to load, and never asks for it again.
  if (session.troubled && !fetched) return toast(t("refusal.offline"), "problem");
  whenLoaded(import("./dialogs/index.js"), (dialogs) => {
    fetched = true;
    open(dialogs);
  });
}

/** @param {Session} session */
export function openScorebook(session) {
  if (session.troubled) return toast(t("refusal.offline"), "problem");
  whenLoaded(import("./scorebook/scorebook.js"), (book) => book.showScorebook(session));
}

/**
 * @param {Session} session
 * @param {number} id the player's, since seats renumber
 */
export function openPlayer(session, id) {
  if (!session.bigScreen) withDialogs(session, (dialogs) => dialogs.showPlayer(session, id));
}
