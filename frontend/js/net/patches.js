// Turns a socket's patches back into whole states. It knows JSON, and nothing of the game.

/** @import { PatchFrame, StateFrame } from "./frames" */

/**
 * A value after a change, as docs/protocol.md tells it. Objects and lists are changed in place.
 * @param {any} old
 * @param {any} change
 * @returns {any}
 */
export function patched(old, change) {
  if (change === null || typeof change !== "object") return change;
  if (Array.isArray(change)) {
    return change.length === 1 ? change[0] : [...old.slice(change[0]), ...change[1]];
  }
  for (const [key, inner] of Object.entries(change)) {
    if (Array.isArray(inner) && inner.length === 0) delete old[key];
    else old[key] = patched(old[key], inner);
  }
  return old;
}

/** The states of one socket. It keeps the last as text, so no reader can alter what comes next. */
export class States {
  #last = "";
  #patches = 0;

  /**
   * @param {StateFrame | PatchFrame} frame
   * @returns {StateFrame | null} null when it has lost its place
   */
  whole(frame) {
    try {
      if (frame.type === "patch" && frame.n !== ++this.#patches) return null;
      const state = frame.type === "patch" ? patched(JSON.parse(this.#last), frame.changes) : frame;
      this.#last = JSON.stringify(state);
      return state;
    } catch {
      return null;
    }
  }
}
