// Whose hand is on the board, and the work that each player has left there.

import { recall, remember } from "../base/storage.js";
import { allowances } from "./turn.js";

/** @import { Board, Saved } from "../board/types.js" */
/** @import { Session } from "../room/session.js" */
/** @typedef {{player: number, shared: boolean}} Look */

export class Looks {
  /** On a shared device nothing private is stored: it waits here for its player. @type {Map<number, Saved>} */
  #waiting = new Map();
  /** @type {Look | null} */
  #look = null;
  #session;
  #board;

  /** @param {Session} session @param {Board} board */
  constructor(session, board) {
    this.#session = session;
    this.#board = board;
  }

  /** Clears the board of the last player's things if another is now looking, or nobody, and says so. */
  turnOver() {
    const { me, cover, shared, room } = this.#session;
    const look = me && !cover ? { player: me.id, shared } : null;
    if (JSON.stringify(look) === JSON.stringify(this.#look)) return false;
    this.keep();
    this.#look = look;
    this.#board.handOver(look && !shared ? `machiavelli.hand.${room}` : undefined);
    return true;
  }

  /** Gives the player who is looking the work that they left. */
  restore() {
    const look = this.#look;
    if (!look) return;
    const saved = look.shared ? this.#waiting.get(look.player) : recall(this.#key(look), null);
    this.#board.restore(saved ?? null);
  }

  keep() {
    const look = this.#look;
    if (look?.shared) this.#waiting.set(look.player, this.#board.save());
    else if (look) {
      const { playing } = allowances(this.#session);
      remember(this.#key(look), playing ? this.#board.save() : null);
    }
  }

  /** @param {Look} look */
  #key({ player }) {
    return `work.${this.#session.room}.${player}`;
  }
}
