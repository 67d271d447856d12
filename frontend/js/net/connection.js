// One room's socket, kept alive: it reconnects, notices silence, and resends what has no answer.

import { Refusal } from "./api.js";
import { randomId } from "./ids.js";
import { States } from "./patches.js";

/** @import { ChatFrame, ClientFrame, DraftFrame, FarewellFrame, Hello, OkFrame, PatchFrame, ServerFrame, StateFrame } from "./frames" */
/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> : never} WithoutId
 */
/** @typedef {WithoutId<Exclude<ClientFrame, Hello>>} Command */
/** @typedef {"connecting" | "open" | "lost" | "crowded" | "newer" | "damaged" | "no_room" | "no_seat"} Status */
/**
 * @typedef {object} Listener
 * @property {(frame: StateFrame | DraftFrame | ChatFrame | FarewellFrame, first: boolean) => void} frame
 *   `first` marks the first state of each socket
 * @property {(status: Status) => void} status
 */
/**
 * @typedef {object} Unanswered
 * @property {Command} command
 * @property {boolean} resend
 * @property {boolean} written whether the server may have it already
 * @property {(ok: OkFrame) => void} resolve
 * @property {(why: Refusal) => void} reject
 */

// Well inside the minute after which proxies drop a silent socket.
const PING_MS = 20_000;
const SILENCE_MS = 10_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const UPGRADE_RETRY_MS = 30_000;
/** @type {Record<number, Status>} */
const CLOSE_CODES = {
  4401: "no_seat",
  4404: "no_room",
  4409: "damaged",
  4426: "newer",
  4429: "crowded",
};
/** @type {Status[]} Trying again cannot mend these. */
const FINAL = ["no_seat", "no_room", "damaged"];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #ready = false;
  #ended = false;
  #failures = 0;
  /** @type {Map<string, Unanswered>} */
  #unanswered = new Map();
  /** @type {number | undefined} The next ping or, with no socket, the next attempt. */
  #next;
  /** @type {number | undefined} */
  #silence;
  #url;
  #token;
  #listener;

  /**
   * @param {string} url
   * @param {string | null} token
   * @param {Listener} listener
   */
  constructor(url, token, listener) {
    this.#url = url;
    this.#token = token;
    this.#listener = listener;
    this.#open();
  }

  /**
   * Sends a command now or on reconnecting, under one id until it is answered.
   * With `resend` off, it is refused as `offline` instead of waiting.
   * @param {Command} command
   * @returns {Promise<OkFrame>}
   */
  send(command, { resend = true } = {}) {
    if (this.#ended || !(resend || this.#ready)) return Promise.reject(new Refusal("offline"));
    const id = randomId();
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { command, resend, written: this.#ready, resolve, reject });
      if (this.#ready) this.#write({ ...command, id });
    });
  }

  /** The commands with no answer yet, oldest first. One that never left can be withdrawn. */
  get pending() {
    return [...this.#unanswered].map(([id, { command, written }]) => ({
      command,
      withdraw: written ? null : () => this.#abandon(id),
    }));
  }

  /** Checks the line at once, as when a phone wakes. */
  probe() {
    if (this.#ready) this.#write({ type: "ping", id: "ping" });
    else if (!this.#socket && !this.#ended) this.#open();
  }

  close() {
    this.#ended = true;
    this.#hangUp();
  }

  #open() {
    clearTimeout(this.#next);
    const socket = new WebSocket(this.#url);
    const states = new States();
    const hello = { type: "hello", token: this.#token, patches: true };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = (event) => {
      const sent = JSON.parse(event.data);
      const frame = sent.type === "state" || sent.type === "patch" ? states.whole(sent) : sent;
      // A new socket begins with a whole state.
      if (frame) this.#receive(frame);
      else this.#lose("lost");
    };
    socket.onclose = (event) => this.#lose(CLOSE_CODES[event.code] ?? "lost");
    this.#socket = socket;
    this.#expectAnswer();
  }

  /** @param {ClientFrame} frame */
  #write(frame) {
    this.#socket?.send(JSON.stringify(frame));
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#silence ??= setTimeout(() => this.#lose("lost"), SILENCE_MS);
  }

  /** @param {Exclude<ServerFrame, PatchFrame>} frame */
  #receive(frame) {
    clearTimeout(this.#silence);
    this.#silence = undefined;
    if (frame.type === "ok" || frame.type === "error") {
      const waiting = this.#unanswered.get(frame.id ?? "");
      this.#unanswered.delete(frame.id ?? "");
      if (frame.type === "ok") waiting?.resolve(frame);
      else waiting?.reject(new Refusal(frame.code, frame.data));
      return;
    }
    const first = frame.type === "state" && !this.#ready;
    if (first) {
      this.#ready = true;
      this.#failures = 0;
      this.#keepPinging();
      for (const [id, waiting] of this.#unanswered) {
        waiting.written = true;
        this.#write({ ...waiting.command, id });
      }
    }
    this.#listener.frame(frame, first);
  }

  #keepPinging() {
    this.#next = setTimeout(() => {
      this.probe();
      this.#keepPinging();
    }, PING_MS);
  }

  /** @param {Status} status */
  #lose(status) {
    this.#ended = FINAL.includes(status);
    this.#hangUp();
    if (!this.#ended) {
      // Jitter keeps a restarted server from meeting all its players in the same instant.
      const limit = status === "newer" ? UPGRADE_RETRY_MS : LONGEST_RETRY_MS;
      const longest = Math.min(limit, FIRST_RETRY_MS * 2 ** this.#failures++);
      this.#next = setTimeout(() => this.#open(), (longest * (1 + Math.random())) / 2);
    }
    this.#listener.status(status);
  }

  #hangUp() {
    clearTimeout(this.#next);
    clearTimeout(this.#silence);
    this.#silence = undefined;
    this.#ready = false;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    for (const [id, { resend }] of this.#unanswered) {
      if (this.#ended || !resend) this.#abandon(id);
    }
  }

  /** @param {string} id */
  #abandon(id) {
    this.#unanswered.get(id)?.reject(new Refusal("offline"));
    this.#unanswered.delete(id);
  }
}
