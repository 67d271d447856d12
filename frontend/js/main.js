// Starts the page and shows the screen that the address names.

import { loadStrings, locale, t } from "./base/i18n.js";
import { load } from "./base/needs.js";
import { applyPreferences, preferences } from "./base/preferences.js";
import { recallInTab, rememberInTab } from "./base/storage.js";
import { onProfile, onSomethingToKeep, thisDevice } from "./me/copy.js";
import { keepInProfile, refreshProfile } from "./me/profile.js";
import { closeDialogs } from "./ui/dialog.js";
import { showMessage } from "./ui/message.js";

/** @typedef {(container: HTMLElement) => (() => void) | void} Screen */

const RETRY_MS = 2000;
const PROFILE_PATIENCE_MS = 1500;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {ReturnType<Screen>} */
let unmount;
let visits = 0;
const commonStrings = insistOnStrings();

/** @returns {Promise<Screen>} */
async function screenAtAddress() {
  const inApp = location.pathname.slice(new URL(document.baseURI).pathname.length);
  if (inApp.startsWith("r/")) {
    // Phones and chat apps add capitals and closing punctuation to a link.
    const room = /[a-z\d]+/.exec(inApp.slice(2).toLowerCase())?.[0] ?? "-";
    const proper = new URL(`r/${room}${location.hash}`, document.baseURI);
    history.replaceState(history.state, "", proper);
    rememberInTab("back", `r/${room}`);
    const { mountRoom } = await load(import("./pages/room.js"));
    return (container) => mountRoom(container, room);
  }
  const route = location.hash.replace(/^#\/?/, "");
  if (/^learn\b/.test(route)) {
    const [{ mount }] = await Promise.all([load(import("./learn/index.js")), freshProfile()]);
    return (container) => mount(container, route);
  }
  if (/^rules\b/.test(route)) {
    const { mountRulesPage } = await load(import("./rules/page.js"));
    return (container) => mountRulesPage(container, route.split("/")[1]);
  }
  rememberInTab("back", null);
  return (await load(import("./pages/home.js"))).mountHome;
}

/** Today's puzzle may have been solved on another device. With a poor signal, the copy will do. */
function freshProfile() {
  const patience = new Promise((resolve) => setTimeout(resolve, PROFILE_PATIENCE_MS));
  return Promise.race([refreshProfile({ unlessFresh: true }), patience]);
}

/** @type {Screen} */
function notLoaded(container) {
  showMessage(container, t("load.title"), t("load.text"), { retry: true });
}

async function navigate() {
  const visit = ++visits;
  const [screen] = await Promise.all([screenAtAddress().catch(() => notLoaded), commonStrings]);
  if (visit !== visits) return;
  unmount?.();
  closeDialogs();
  const container = document.createElement("div");
  container.dataset.back = recallInTab("back", "./");
  app.replaceChildren(container);
  document.title = "Machiavelli";
  scrollTo(0, 0);
  unmount = screen(container);
}

/** A browser may change or lose its subscription without a word, so each opening checks it. */
function mendNotifications() {
  if (!preferences().notify && (thisDevice()?.push ?? "off") === "off") return;
  load(import("./push/device.js")).then(
    (push) => push.mend(),
    () => {},
  );
}

/** Without these the page could not even say that it has failed. */
async function insistOnStrings() {
  try {
    await loadStrings("common");
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    await insistOnStrings();
  }
}

// A browser that is too old has been told so, and has no place for a screen.
if (app) {
  document.documentElement.lang = locale();
  applyPreferences();
  addEventListener("hashchange", navigate);
  addEventListener("online", () => refreshProfile());
  onSomethingToKeep(keepInProfile);
  onProfile(mendNotifications);
  navigate();
}
