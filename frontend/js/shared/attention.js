// Telling a player who is looking elsewhere that it is their turn, and keeping the screen on.

import { t } from "../base/i18n.js";
import { preferences } from "../base/preferences.js";
import { addressOf } from "../net/api.js";

const CHIME_HZ = [587, 880];

export function canNotify() {
  return isSecureContext && "Notification" in window && "serviceWorker" in navigator;
}

export async function allowNotifications() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  return navigator.serviceWorker.register(addressOf("sw.js")).then(Boolean, () => false);
}

async function notifier() {
  const allowed = preferences().notify && canNotify() && Notification.permission === "granted";
  return allowed ? navigator.serviceWorker.getRegistration() : undefined;
}

export class Attention {
  /** @type {AudioContext | undefined} */
  #audio;
  /** @type {WakeLockSentinel | undefined} */
  #awake;
  #mine = false;
  #move = -1;
  #listening = new AbortController();

  constructor() {
    const { signal } = this.#listening;
    // Browsers let sound begin only from a touch or a key.
    for (const type of ["pointerup", "keyup"]) {
      addEventListener(type, () => this.#unlockSound(), { signal, capture: true });
    }
    document.addEventListener("visibilitychange", () => this.#stayAwake(), { signal });
    this.#stayAwake();
  }

  /**
   * @param {boolean} mine whether the turn is this player's
   * @param {number} move
   */
  turn(mine, move) {
    document.title = mine ? `▶ ${t("turn.yours")} · Machiavelli` : "Machiavelli";
    if (mine && (!this.#mine || move !== this.#move)) this.#call();
    if (!mine && this.#mine) this.#withdraw();
    this.#mine = mine;
    this.#move = move;
  }

  stop() {
    this.turn(false, this.#move);
    this.#listening.abort();
    this.#awake?.release();
    this.#audio?.close();
  }

  async #call() {
    if (preferences().sound) this.#chime();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60, 60, 60]);
    if (!document.hidden) return;
    (await notifier())?.showNotification("Machiavelli", {
      body: t("turn.yours"),
      tag: location.pathname,
      icon: new URL("../../icons/icon-192.png", import.meta.url).href,
      data: location.href,
    });
  }

  async #withdraw() {
    const shown = await (await notifier())?.getNotifications({ tag: location.pathname });
    for (const notification of shown ?? []) notification.close();
  }

  #unlockSound() {
    if (!preferences().sound || !("AudioContext" in window)) return;
    this.#audio ??= new AudioContext();
    if (this.#audio.state !== "running") this.#audio.resume().catch(() => {});
  }

  #chime() {
    const audio = this.#audio;
    if (audio?.state !== "running") return;
    CHIME_HZ.forEach((frequency, n) => {
      const start = audio.currentTime + n * 0.13;
      const note = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.7);
      note.connect(volume).connect(audio.destination);
      note.start(start);
      note.stop(start + 0.7);
    });
  }

  // The browser lets go of the lock whenever the tab is hidden.
  async #stayAwake() {
    if (document.hidden) return;
    this.#awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (this.#listening.signal.aborted) this.#awake?.release();
  }
}
