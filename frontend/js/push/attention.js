// Whether the player is looking at a table, and calling them back when they are not.

import { t } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { preferences } from "../base/preferences.js";
import { whenLoaded } from "../ui/dialog.js";
import { WakeLock } from "../ui/wake-lock.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { StateFrame } from "../net/frames" */
/** @import { TablePush } from "./table.js" */
/**
 * @typedef {object} Visit what is needed of a room's session
 * @property {string} room
 * @property {string} status
 * @property {StateFrame} state
 * @property {Connection["send"]} sendAll from each seat on this device
 * @property {(player: number) => boolean} holds whether that seat is on this device
 */

// A table left open on a laptop must not keep its player's phone silent for ever.
const IDLE_MS = 5 * 60_000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "visibilitychange"];

/** @type {Attention | undefined} */
let current;

/** The notice that offers notifications at the open table, when the moment is right. */
export function notificationOffer() {
  return current?.offer();
}

/** The settings for notifications, with those of the open table if there is one. */
export function openNotifications() {
  whenLoaded(import("./dialog.js"), (dialog) => dialog.open(current?.visit.room));
}

export class Attention {
  /** Whether the turn is this player's. */
  mine = false;
  looking = !document.hidden;
  /** Whether a turn has come while they were looking elsewhere. */
  missed = false;
  #move = -1;
  /** @type {boolean | undefined} What this socket's server believes, once there is a socket. */
  #told;
  /** @type {number | undefined} */
  #idle;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {TablePush | undefined} */
  #push;
  #listening = new AbortController();
  #screen = new WakeLock(this.#listening.signal);

  /**
   * @param {Visit} visit
   * @param {() => void} redraw called when the offer has come or gone
   */
  constructor(visit, redraw) {
    this.visit = visit;
    this.redraw = redraw;
    const { signal } = this.#listening;
    for (const type of SIGNS_OF_LIFE) {
      document.addEventListener(type, () => this.#stir(), { signal, capture: true, passive: true });
    }
    this.#stir();
    current = this;
  }

  /** @param {boolean} joined whether this is a socket's first state */
  update(joined) {
    const { phase, turn, you, move, paused, rules, players } = this.visit.state;
    const here = turn !== null && this.visit.holds(players[turn].id);
    const mine = phase === "playing" && !paused && here;
    const called = mine && (!this.mine || move !== this.#move);
    this.mine = mine;
    this.#move = move;
    this.missed ||= called && document.hidden;
    document.title = mine ? `▶ ${t("turn.yours")} · Machiavelli` : "Machiavelli";
    if (called && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([60, 60, 60]);
    // Over days nobody waits by the table, so the phone may sleep.
    this.#screen.want(!rules.correspondence || mine || you === null);
    if (joined) this.#told = true;
    this.#tell();
    this.#push?.update(called);
    if (preferences().notify || rules.correspondence || this.missed) this.#loadPush();
  }

  offer() {
    return this.#push?.offer();
  }

  /** This table's notifications, whose code is fetched on first need. A watcher has none. */
  #loadPush() {
    if (this.visit.state.you === null) return;
    this.#loading ??= load(import("./table.js")).then(
      ({ TablePush }) => {
        this.#push = new TablePush(this, this.#listening.signal);
      },
      () => {},
    );
  }

  stop() {
    document.title = "Machiavelli";
    clearTimeout(this.#idle);
    this.#listening.abort();
    if (current === this) current = undefined;
  }

  #stir() {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.#look(false), IDLE_MS);
    this.#look(!document.hidden);
  }

  /** @param {boolean} looking */
  #look(looking) {
    if (looking === this.looking) return;
    this.looking = looking;
    this.#tell();
    this.#push?.update(false);
  }

  #tell() {
    if (this.#told !== !this.looking || this.visit.status !== "open") return;
    this.#told = this.looking;
    this.visit.sendAll({ type: "looking", on: this.looking }, { resend: false }).catch(() => {});
  }
}
