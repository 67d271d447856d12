// Keeps the mover's newest draft the same here, on their other devices and on the server.

import { recall, recallInTab, remember } from "../base/storage.js";
import { Refusal } from "../net/api.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Session } from "../room/session.js" */
/** @typedef {{move: number, seat: number | null, table: Table, at?: number}} Kept `at` is by the server's clock */

const RETRY_MS = 1000;
const MOMENT = 0.001;

export class DraftRelay {
  /** Rises whenever the draft is one that was made elsewhere. */
  adopted = 0;
  #sending = false;
  #behind = false;
  /** The draft on the wire, to tell its echo from another device's work. */
  #sent = "";
  /** @type {Kept | null} */
  #draft;
  #session;
  #key;

  /** @param {Pick<Session, "room" | "state" | "send" | "now">} session */
  constructor(session) {
    this.#session = session;
    this.#key = `draft.${session.room}`;
    // A tab that was open across an upgrade has its draft in its own storage.
    this.#draft = recall(this.#key, null) ?? recallInTab(this.#key, null);
  }

  /** The newest draft that this browser has made or seen, if the turn is this player's. */
  get table() {
    return this.#kept()?.table ?? null;
  }

  /** @param {Table} table just made here */
  made(table) {
    const latest = Math.max(this.#kept()?.at ?? 0, this.#session.state.draft_at ?? 0);
    this.#keep({ table, at: Math.max(this.#session.now(), latest + MOMENT) });
    this.#send();
  }

  /**
   * Compares ours with the server's: the later one wins.
   * @param {boolean} resend whether the server may have missed ours, as after a reconnection
   */
  compare(resend) {
    const { draft, draft_at: at, you, turn } = this.#session.state;
    if (this.#draft && this.#draft.move < this.#session.state.move) this.#keep(null);
    if (you === null || turn !== you) return;
    const kept = this.#kept();
    const ahead = kept && (!draft || (kept.at ?? 0) > (at ?? 0));
    if (ahead && resend) this.#send();
    if (ahead || !draft) return;
    const text = JSON.stringify(draft);
    // A server that corrects a time sends our own draft back as if it were later.
    if (text === this.#sent || text === JSON.stringify(kept?.table)) return;
    this.#keep({ table: draft, at: at ?? 0 });
    this.adopted += 1;
  }

  #kept() {
    const { move, you, turn } = this.#session.state;
    const kept = this.#draft;
    return kept?.move === move && kept.seat === you && turn === you ? kept : null;
  }

  /** @param {{table: Table, at: number} | null} draft */
  #keep(draft) {
    const { move, you } = this.#session.state;
    this.#draft = draft && { move, seat: you, ...draft };
    remember(this.#key, this.#draft);
  }

  /** One draft is on the wire at a time, so a slow line skips to the latest. */
  async #send() {
    const kept = this.#kept();
    this.#behind = this.#sending;
    if (!kept || this.#sending) return;
    const { move, table, at } = kept;
    this.#sending = true;
    this.#sent = JSON.stringify(table);
    try {
      await this.#session.send({ type: "draft", move, table, at }, { resend: false });
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      // The clock judges the server's copy, so a passing refusal must not leave it behind.
      if (["rate_limited", "unavailable"].includes(refusal.code)) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        this.#behind = true;
      }
    } finally {
      this.#sending = false;
      this.#sent = "";
    }
    if (this.#behind) await this.#send();
  }
}
