// Decides when the table shows the past: on coming back, until it is told or skipped.

import { load } from "../base/needs.js";
import { missedSince, noteLook } from "./last-look.js";

/** @import { Session } from "../room/session.js" */
/** @import { Moment } from "./playback.js" */

export class CatchUp {
  /** What is shown in place of the present. @type {Moment | null} */
  moment = null;
  /** @type {AbortController | undefined} */
  #playing;
  #session;
  #changed;

  /** @param {Session} session @param {() => void} changed called when `moment` does */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
  }

  /** @param {boolean} returning whether the player may have missed something */
  look(returning) {
    const { room, state } = this.#session;
    if (document.hidden) return;
    const since = returning && !this.#playing ? missedSince(room, state) : null;
    noteLook(room, state);
    if (since !== null) this.#play(since);
  }

  skip() {
    if (!this.#playing) return;
    this.#playing.abort();
    this.#playing = undefined;
    this.moment = null;
    this.#changed();
  }

  /** @param {number} since */
  async #play(since) {
    this.#playing = new AbortController();
    const { signal } = this.#playing;
    // Bare cloth until the story arrives, which would be spoilt by its end.
    this.moment = { table: [] };
    /** @param {Moment} moment */
    const show = (moment) => {
      this.moment = moment;
      this.#changed();
    };
    try {
      const { playBack } = await load(import("./playback.js"));
      await playBack(this.#session, since, show, signal);
    } catch (error) {
      console.warn("The table opens without its playback", error);
    }
    if (!signal.aborted) this.skip();
  }
}
