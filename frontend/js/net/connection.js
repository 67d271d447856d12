// One room's socket, kept alive: it reconnects, notices silence, and resends what has no answer.

import { Refusal } from "./api.js";
import { randomId } from "./ids.js";

/** @import { ChatFrame, ClientFrame, DraftFrame, Hello, OkFrame, ServerFrame, StateFrame } from "./frames" */
/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id"> : never} WithoutId
 */
/** @typedef {WithoutId<Exclude<ClientFrame, Hello>>} Command */
/** @typedef {"connecting" | "open" | "lost" | "crowded" | "no_room" | "no_seat"} Status */
/**
 * @typedef {object} Listener
 * @property {(frame: StateFrame | DraftFrame | ChatFrame, first: boolean) => void} frame
 *   `first` marks the first state of each socket
 * @property {(status: Status) => void} status
 */

// Well inside the minute after which proxies drop a silent socket.
const PING_MS = 20_000;
const SILENCE_MS = 10_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
/** @type {Record<number, Status>} */
const CLOSE_CODES = { 4401: "no_seat", 4404: "no_room", 4429: "crowded" };

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #ready = false;
  #ended = false;
  #failures = 0;
  /** @type {Map<string, {text: string, resend: boolean, resolve: (ok: OkFrame) => void, reject: (why: Refusal) => void}>} */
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
    const text = JSON.stringify({ ...command, id });
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { text, resend, resolve, reject });
      if (this.#ready) this.#write(text);
    });
  }

  /** Checks the line at once, as when a phone wakes. */
  probe() {
    if (this.#ready) this.#write(JSON.stringify({ type: "ping", id: "ping" }));
    else if (!this.#socket && !this.#ended) this.#open();
  }

  close() {
    this.#ended = true;
    this.#hangUp();
  }

  #open() {
    clearTimeout(this.#next);
    const socket = new WebSocket(this.#url);
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token: this.#token }));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#lose(CLOSE_CODES[event.code] ?? "lost");
    this.#socket = socket;
    this.#expectAnswer();
  }

  /** @param {string} text */
  #write(text) {
    this.#socket?.send(text);
    this.#expectAnswer();
  }

  #expectAnswer() {
    this.#silence ??= setTimeout(() => this.#lose("lost"), SILENCE_MS);
  }

  /** @param {ServerFrame} frame */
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
      for (const { text } of this.#unanswered.values()) this.#write(text);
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
    this.#ended = status === "no_room" || status === "no_seat";
    this.#hangUp();
    if (!this.#ended) {
      // Jitter keeps a restarted server from meeting all its players in the same instant.
      const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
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
    for (const [id, { resend, reject }] of this.#unanswered) {
      if (resend && !this.#ended) continue;
      this.#unanswered.delete(id);
      reject(new Refusal("offline"));
    }
  }
}
