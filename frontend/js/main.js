// Starts the page and shows the screen that the address names.

import { loadStrings, locale, t } from "./i18n.js";
import { applyPreferences } from "./preferences.js";
import { mountRoom } from "./room/room.js";
import { showMessage } from "./screens/message.js";
import { recallInTab, rememberInTab } from "./storage.js";
import { closeDialogs } from "./ui/dialog.js";

/** @typedef {(container: HTMLElement) => (() => void) | void} Screen */

const RETRY_MS = 2000;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {ReturnType<Screen>} */
let unmount;
let visits = 0;

/** @returns {Promise<Screen>} */
async function screenAtAddress() {
  const inApp = location.pathname.slice(new URL(document.baseURI).pathname.length);
  const room = /^r\/([^/]+)/.exec(inApp)?.[1];
  if (room) {
    rememberInTab("back", `r/${room}`);
    return (container) => mountRoom(container, room);
  }
  const route = location.hash.replace(/^#\/?/, "");
  if (/^learn\b/.test(route)) {
    const { mount } = await import("./learn/index.js");
    return (container) => mount(container, route);
  }
  if (route === "rules") return (await import("./screens/rules-page.js")).loadRulesPage();
  rememberInTab("back", null);
  return (await import("./screens/home.js")).mountHome;
}

/** @type {Screen} */
function notLoaded(container) {
  showMessage(container, t("load.title"), t("load.text"), { retry: true });
}

async function navigate() {
  const visit = ++visits;
  const screen = await screenAtAddress().catch(() => notLoaded);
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

async function start() {
  try {
    await Promise.all([loadStrings("app"), loadStrings("board")]);
  } catch {
    setTimeout(start, RETRY_MS);
    return;
  }
  addEventListener("hashchange", navigate);
  await navigate();
}

document.documentElement.lang = locale();
applyPreferences();
start();
