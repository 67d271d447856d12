// Makes the news seen and heard: flying cards, sounds, and words for a screen reader.

import { t } from "../base/i18n.js";
import { spoken, spokenNames } from "../board/words.js";
import { bySuit } from "../model/cards.js";
import { allowSound, sound } from "../ui/sounds.js";
import { flyFromStock } from "./flights.js";
import { TURN_ENDS } from "./fresh.js";
import { headline } from "./header.js";
import { newsInWords } from "./news.js";
import { allowances } from "./turn.js";

/** @import { News } from "../net/frames" */
/** @import { Session } from "../room/session.js" */
/** @import { Happening } from "./news.js" */

export class NewsEffects {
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
    return spoken([...told, this.#received, headline(session)].filter(Boolean).join(". "));
  }

  /** The cards that the latest news brought this player, for as long as their hand is shown. */
  get #received() {
    const { hand, drawn, you } = this.#session.state;
    const dealt = this.#latest.some(({ kind }) => kind === "dealt");
    const drew = this.#latest.some(({ kind, seat }) => seat === you && TURN_ENDS.includes(kind));
    const cards = dealt ? [...hand].sort(bySuit) : drew ? drawn : [];
    const params = { cards: spokenNames(cards) };
    return cards.length ? t(dealt ? "said.hand" : "said.drawn", params) : "";
  }

  /** Takes in the latest state, and gives what is new in it. */
  take() {
    const { history } = this.#session.state;
    const news = history.filter(({ n }) => n > this.#heard);
    this.#heard = history.at(-1)?.n ?? this.#heard;
    if (news.length) this.#latest = news;
    return news;
  }

  /** Once for each turn of this player's. */
  callMover() {
    const { move } = this.#session.state;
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
      const { people } = this.#session;
      sound(!people.length || people.some((each) => winners.includes(each.seat)) ? "win" : "end");
    }
  }
}
