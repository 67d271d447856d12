// One seat's socket, and the latest state that it was sent. A watcher's has no token.

import { noteServerTime, serverNow } from "../base/time.js";
import { addressOf } from "../net/api.js";
import { Connection } from "../net/connection.js";

/** @import { ChatLine, ServerFrame, StateFrame } from "../net/frames" */
/** @import { Status } from "../net/connection.js" */
/** @typedef {"joined" | "state" | "draft" | "status"} SeatChange `joined`: a socket's first state */
/**
 * @typedef {object} Listener
 * @property {(seat: Seat, change: SeatChange) => void} changed
 * @property {(lines: ChatLine[]) => void} heard
 */

export class Seat {
  /** @type {StateFrame | null} */
  state = null;
  /** @type {Status} */
  status = "connecting";
  /** Why the server ended the token, if it said. */
  farewell = "";
  /** Set while its player has stepped away from a shared device, and the socket is closed. */
  away = false;
  #address;
  #listener;

  /**
   * @param {string} room
   * @param {string | null} token
   * @param {Listener} listener
   */
  constructor(room, token, listener) {
    this.token = token;
    this.#address = addressOf(`ws/${room}`).replace(/^http/, "ws");
    this.#listener = listener;
    this.connection = this.#connect();
  }

  get player() {
    return this.state?.players[this.state.you ?? -1];
  }

  /**
   * Whether the server offers this seat an action now.
   * @param {string} action
   * @param {number} [target] a player or a claim
   */
  may(action, target = -1) {
    const power = this.#powers[action];
    return power === true || serverNow() >= (power?.[target] ?? Infinity);
  }

  /** When it next gains a power by waiting, of which the server sends no word. */
  get nextPowerAt() {
    const times = Object.values(this.#powers).flatMap((power) => Object.values(power ?? {}));
    return Math.min(...times.filter((time) => time > serverNow()));
  }

  /** @returns {Record<string, true | Record<string, number> | undefined>} */
  get #powers() {
    return { ...this.state?.powers };
  }

  /** @param {boolean} away */
  setAway(away) {
    this.away = away;
    this.connection.close();
    this.status = "connecting";
    if (!away) this.connection = this.#connect();
  }

  #connect() {
    return new Connection(this.#address, this.token, {
      frame: (frame, first) => this.#receive(frame, first),
      status: (status) => {
        this.status = status;
        this.#listener.changed(this, "status");
      },
    });
  }

  /**
   * @param {ServerFrame} frame
   * @param {boolean} first
   */
  #receive(frame, first) {
    if (frame.type === "state") {
      const admitted = this.state?.you === null && frame.you !== null;
      this.state = frame;
      this.status = "open";
      noteServerTime(frame.now);
      this.#listener.changed(this, first || admitted ? "joined" : "state");
    } else if (frame.type === "draft" && frame.move === this.state?.move) {
      this.state = { ...this.state, draft: frame.table, draft_at: frame.at };
      this.#listener.changed(this, "draft");
    } else if (frame.type === "chat") {
      this.#listener.heard(frame.lines);
    } else if (frame.type === "farewell") {
      this.farewell = frame.reason;
    }
  }
}
