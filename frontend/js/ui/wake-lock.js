// Keeping the screen on.

// An iPhone grants the lock only during a gesture, and every browser drops it with a hidden tab.
const CHANCES = ["pointerup", "touchend", "keyup", "visibilitychange"];

export class WakeLock {
  #wanted = false;
  /** @type {WakeLockSentinel | undefined} */
  #held;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    for (const type of CHANCES) {
      document.addEventListener(type, () => this.#ask(), { signal, capture: true, passive: true });
    }
    signal.addEventListener("abort", () => this.want(false));
  }

  /** @param {boolean} wanted */
  want(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    if (wanted) this.#ask();
    else this.#held?.release();
  }

  get #lacking() {
    return this.#wanted && (this.#held?.released ?? true);
  }

  async #ask() {
    if (!this.#lacking || document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    if (this.#lacking) this.#held = lock;
    else lock?.release();
  }
}
