// The rooms in which this browser has a seat: games to finish, and tables to come back to.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, locale, t } from "../base/i18n.js";
import { dropSeat, heldSeats } from "../base/seats.js";
import { Refusal, request } from "../net/api.js";
import { presetOf } from "../shared/house-rules.js";
import { confirmFirst } from "../ui/dialog.js";
import { iconButton } from "../ui/icons.js";

/** @import { PlayerInfo, StateFrame } from "../net/frames" */
/** @import { HeldSeat } from "../base/seats.js" */
/**
 * @typedef {Pick<StateFrame, "phase" | "practice" | "rules" | "turn">
 *   & {players: Pick<PlayerInfo, "id" | "name" | "wins" | "bot">[]}} Summary
 * @typedef {Summary & HeldSeat & {room: string}} MyRoom
 */

const MOST_ASKED = 24;
const MOST_UNFOLDED = 3;

/** @param {MyRoom} room */
const inPlay = ({ phase }) => phase === "playing" || phase === "between_deals";

export class MyRooms {
  /** @type {MyRoom[]} */
  #rooms = [];
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  async load() {
    const recent = Object.entries(heldSeats())
      .sort(([, a], [, b]) => b.seen - a.seen)
      .slice(0, MOST_ASKED);
    const found = await Promise.all(recent.map(([room, seat]) => lookUp(room, seat)));
    this.#rooms = found.filter((room) => room !== null).filter(worthListing);
    this.#redraw();
  }

  unfinished() {
    return this.#list(t("home.unfinished"), this.#rooms.filter(inPlay));
  }

  tables() {
    return this.#list(
      t("home.tables"),
      this.#rooms.filter((room) => !inPlay(room)),
    );
  }

  /**
   * @param {string} title
   * @param {MyRoom[]} rooms
   */
  #list(title, rooms) {
    if (!rooms.length) return nothing;
    const entries = rooms.map((room) => this.#entry(room));
    const older = entries.splice(MOST_UNFOLDED);
    return html`<section class="my-rooms">
      <h2>${title}</h2>
      <ul>${entries}</ul>
      ${older.length ? html`<details><summary>${t("home.older", { count: older.length })}</summary><ul>${older}</ul></details>` : nothing}
    </section>`;
  }

  /** @param {MyRoom} room */
  #entry(room) {
    const scored = room.players.some(({ wins }) => wins > 0);
    const names = listOf(
      room.players.map(({ name, wins }) => (scored ? `${name}\u00a0(${wins})` : name)),
    );
    const mine = room.turn !== null && room.players[room.turn]?.id === room.player;
    const day = new Date(room.seen).toLocaleDateString(locale(), { day: "numeric", month: "long" });
    const forget = () =>
      confirmFirst(t("home.forget"), t("home.forget.text"), t("home.forget.yes"), () => {
        dropSeat(room.room, room.token);
        this.#rooms = this.#rooms.filter((other) => other !== room);
        this.#redraw();
      });
    return html`<li>
      <a href="r/${room.room}">
        <strong>${names}</strong>
        <small>
          ${room.phase === "playing" && mine ? html`<b>${t("turn.yours")}</b> · ` : nothing}
          ${t(room.practice ? "practice" : `preset.${presetOf(room.rules)}`)} · ${day}
        </small>
      </a>
      ${iconButton("close", t("home.forget"), forget)}
    </li>`;
  }
}

/**
 * A finished game against bots alone is no table to come back to.
 * @param {MyRoom} room
 */
function worthListing(room) {
  return room.phase !== "over" || room.players.filter(({ bot }) => !bot).length > 1;
}

/**
 * @param {string} room
 * @param {HeldSeat} seat
 * @returns {Promise<MyRoom | null>}
 */
async function lookUp(room, seat) {
  try {
    return { ...(await request(`api/rooms/${room}`)), ...seat, room };
  } catch (refusal) {
    if (refusal instanceof Refusal && refusal.code === "no_room") dropSeat(room, seat.token);
    return null;
  }
}
