// The seats that this device holds at a table, with a socket for each.

import { t } from "../base/i18n.js";
import { dropSeat, guestsAt, tokenFor } from "../base/seats.js";
import { keepSeat, recoverSeats } from "../me/seats.js";
import { toast } from "../ui/toast.js";
import { Seat } from "./seat.js";

/** @import { Listener } from "./seat.js" */

export class Device {
  /** @type {Seat[]} Mine first, then my guests'. A watcher has one too. */
  seats = [];
  /** @type {string | null} Why it has no seat any more. */
  lost = null;
  closed = false;
  /** @type {Set<string>} */
  #kept = new Set();
  /** @type {Set<string>} The profile may still offer a token that has ended. */
  #ended = new Set();
  #room;
  #watchesOnly;
  #listener;

  /**
   * @param {string} room
   * @param {boolean} watchesOnly
   * @param {Listener & {regrouped: () => void}} listener `regrouped`: seats have come or gone
   */
  constructor(room, watchesOnly, listener) {
    this.#room = room;
    this.#watchesOnly = watchesOnly;
    this.#listener = listener;
  }

  /** Has a socket for each token that is held now, and for no other. */
  connect() {
    const held = [tokenFor(this.#room), ...guestsAt(this.#room).map(({ token }) => token)];
    const tokens = new Set(held.filter((token) => token && !this.#ended.has(token)));
    const before = this.seats;
    this.seats = (this.#watchesOnly || !tokens.size ? [null] : [...tokens]).map(
      (token) => before.find((seat) => seat.token === token) ?? this.#open(token),
    );
    for (const seat of before) if (!this.seats.includes(seat)) seat.connection.close();
    if (this.seats.every(({ away }) => away)) this.seats[0].setAway(false);
    this.#listener.regrouped();
  }

  /** Stops using a token. @param {string} token */
  letGo(token) {
    this.#end(token);
    this.connect();
  }

  probe() {
    for (const { connection } of this.seats) connection.probe();
  }

  close() {
    this.closed = true;
    for (const { connection } of this.seats) connection.close();
  }

  /** @param {string | null} token */
  #open(token) {
    return new Seat(this.#room, token, {
      heard: this.#listener.heard,
      changed: (seat, change) => {
        if (seat.status === "no_seat") return this.#lose(seat);
        if (change === "joined") this.#joined(seat);
        this.#listener.changed(seat, change);
      },
    });
  }

  /** @param {Seat} seat */
  #joined({ token, player }) {
    for (const other of this.seats) if (other.status === "lost") other.connection.probe();
    if (!token || !player) return;
    const twin = this.seats.filter((other) => other.player?.id === player.id)[1]?.token;
    if (twin) this.letGo(twin);
    // Once for each token, so that a server's restart brings no rush of requests.
    if (token === twin || this.#kept.has(token)) return;
    this.#kept.add(token);
    const guest = token !== tokenFor(this.#room);
    keepSeat(this.#room, token, player.id, { guest, name: player.name });
  }

  /** @param {Seat} seat whose token has ended */
  async #lose(seat) {
    const { token, state, farewell, player } = seat;
    seat.status = "connecting";
    if (token) this.#end(token);
    if (this.seats.length > 1 && player) toast(t("sharing.lost", { name: player.name }));
    // Unless the seat itself has gone, the profile may have a newer token for it.
    if (!farewell || farewell === "signed_out") await recoverSeats(this.#room);
    if (this.closed) return;
    this.connect();
    if (!this.seats[0].token) this.lost = state?.claim ? "claim" : farewell || "seat";
  }

  /** @param {string} token */
  #end(token) {
    this.#ended.add(token);
    dropSeat(this.#room, token);
  }
}
