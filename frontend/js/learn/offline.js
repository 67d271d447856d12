// Gets ready for a time with no signal: the worker keeps the page, and the page a week of puzzles.

import { locale } from "../base/i18n.js";
import { addressOf } from "../net/api.js";
import { keepWeek } from "./puzzles/book.js";

/** It never fails: whatever could not be kept is asked for again the next time. */
export async function keepForOffline() {
  // Browsers give a worker only to https and localhost.
  if (globalThis.isSecureContext) await Promise.allSettled([keepWeek(), keepPage()]);
}

async function keepPage() {
  const registration = await navigator.serviceWorker.register(addressOf("sw.js"));
  // After an upgrade, the old page should go now, and not when the browser gets round to it.
  if (registration.active) await registration.update();
  const { installing, waiting, active } = await navigator.serviceWorker.ready;
  (installing ?? waiting ?? active)?.postMessage({ keepPage: locale() });
}
