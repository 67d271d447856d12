// Makes the news seen and heard: flying cards, sounds, and words for a screen reader.

import { allowSound, sound } from "../ui/sounds.js";
import { flyFromStock } from "./flights.js";
import { headline } from "./header.js";
import { newsInWords } from "./news.js";
import { allowances } from "./turn.js";

/** @import { News } from "../net/frames" */
/** @import { Session } from "../room/session.js" */
/** @import { Happening } from "./news.js" */

export class Herald {
  /** @type {News[]} */
  #latest = [];
  #heard;
  #calledAt = -1;
  #screen;
  #session;

  /** @param {HTMLElement} screen @param {Session} session @param {AbortSignal} signal */
  constructor(screen, session, signal) {
    this.#screen = screen;
    this.#session = session;
    // A page that opens on a fresh deal still shows it being dealt.
    this.#heard = session.state.history.findLast(({ kind }) => kind !== "dealt")?.n ?? -1;
    allowSound(signal);
  }

  /** What has just happened, and what holds now. */
  get words() {
    const session = this.#session;
    const told = this.#latest.map((news) => newsInWords(news, session.state));
    return [...told, headline(session)].filter(Boolean).join(". ");
  }

  /** Takes in the latest state. @param {boolean} shown false while the table shows the past */
  follow(shown) {
    const { history, move } = this.#session.state;
    const news = history.filter(({ n }) => n > this.#heard);
    this.#heard = history.at(-1)?.n ?? this.#heard;
    if (news.length) this.#latest = news;
    if (shown) for (const item of news.slice(-3)) this.show(item);
    if (!allowances(this.#session).moving || move === this.#calledAt) return;
    this.#calledAt = move;
    sound("turn");
  }

  /** @param {Happening} news */
  show(news) {
    const { state } = this.#session;
    const { kind, seat } = news;
    flyFromStock(this.#screen, news, state);
    if (["drew", "error", "dealt"].includes(kind)) sound("draw");
    else if (kind === "played" && seat !== state.you) sound("lay");
    else if (kind === "deal_won" || kind === "blocked") {
      const winners = state.phase === "over" ? state.winners : (state.result?.winners ?? []);
      sound(state.you === null || winners.includes(state.you) ? "win" : "end");
    }
  }
}
