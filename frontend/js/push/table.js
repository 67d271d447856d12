// One table's notifications: its subscription, its mute, and the offer to turn them on.

import { locale, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { serverInfo } from "../net/api.js";
import { toast } from "../ui/toast.js";
import * as device from "./device.js";
import { open } from "./dialog.js";

/** @import { Visit } from "./attention.js" */
/** @typedef {{visit: Visit, mine: boolean, looking: boolean, missed: boolean, redraw: () => void}} Watch */

needs({ strings: ["push"] });

export class TablePush {
  #watch;
  #signal;
  /** Whether the server will push to this browser. */
  #subscribed = false;
  #serverPushes = false;
  #asking = false;
  #reported = "";
  /** @type {number | null} */
  #seat = null;

  /**
   * @param {Watch} watch
   * @param {AbortSignal} signal aborted when the player leaves the table
   */
  constructor(watch, signal) {
    this.#watch = watch;
    this.#signal = signal;
    this.visit = watch.visit;
    this.update(true, false);
    if (!device.isOn()) this.#findServer();
  }

  get muted() {
    return device.marked("muted").includes(this.visit.room);
  }

  /** @param {boolean} muted */
  async mute(muted) {
    device.setMark("muted", this.visit.room, muted);
    await this.subscribe();
  }

  /**
   * @param {boolean} joined whether there is a new socket
   * @param {boolean} called whether a turn of this player's has just begun
   */
  update(joined, called) {
    const { you } = this.visit.state;
    if (joined || (this.#seat === null && you !== null)) this.subscribe();
    this.#seat = you;
    if (!device.isOn()) return;
    this.#report();
    if (called && document.hidden && !this.#subscribed && !this.muted) this.#showUnpushed();
  }

  /** Brings the server into line with this browser's choices. */
  async subscribe() {
    this.#subscribed = false;
    const { subscription } = device.isOn() ? await device.link() : {};
    if (this.#signal.aborted) return;
    this.#watch.redraw();
    if (!subscription || this.visit.state.you === null) return;
    const { muted } = this;
    // A new socket does all this again, so nothing needs to wait for one.
    const sent = this.visit.send(
      muted
        ? { type: "unsubscribe", endpoint: subscription.endpoint }
        : { type: "subscribe", subscription, language: locale() },
      { resend: false },
    );
    this.#subscribed = (await sent.then(Boolean, () => false)) && !muted;
    await device.renewIfChanged(subscription);
  }

  /**
   * Over days, whenever the player is left waiting. In a live game, once they have missed a turn
   * by looking elsewhere, and not again after a no.
   */
  offer() {
    const { room, state } = this.visit;
    if (!this.#serverPushes || this.#asking || device.isOn()) return;
    if (state.you === null || state.you === state.turn) return;
    if (state.phase === "over" || state.players[state.you].excluded) return;
    const declined = device.marked("declined");
    const obstacle = device.obstacle();
    const apt = state.rules.correspondence
      ? !declined.includes(room)
      : this.#watch.missed && !declined.length && !obstacle;
    if (!apt) return;
    const decline = () => {
      device.setMark("declined", room, true);
      this.#watch.redraw();
    };
    const explain = () => {
      decline();
      open(this);
    };
    const accept = obstacle
      ? { label: t("push.offer.how"), run: explain, primary: true }
      : { label: t("push.offer.yes"), run: () => this.#accept(), primary: true };
    return {
      text: t("push.offer"),
      actions: [accept, { label: t("push.offer.no"), run: decline }],
    };
  }

  async #accept() {
    this.#asking = true;
    const turning = device.turnOn();
    this.#watch.redraw();
    await turning;
    await this.subscribe();
    this.#asking = false;
    if (this.#signal.aborted) return;
    const overDays = this.visit.state.rules.correspondence;
    if (this.#subscribed) toast(t(overDays ? "push.on.over_days" : "push.on"));
    else if (device.isOn() || device.obstacle()) open(this);
    if (!device.isOn()) device.setMark("declined", this.visit.room, true);
    this.#watch.redraw();
  }

  async #findServer() {
    this.#serverPushes = Boolean((await serverInfo()).push_key);
    if (!this.#signal.aborted) this.#watch.redraw();
  }

  #report() {
    const { room, state } = this.visit;
    const { mine, looking } = this.#watch;
    const table = { room, my_turn: mine, deadline: state.deadline, seen: looking };
    const news = JSON.stringify([table, state.move, state.phase]);
    if (news !== this.#reported) device.tellWorker({ tables: [{ ...table, at: state.now }] });
    this.#reported = news;
  }

  /** With no push, a page that the browser has left running can still say it. */
  #showUnpushed() {
    const { room, state } = this.visit;
    const words = { title: t("turn.yours"), body: state.title ?? "", language: locale() };
    const turn = { at: state.now, my_turn: true, deadline: state.deadline };
    device.tellWorker({ message: { room, ...words, ...turn } });
  }
}
