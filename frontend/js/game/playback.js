// Plays the turns that a player has missed, one after another, until they end or are skipped.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { Refusal, request } from "../net/api.js";
import { missedSince, noteLook } from "./last-look.js";
import { newsLine } from "./news.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Session } from "../room/session.js" */
/** @import { Happening } from "./news.js" */
/**
 * @typedef {object} Moment
 * @property {Table} table
 * @property {Happening} [turn] the one that left this table; none at the start
 * @property {unknown} [caption]
 */

const FIRST_LOOK_MS = 900;
const PLAY_MS = 2000;
const DRAW_MS = 800;

export class Playback {
  /** What is shown in place of the present. @type {Moment | null} */
  moment = null;
  #runs = 0;
  #session;
  #changed;

  /** @param {Session} session @param {() => void} changed called when `moment` does */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
  }

  /** Notes that the table is in sight. @param {boolean} returning whether it was not before */
  look(returning) {
    const { room, state } = this.#session;
    if (document.hidden) return;
    const since = returning && !this.moment ? missedSince(room, state) : null;
    noteLook(room, state);
    if (since !== null) this.#play(since);
  }

  skip() {
    if (!this.moment) return;
    this.#runs += 1;
    this.moment = null;
    this.#changed();
  }

  /** @param {number} since */
  async #play(since) {
    const run = this.#runs;
    // Bare cloth until the story arrives, which its end would spoil.
    this.moment = { table: [] };
    for (const moment of await this.#moments(since)) {
      if (run !== this.#runs) return;
      this.moment = moment;
      this.#changed();
      const { turn } = moment;
      const pause = !turn ? FIRST_LOOK_MS : turn.kind === "played" ? PLAY_MS : DRAW_MS;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    if (run === this.#runs) this.skip();
  }

  /** None when the story cannot be had: the table then simply opens. @param {number} since */
  async #moments(since) {
    /** @type {{table: Table, turns: (Happening & {table: Table})[]}} */
    const { table, turns } = await request(`api/rooms/${this.#session.room}/deal`).catch((why) => {
      if (why instanceof Refusal) return { table: [], turns: [] };
      throw why;
    });
    const missed = turns.filter(({ at }) => at > since);
    const count = missed.length;
    const start = turns[turns.length - count - 1]?.table ?? table;
    return (count ? [undefined, ...missed] : []).map((turn, n) => {
      const words = turn ? newsLine(turn, this.#session.state) : t("playback.start", { count });
      const caption = html`<p class="playback"><span>${words}</span><progress max=${count} value=${n} aria-label=${t("playback.title")}></progress></p>`;
      return { table: turn?.table ?? start, turn, caption };
    });
  }
}
