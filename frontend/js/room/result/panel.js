// The end of a deal or of a match, as the game view mounts it. Its picture is fetched on first need.

import { nothing } from "../../../vendor/lit-html.js";
import { whenLoaded } from "../../ui/dialog.js";

/** @import { Session } from "../session.js" */
/** @import { Outcome } from "./outcome.js" */

export class ResultPanel {
  #moment = "";
  /** @type {Outcome | undefined} */
  #outcome;
  #session;
  #redraw;

  /**
   * @param {Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.#session = session;
    this.#redraw = redraw;
  }

  /** Follows the room from one ending to the next. */
  update() {
    const { phase, match, deal } = this.#session.state;
    const moment = phase === "playing" ? "" : `${match}/${deal}/${phase}`;
    if (moment === this.#moment) return this.#outcome?.complete();
    this.destroy();
    this.#moment = moment;
    if (!moment) return;
    whenLoaded(import("./outcome.js"), ({ Outcome }) => {
      if (moment !== this.#moment || this.#outcome) return;
      this.#outcome = new Outcome(this.#session, this.#redraw);
      this.#redraw();
    });
  }

  destroy() {
    this.#outcome?.destroy();
    this.#outcome = undefined;
    this.#moment = "";
  }

  view() {
    return this.#outcome?.view() ?? nothing;
  }

  /** What stands in the place of the turn's buttons while the panel is put away. */
  foldedView() {
    return this.#outcome?.foldedView() ?? nothing;
  }
}
