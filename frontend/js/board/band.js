// The rubber band: a mouse sweeps cards into the selection.

import { element, setPixels } from "./dom.js";

/** @import { Actions } from "./actions.js" */
/** @import { Point } from "./drag.js" */

export class Band {
  #outline = element("div", "board-band");

  /** @param {Actions} actions @param {Point} start */
  constructor(actions, start) {
    this.actions = actions;
    this.start = start;
    this.before = actions.workspace.selected;
    actions.view.root.append(this.#outline);
  }

  /** @param {Point} point */
  move(point) {
    const { view, workspace } = this.actions;
    const [left, right] = [this.start.x, point.x].sort((a, b) => a - b);
    const [top, bottom] = [this.start.y, point.y].sort((a, b) => a - b);
    const swept = [...view.cards].flatMap(([name, card]) => {
      const box = card.getBoundingClientRect();
      // Cards that are scrolled out of sight are not swept.
      const zone = /** @type {Element} */ (card.closest("[data-zone]")).getBoundingClientRect();
      const across = box.right > left && box.left < right;
      const down = Math.min(box.bottom, zone.bottom, bottom) > Math.max(box.top, zone.top, top);
      return across && down && workspace.canHold(name) ? name : [];
    });
    const frame = view.root.getBoundingClientRect();
    const size = { width: right - left, height: bottom - top };
    setPixels(this.#outline, { left: left - frame.left, top: top - frame.top, ...size });
    const cards = [...new Set([...this.before, ...swept])];
    if (cards.join() !== workspace.selected.join()) this.actions.select(cards);
  }

  drop() {
    this.#outline.remove();
  }

  cancel() {
    this.#outline.remove();
    this.actions.select(this.before);
  }
}
