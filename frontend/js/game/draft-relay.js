// Carries the mover's draft to the server, and keeps it through a reload or a lost connection.

import { recallInTab, rememberInTab } from "../base/storage.js";
import { Refusal } from "../net/api.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Session } from "../room/session.js" */

const RETRY_MS = 1000;

export class DraftRelay {
  #sending = false;
  #behind = false;
  /** @type {Set<string>} This turn's drafts, to tell their echoes from another device's work. */
  #ours = new Set();
  #session;
  #key;

  /** @param {Pick<Session, "room" | "state" | "send">} session */
  constructor(session) {
    this.#session = session;
    this.#key = `draft.${session.room}`;
  }

  /**
   * This tab's draft, if it has one for this turn.
   * @returns {Table | null}
   */
  kept() {
    const { move, you, turn } = this.#session.state;
    const kept = recallInTab(this.#key, { move: -1, seat: -1, table: [] });
    return kept.move === move && kept.seat === you && turn === you ? kept.table : null;
  }

  /** @param {Table} table */
  keep(table) {
    if (!this.kept()) this.#ours.clear();
    const { move, you } = this.#session.state;
    rememberInTab(this.#key, { move, seat: you, table });
  }

  /** @param {Table} table */
  isOurs(table) {
    return this.#ours.has(JSON.stringify(table));
  }

  /** Sends the kept draft. One is on the wire at a time, so a slow line skips to the latest. */
  async send() {
    const table = this.kept();
    this.#behind = this.#sending;
    if (!table || this.#sending) return;
    this.#sending = true;
    this.#ours.add(JSON.stringify(table));
    try {
      const { move } = this.#session.state;
      await this.#session.send({ type: "draft", move, table }, { resend: false });
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      // The clock judges the server's copy, so a passing refusal must not leave it behind.
      if (["rate_limited", "unavailable"].includes(refusal.code)) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        this.#behind = true;
      }
    } finally {
      this.#sending = false;
    }
    if (this.#behind) await this.send();
  }
}
