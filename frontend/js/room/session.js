// A visit to one room, with every seat that this device holds there: its state, chat and commands.

import { t } from "../base/i18n.js";
import { serverNow } from "../base/time.js";
import { Refusal } from "../net/api.js";
import { refusalInWords } from "../rules/refusals.js";
import { whenLoaded } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { Device } from "./device.js";

/** @import { ChatLine, StateFrame } from "../net/frames" */
/** @import { Command, Connection } from "../net/connection.js" */
/** @import { Seat, SeatChange } from "./seat.js" */
/** @import { Cover } from "./sharing/cover.js" */
/** @typedef {SeatChange | "chat"} Change */
/** @typedef {{update: (change: Change) => void, destroy: () => void}} View */

const CHAT_KEPT = 100;
const LONGEST_WAIT_MS = 3_600_000;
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
  /** @type {ChatLine[]} */
  chat = [];
  /** True during a series of commands whose steps are not worth showing. */
  busy = false;
  /** @type {Cover | undefined} Fetched once the device is shared. */
  sharing;
  /** @type {StateFrame | null} */
  #state = null;
  /** @type {number | undefined} */
  #timer;
  #onChange;

  /**
   * @param {string} room
   * @param {boolean} bigScreen which watches, whatever seats this browser holds
   * @param {(change: Change) => void} onChange
   */
  constructor(room, bigScreen, onChange) {
    this.room = room;
    this.bigScreen = bigScreen;
    this.#onChange = onChange;
    this.device = new Device(room, bigScreen, {
      regrouped: () => this.#regrouped(),
      changed: (seat, change) => this.#changed(seat, change),
      heard: (lines) => this.#heard(lines),
    });
    this.device.connect();
  }

  get seats() {
    return this.device.seats;
  }

  /** The seat whose state is shown: on a shared device, that of whoever has uncovered their hand. */
  get front() {
    const here = this.seats.filter(({ away }) => !away);
    return this.sharing?.lifted ?? here.find(({ player }) => player) ?? here[0] ?? this.seats[0];
  }

  get shared() {
    return this.seats.length > 1;
  }

  /** What stands in the hand's place while a shared device shows nobody's. */
  get cover() {
    if (!this.shared || this.sharing?.lifted || this.state.phase !== "playing") return null;
    return this.sharing?.view() ?? [];
  }

  get loaded() {
    return this.#state !== null;
  }

  /** It has a hand only where that hand may be seen. */
  get state() {
    if (!this.#state) throw new Error("The room has sent no state yet");
    return this.#state;
  }

  get status() {
    return this.front.status;
  }

  get token() {
    return this.front.token;
  }

  /** The player in front, unless this device watches. */
  get me() {
    const { you, players } = this.state;
    return you === null ? undefined : players[you];
  }

  /** The players of this device, in the order of its seats. */
  get people() {
    return this.seats.flatMap(({ player }) => this.player(player?.id) ?? []);
  }

  get hosting() {
    return this.holds(this.state.players[this.state.host]?.id);
  }

  /** True while the line is down. */
  get troubled() {
    return this.status !== "open" && this.status !== "connecting";
  }

  get pending() {
    return this.seats.flatMap(({ connection }) => connection.pending);
  }

  /** @param {number} [id] */
  player(id) {
    return this.state.players.find((player) => player.id === id);
  }

  /** @param {number} [id] a player's */
  seatOf(id) {
    return this.seats.find(({ player }) => player && player.id === id);
  }

  /** @param {number} [id] a player's */
  holds(id) {
    return this.seatOf(id) !== undefined;
  }

  /** The seats here to which the server offers an action, the one in front first. @param {string} action @param {number} [target] */
  empowered(action, target) {
    const seats = [...new Set([this.front, ...this.seats])];
    return seats.filter((seat) => !seat.away && seat.may(action, target));
  }

  /** @param {string} action @param {number} [target] a player or a claim */
  may(action, target) {
    return this.empowered(action, target).length > 0;
  }

  /** The server's time, in Unix seconds. */
  now() {
    return serverNow();
  }

  /**
   * @param {Command} command
   * @param {{resend?: boolean, from?: Seat}} [options]
   */
  send(command, { from = this.front, ...options } = {}) {
    const { match, deal } = this.state;
    const dated = OF_THE_MOMENT.includes(command.type) ? { ...command, match, deal } : command;
    return from.connection.send(dated, options);
  }

  /** @param {Parameters<Connection["send"]>} sending */
  async sendAll(...[command, options]) {
    const here = this.seats.filter(({ away }) => !away);
    return (await Promise.all(here.map((from) => this.send(command, { ...options, from }))))[0];
  }

  /**
   * Sends a command from a seat that may, and tells the player if it is refused.
   * @param {Command} command
   */
  act(command, from = this.#senderOf(command)) {
    const delayed = this.troubled;
    const answer = this.send(command, { from });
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

  /** Shows the state of the seat that is now in front. @param {Change} change */
  show(change = "state") {
    this.sharing?.follow();
    const before = this.#state;
    const { state } = this.front;
    const open = state && (!this.shared || this.sharing?.lifted);
    this.#state = open ? state : withoutHand(state ?? before);
    clearTimeout(this.#timer);
    const wait = Math.min(...this.seats.map((seat) => seat.nextPowerAt)) - serverNow();
    this.#timer = setTimeout(() => this.show("status"), Math.min(wait * 1000, LONGEST_WAIT_MS));
    this.#onChange(change === "status" && this.#state !== before ? "state" : change);
  }

  close() {
    clearTimeout(this.#timer);
    this.sharing?.stop();
    this.device.close();
  }

  /** @param {Command} command */
  #senderOf(command) {
    if ("move" in command) return this.front;
    const { player, claim } = { player: undefined, claim: undefined, ...command };
    // In a series of commands, the host's own state may still be on its way.
    const host = this.seatOf(this.state.players[this.state.host]?.id);
    return this.empowered(command.type, player ?? claim)[0] ?? host ?? this.front;
  }

  #regrouped() {
    if (this.shared && !this.sharing) {
      whenLoaded(import("./sharing/cover.js"), ({ Cover }) => {
        if (!this.device.closed) this.sharing ??= new Cover(this);
        this.show();
      });
    }
    if (this.loaded) this.show();
  }

  /** @param {Seat} seat @param {SeatChange} change */
  #changed(seat, change) {
    if (seat === this.front) this.show(change);
    else if (change !== "draft") this.show("status");
  }

  /** @param {ChatLine[]} lines */
  #heard(lines) {
    const last = this.chat.at(-1)?.n ?? -1;
    const fresh = lines.filter(({ n }) => n > last);
    if (!fresh.length) return;
    this.chat = [...this.chat, ...fresh].slice(-CHAT_KEPT);
    this.#onChange("chat");
  }
}

/** @type {WeakMap<StateFrame, StateFrame>} */
const handless = new WeakMap();

/** The same object each time, as views tell a new state by its identity. @param {StateFrame | null} state */
function withoutHand(state) {
  if (!state?.hand.length) return state;
  const covered = handless.get(state) ?? { ...state, hand: [], drawn: [] };
  handless.set(state, covered);
  return covered;
}
