// Back, play and forward through a row of pictures, by button or by key.

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { icon } from "../../ui/icons.js";

export class Stepper {
  at = 0;
  playing = false;
  #timer = 0;
  #slot;
  #last;
  #paceMs;
  #draw;

  /**
   * @param {object} options
   * @param {import("../page/frame.js").Stage} options.stage
   * @param {number} options.last the pictures are numbered from 0
   * @param {(at: number) => number} options.paceMs how long a picture stays while playing
   * @param {() => void} options.draw
   * @param {AbortSignal} options.signal
   */
  constructor({ stage, last, paceMs, draw, signal }) {
    this.#slot = stage.board.slot;
    this.#last = last;
    this.#paceMs = paceMs;
    this.#draw = draw;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {number} at */
  go(at, { playing = false } = {}) {
    clearTimeout(this.#timer);
    this.at = Math.min(Math.max(at, 0), this.#last);
    this.playing = playing && this.at < this.#last;
    if (this.playing) {
      this.#timer = setTimeout(() => this.go(this.at + 1, { playing }), this.#paceMs(this.at));
    }
    this.#draw();
  }

  #toggle() {
    if (this.playing) this.go(this.at);
    else this.go(this.at < this.#last ? this.at + 1 : 0, { playing: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const owner = event.target instanceof Element && event.target.closest("input, select, dialog");
    const taken = owner && !owner.contains(this.#slot);
    if (taken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const to = { ArrowLeft: this.at - 1, ArrowRight: this.at + 1, Home: 0, End: this.#last }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    this.go(to);
  }

  buttons() {
    /**
     * A button at the end of its range stays enabled, so that the keyboard keeps its place.
     * @param {"previous" | "next" | "play" | "pause"} name
     * @param {() => void} press
     */
    const control = (name, press, spent = false) =>
      html`<button class="button learn-control" data-step=${name} aria-disabled=${spent} aria-label=${t(`learn.step.${name}`)} title=${t(`learn.step.${name}`)} @click=${press}>${icon(name === "previous" ? "back" : name)}</button>`;
    return [
      control("previous", () => this.go(this.at - 1), this.at === 0),
      control(this.playing ? "pause" : "play", () => this.#toggle()),
      control("next", () => this.go(this.at + 1), this.at === this.#last),
    ];
  }
}
