// Cards on their way: the pictures under the pointer, and the place that they would land.

import { cardFace } from "./card.js";
import { cardsIn, closest, element, setPixels } from "./dom.js";
import { pictureBox } from "./motion.js";

/** @import { Actions } from "./actions.js" */
/** @typedef {{x: number, y: number}} Point */

const SCROLL_EDGE = 36;
// Every card from the hand crosses the felt's edge, so only one that lingers there scrolls it.
const SCROLL_AFTER_MS = 350;
const SCROLL_PER_MS = 0.45;

export class Drag {
  #ghost = element("div", "board-ghost card-fan");
  /** @type {Element | null} */
  #aim = null;
  #aimClass = "";
  #frame = 0;
  #lastFrame = 0;
  #atEdgeSince = 0;

  /**
   * @param {Actions} actions
   * @param {string[]} cards
   * @param {string} grabbed the card that stays under the pointer
   * @param {Point} start
   */
  constructor(actions, cards, grabbed, start) {
    const { view } = actions;
    this.actions = actions;
    this.cards = cards;
    this.start = this.point = start;
    const box = pictureBox(/** @type {Element} */ (view.cards.get(grabbed)));
    const pictures = cards.map((card) => element("span", "card", {}, cardFace(card)));
    this.#ghost.append(...pictures);
    setPixels(this.#ghost, { "--card-w": Math.max(box.width, 42) });
    view.root.append(this.#ghost);
    // Measured, because an ancestor may be the frame for fixed positions.
    const lying = pictures[cards.indexOf(grabbed)].getBoundingClientRect();
    setPixels(this.#ghost, { left: box.left - lying.left, top: box.top - lying.top });
    view.dragged = cards;
    view.paint();
    this.#frame = requestAnimationFrame(this.#tick);
  }

  /** @param {Point} point */
  move(point) {
    this.point = point;
    this.#showAim();
    this.#ghost.style.transform = `translate(${point.x - this.start.x}px, ${point.y - this.start.y}px)`;
  }

  /** The meld, zone or parking button under the pointer. */
  #under() {
    const hit = document.elementFromPoint(this.point.x, this.point.y);
    const place = closest(hit, '[data-meld], [data-zone], [data-action="park"]');
    return this.actions.view.root.contains(place) ? place : null;
  }

  #showAim() {
    const place = this.#under();
    const { hand } = this.actions.view;
    const near = place === hand.element ? hand.nearest(this.point) : undefined;
    const aim = near?.card ?? (place?.matches("[data-meld], button") ? place : null);
    this.#setAim(aim, near ? `aim-${near.past ? "after" : "before"}` : "aimed");
  }

  /** @param {Element | null} aim @param {string} aimClass */
  #setAim(aim, aimClass) {
    if (aim === this.#aim && aimClass === this.#aimClass) return;
    this.#aim?.classList.remove(this.#aimClass);
    aim?.classList.add(aimClass);
    [this.#aim, this.#aimClass] = [aim, aimClass];
  }

  /** @param {number} now */
  #tick = (now) => {
    const felt = this.actions.view.felt.element;
    let way = 0;
    if (felt.classList.contains("scrolls")) {
      const { top, bottom } = felt.getBoundingClientRect();
      const { y } = this.point;
      if (y < top + SCROLL_EDGE / 2) way = -1;
      else if (Math.abs(y - bottom - SCROLL_EDGE / 6) < SCROLL_EDGE * 0.7) way = 1;
    }
    if (!way || !this.#atEdgeSince) this.#atEdgeSince = way ? now : 0;
    else if (now - this.#atEdgeSince > SCROLL_AFTER_MS) {
      felt.scrollTop += way * SCROLL_PER_MS * Math.min(50, now - this.#lastFrame);
      this.#showAim();
    }
    this.#lastFrame = now;
    this.#frame = requestAnimationFrame(this.#tick);
  };

  /** Lets go where the pointer is. */
  drop() {
    const { actions, cards, point } = this;
    const { hand, felt } = actions.view;
    const place = this.#under();
    const near = place === hand.element ? hand.nearest(point) : undefined;
    const released = this.#end();
    if (place === hand.element) {
      const next = near?.past ? near.card.nextElementSibling : near?.card;
      const slot = { next: next?.getAttribute("data-card") ?? undefined };
      actions.put(cards, { to: "hand" }, { slot, released });
    } else if (place === felt.element) {
      actions.put(cards, { to: "felt" }, { point, released });
    } else if (place?.matches("[data-meld]")) {
      const meld = cardsIn(place);
      const itself = cards.length === meld.length && meld.every((card) => cards.includes(card));
      // A whole meld that is only shifted a little is still over its old place.
      if (itself) actions.put(cards, { to: "felt" }, { point, released });
      else if (cards.every((card) => meld.includes(card))) actions.view.render({ released });
      else actions.put(cards, { to: "meld", meld }, { point, released });
    } else if (place?.matches("button")) {
      actions.put(cards, { to: "park" }, { released });
    } else {
      actions.view.render({ released });
    }
  }

  /** Sends the cards back. */
  cancel() {
    this.actions.view.render({ released: this.#end() });
  }

  #end() {
    const boxes = [...this.#ghost.children].map(pictureBox);
    cancelAnimationFrame(this.#frame);
    this.#setAim(null, "");
    this.#ghost.remove();
    this.actions.view.dragged = [];
    return new Map(this.cards.map((card, index) => [card, boxes[index]]));
  }
}
