// A visit to one room: the latest state and chat, and the way to send commands.

import { needs } from "../base/needs.js";
import { dropSeat, holdSeat, tokenFor } from "../base/seats.js";
import { recallInTab, rememberInTab } from "../base/storage.js";
import { addressOf, Refusal, request } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { randomId } from "../net/ids.js";
import { refusalInWords } from "../shared/refusals.js";
import { toast } from "../ui/toast.js";

/** @import { ChatFrame, ChatLine, DraftFrame, StateFrame } from "../net/frames" */
/** @import { Command, Status } from "../net/connection.js" */

needs({ styles: ["room"], strings: ["room"] });
/** @typedef {"joined" | "state" | "draft" | "chat" | "status"} Change `joined`: a socket's first state */
/** @typedef {{update: (change: Change) => void, destroy: () => void}} View */

const CHAT_KEPT = 100;

export class Session {
  /** @type {StateFrame | null} */
  #state = null;
  /** @type {Status} */
  status = "connecting";
  /** @type {ChatLine[]} */
  chat = [];
  /** @type {string | null} */
  token = null;
  /** True once the server has said that our token has no seat. */
  unseated = false;
  #clockOffset = 0;
  #connection;
  #onChange;

  /**
   * @param {string} room
   * @param {boolean} bigScreen which watches, whatever seat this browser holds
   * @param {(change: Change) => void} onChange
   */
  constructor(room, bigScreen, onChange) {
    this.room = room;
    this.bigScreen = bigScreen;
    this.#onChange = onChange;
    this.#connection = this.#connect();
  }

  get loaded() {
    return this.#state !== null;
  }

  get state() {
    if (!this.#state) throw new Error("The room has sent no state yet");
    return this.#state;
  }

  /** This tab's player, unless it watches. */
  get me() {
    const { you, players } = this.state;
    return you === null ? undefined : players[you];
  }

  get hosting() {
    return this.state.you === this.state.host;
  }

  /** The server's time, in Unix seconds. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** @type {Connection["send"]} */
  send(command, options) {
    return this.#connection.send(command, options);
  }

  /**
   * Sends a command, and tells the player if it is refused.
   * @param {Command} command
   */
  act(command) {
    return this.send(command).catch((refusal) => {
      // `stale` means that the turn is over, and the table already shows that.
      const moot = refusal instanceof Refusal && ["stale", "offline"].includes(refusal.code);
      if (!moot) toast(refusalInWords(refusal, this.state.rules), "problem");
      return null;
    });
  }

  /**
   * Takes a seat. The key outlives a reload, so a lost answer cannot cost a second one.
   * @param {string} name
   * @throws {Refusal}
   */
  async sitDown(name) {
    const key = recallInTab(`key.${this.room}`, randomId());
    rememberInTab(`key.${this.room}`, key);
    const { token } = await request(`api/rooms/${this.room}/seats`, { name, key });
    holdSeat(this.room, token);
    rememberInTab(`key.${this.room}`, null);
    this.unseated = false;
    this.#connection.close();
    this.#connection = this.#connect();
  }

  probe() {
    this.#connection.probe();
  }

  close() {
    this.#connection.close();
  }

  /** @returns {Connection} */
  #connect() {
    this.token = this.bigScreen ? null : tokenFor(this.room);
    return new Connection(addressOf(`ws/${this.room}`).replace(/^http/, "ws"), this.token, {
      frame: (frame, first) => this.#receive(frame, first),
      status: (status) => this.#lose(status),
    });
  }

  /** @param {Status} status */
  #lose(status) {
    this.status = status;
    if (status === "no_seat" && this.token) {
      dropSeat(this.room, this.token);
      this.#connection = this.#connect();
      this.unseated = this.token === null;
      this.status = "connecting";
    }
    this.#onChange("status");
  }

  /**
   * @param {StateFrame | DraftFrame | ChatFrame} frame
   * @param {boolean} first
   */
  #receive(frame, first) {
    if (frame.type === "state") {
      this.#state = frame;
      this.status = "open";
      this.#clockOffset = frame.now - Date.now() / 1000;
      if (first && this.token) holdSeat(this.room, this.token, this.me?.id);
      this.#onChange(first ? "joined" : "state");
    } else if (frame.type === "draft" && frame.move === this.#state?.move) {
      this.#state = { ...this.#state, draft: frame.table };
      this.#onChange("draft");
    } else if (frame.type === "chat") {
      const last = this.chat.at(-1)?.n ?? -1;
      this.chat = [...this.chat, ...frame.lines.filter(({ n }) => n > last)].slice(-CHAT_KEPT);
      this.#onChange("chat");
    }
  }
}
