// A visit to one room: the latest state and chat, and the way to send commands.

import { t } from "../base/i18n.js";
import { dropSeat, holdSeat, tokenFor } from "../base/seats.js";
import { recallInTab, rememberInTab } from "../base/storage.js";
import { keepSeat } from "../me/seat-cookie.js";
import { addressOf, Refusal, request } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { randomId } from "../net/ids.js";
import { refusalInWords } from "../rules/refusals.js";
import { toast } from "../ui/toast.js";

/** @import { ChatFrame, ChatLine, DraftFrame, StateFrame } from "../net/frames" */
/** @import { Command, Status } from "../net/connection.js" */
/** @typedef {"joined" | "state" | "draft" | "chat" | "status"} Change `joined`: a socket's first state */
/** @typedef {{update: (change: Change) => void, destroy: () => void}} View */

const CHAT_KEPT = 100;
/** These mean the deal that was on screen, however late they arrive. */
export const OF_THE_MOMENT = [
  "start",
  "pause",
  "resume",
  "resign",
  "vote_end",
  "ready",
  "next_deal",
  "rematch",
  "mind",
  "put_out",
  "nudge",
];

export class Session {
  /** @type {StateFrame | null} */
  #state = null;
  /** @type {Status} */
  status = "connecting";
  /** @type {ChatLine[]} */
  chat = [];
  /** @type {string | null} */
  token = null;
  /** @type {"seat" | "claim" | null} What our token was, once the server has disowned it. */
  lost = null;
  /** True during a series of commands whose steps are not worth showing. */
  busy = false;
  #clockOffset = 0;
  /** @type {string | null} */
  #kept = null;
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

  get owning() {
    return this.me?.id === this.state.owner;
  }

  /** True while the line is down. */
  get troubled() {
    return this.status !== "open" && this.status !== "connecting";
  }

  get pending() {
    return this.#connection.pending;
  }

  /** @param {number} id */
  player(id) {
    return this.state.players.find((player) => player.id === id);
  }

  /** The server's time, in Unix seconds. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** @type {Connection["send"]} */
  send(command, options) {
    const { match, deal } = this.state;
    const dated = OF_THE_MOMENT.includes(command.type) ? { ...command, match, deal } : command;
    return this.#connection.send(dated, options);
  }

  /**
   * Sends a command, and tells the player if it is refused.
   * @param {Command} command
   */
  act(command) {
    const delayed = this.troubled;
    const answer = this.send(command);
    if (delayed) this.redraw();
    return answer.catch((refusal) => {
      const code = refusal instanceof Refusal && refusal.code;
      // Otherwise `stale` is a second press, or a turn whose end the table already shows.
      if (code === "stale" && delayed) toast(t("pending.late"));
      if (code !== "stale" && code !== "offline") {
        toast(refusalInWords(refusal, this.state.rules), "problem");
      }
      return null;
    });
  }

  /**
   * Sends commands one after another, up to the first refusal, and shows only where they end.
   * @param {Command[]} commands
   */
  async actAsOne(commands) {
    if (this.busy) return;
    this.busy = true;
    for (const command of commands) if (!(await this.act(command))) break;
    this.busy = false;
    this.redraw();
  }

  /** For a change that is this page's own. */
  redraw() {
    this.#onChange("status");
  }

  /**
   * Takes a seat. The key outlives a reload, so a lost answer cannot cost a second one.
   * @param {string} name
   * @throws {Refusal}
   */
  async sitDown(name) {
    const key = recallInTab(`key.${this.room}`, randomId());
    rememberInTab(`key.${this.room}`, key);
    const { token } = await request(`api/rooms/${this.room}/seats`, { name, key, next: true });
    this.adopt(token);
    rememberInTab(`key.${this.room}`, null);
  }

  /**
   * Asks to be let into a player's seat. The token opens it once somebody agrees.
   * @param {number} player
   * @throws {Refusal}
   */
  async claim(player) {
    const { token } = await request(`api/rooms/${this.room}/claims`, { player });
    this.adopt(token);
  }

  /** @param {string | null} token to connect with from now on, in place of the present one */
  adopt(token) {
    if (this.token) dropSeat(this.room, this.token);
    if (token) holdSeat(this.room, token);
    this.lost = null;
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

  /** Once for each token, so that a server's restart brings no rush of requests. */
  #keepSeat() {
    if (!this.token || !this.me || this.token === this.#kept) return;
    this.#kept = this.token;
    keepSeat(this.room, this.token, this.me.id);
  }

  /** @param {Status} status */
  #lose(status) {
    this.status = status;
    if (status === "no_seat" && this.token) {
      dropSeat(this.room, this.token);
      this.#connection = this.#connect();
      if (!this.token) this.lost = this.#state?.claim ? "claim" : "seat";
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
      const admitted = this.#state?.you === null && frame.you !== null;
      this.#state = frame;
      this.status = "open";
      this.#clockOffset = frame.now - Date.now() / 1000;
      this.#keepSeat();
      this.#onChange(first || admitted ? "joined" : "state");
    } else if (frame.type === "draft" && frame.move === this.#state?.move) {
      this.#state = { ...this.#state, draft: frame.table, draft_at: frame.at };
      this.#onChange("draft");
    } else if (frame.type === "chat") {
      const last = this.chat.at(-1)?.n ?? -1;
      this.chat = [...this.chat, ...frame.lines.filter(({ n }) => n > last)].slice(-CHAT_KEPT);
      this.#onChange("chat");
    }
  }
}
