// On a shared device every hand is covered, until one player lifts the cover from their own.

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { avatar, playerName } from "../../ui/avatar.js";
import { icon } from "../../ui/icons.js";
import { sentence, verbatim } from "../../ui/sentence.js";
import { toast } from "../../ui/toast.js";
import { isInPlay } from "../players.js";

/** @import { PlayerInfo, StateFrame } from "../../net/frames" */
/** @import { Seat } from "../seat.js" */
/** @import { Session } from "../session.js" */

needs({ styles: ["room-sharing"], strings: ["room-sharing"] });

const READING_MS = 3000;
const GLANCE_MS = 1000;

/**
 * How long a lifted cover may stay up after a change; null while nothing calls it back.
 * @param {StateFrame} before
 * @param {StateFrame} state both as the one who is looking sees them
 */
function coverReturnsIn(before, state) {
  if (state.phase !== "playing" || state.deal !== before.deal || state.match !== before.match)
    return 0;
  if (state.move === before.move) return null;
  if (before.turn !== state.you) return state.turn === state.you ? null : READING_MS;
  return state.hand.length > before.hand.length ? READING_MS : GLANCE_MS;
}

export class Cover {
  /** @type {Seat | undefined} Whose hand is open. */
  lifted;
  /** @type {StateFrame | null} */
  #seen = null;
  /** @type {number | undefined} */
  #returning;
  #ownTurnEnded = false;
  #life = new AbortController();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    const hide = () => document.hidden && this.lifted && this.lower();
    document.addEventListener("visibilitychange", hide, { signal: this.#life.signal });
  }

  /** Takes in the latest state, before it is shown. */
  follow() {
    const { seats, shared } = this.#session;
    const { lifted } = this;
    if (!lifted) return;
    const [before, state] = [this.#seen, lifted.state];
    if (!before || !state || !shared || !seats.includes(lifted) || lifted.away)
      return this.#reset();
    this.#seen = state;
    const wait = coverReturnsIn(before, state);
    if (wait === 0) return this.#reset();
    this.#ownTurnEnded ||= wait !== null && before.turn === state.you;
    if (wait !== null) this.#returning ??= setTimeout(() => this.lower(), wait);
    else if (state.turn === state.you && !this.#ownTurnEnded) this.#stay();
  }

  lower() {
    this.#reset();
    this.#session.show();
  }

  stop() {
    this.#reset();
    this.#life.abort();
  }

  /** For somebody who looks out of turn: nothing else would cover their cards soon. */
  banner() {
    const { state, me } = this.#session;
    if (!this.lifted || !me || state.turn === state.you || this.#ownTurnEnded) return undefined;
    const lower = { name: "cover", label: t("sharing.cover"), run: () => this.lower() };
    return { text: sentence("sharing.looking", { name: me.name }), actions: [lower] };
  }

  view() {
    const { state, people } = this.#session;
    const playing = people.filter(isInPlay);
    const mover = playing.find(({ seat }) => seat === state.turn);
    const others = playing.filter((player) => player !== mover);
    return html`<section class="cover" aria-label=${t("sharing.covered")}>
      ${mover ? this.#passing(mover) : html`<p>${t("sharing.covered")}</p>`}
      <div class="row centred">${others.map((player) => this.#peek(player))}</div>
    </section>`;
  }

  /** @param {PlayerInfo} mover */
  #passing(mover) {
    const { id, name } = mover;
    const away = this.#session.seatOf(id)?.away;
    return html`<h2>${avatar(mover, { absent: away })}<span>${sentence("sharing.pass", { name }, { name: playerName(mover) })}</span></h2>
      <button class="button primary large" data-action=${away ? "return" : "uncover"} data-player=${id} @click=${() => this.lift(id)}>
        <span>${sentence(away ? "sharing.back" : "sharing.uncover", { name })}</span>
      </button>`;
  }

  /** @param {PlayerInfo} player */
  #peek({ id, name }) {
    const away = this.#session.seatOf(id)?.away;
    return html`<button class="button small" data-action=${away ? "return" : "peek"} data-player=${id}
      aria-label=${t(away ? "sharing.back" : "sharing.peek", { name })} @click=${() => this.lift(id)}>
      ${icon(away ? "away" : "eye")}${verbatim(name)}
    </button>`;
  }

  /** @param {number} id */
  lift(id) {
    const session = this.#session;
    const seat = session.seatOf(id);
    if (seat?.away) {
      seat.setAway(false);
    } else if (seat?.state?.move === session.state.move) {
      this.#reset();
      this.lifted = seat;
      this.#seen = seat.state;
    } else {
      // That seat's socket is behind, and its hand may be out of date.
      session.device.probe();
      toast(t("status.retrying"));
    }
    session.show();
  }

  #stay() {
    clearTimeout(this.#returning);
    this.#returning = undefined;
  }

  #reset() {
    this.#stay();
    this.lifted = undefined;
    this.#ownTurnEnded = false;
  }
}
