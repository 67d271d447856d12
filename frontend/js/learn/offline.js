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
  await navigator.serviceWorker.register(addressOf("sw.js"));
  const { installing, waiting, active } = await navigator.serviceWorker.ready;
  (installing ?? waiting ?? active)?.postMessage({ keepPage: locale() });
}
