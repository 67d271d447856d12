// Notifications at an open table: the offer to turn them on, and what the worker should know.

import { locale, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { onProfile } from "../me/copy.js";
import { tableAt } from "../me/my-tables.js";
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
  #serverPushes = false;
  #asking = false;
  #reported = "";

  /**
   * @param {Watch} watch
   * @param {AbortSignal} signal aborted when the player leaves the table
   */
  constructor(watch, signal) {
    this.#watch = watch;
    this.#signal = signal;
    this.visit = watch.visit;
    this.update(false);
    onProfile(() => watch.redraw(), signal);
    if (!device.isOn()) this.#findServer();
  }

  /** @param {boolean} called whether a turn of this player's has just begun */
  update(called) {
    if (!device.isOn()) return;
    this.#report();
    const unheard = !device.isSubscribed() && !tableAt(this.visit.room)?.muted;
    if (called && document.hidden && unheard) this.#showUnpushed();
  }

  /**
   * Over days, whenever the player is left waiting. In a live game, once they have missed a turn
   * by looking elsewhere, and not again after a no.
   */
  offer() {
    const { room, state } = this.visit;
    if (!this.#serverPushes || this.#asking || device.isOn() || !tableAt(room)) return;
    if (state.you === null || this.#watch.mine) return;
    if (state.phase === "over" || state.players[state.you].excluded) return;
    const declined = device.declined();
    const obstacle = device.obstacle();
    const apt = state.rules.correspondence
      ? !declined.includes(room)
      : this.#watch.missed && !declined.length && !obstacle;
    if (!apt) return;
    const decline = () => {
      device.decline(room);
      this.#watch.redraw();
    };
    const explain = () => {
      decline();
      open(this.visit.room);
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
    this.#asking = false;
    if (this.#signal.aborted) return;
    const overDays = this.visit.state.rules.correspondence;
    if (device.isSubscribed()) toast(t(overDays ? "push.on.over_days" : "push.on"));
    else if (device.isOn() || device.obstacle()) open(this.visit.room);
    if (!device.isOn()) device.decline(this.visit.room);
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
