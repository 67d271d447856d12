// Cards on their way: the pictures under the pointer, and the place that they would land.

import { cardFace } from "./card.js";
import { cardsIn, element, setPixels } from "./dom.js";
import { pictureBox } from "./motion.js";
import { showsTiles } from "./words.js";

/** @import { Actions } from "./actions.js" */
/** @typedef {{x: number, y: number}} Point */

const SCROLL_EDGE = 20;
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
    const pictures = cards.map((card) =>
      element("span", "card", {}, cardFace(card, view.jokers.get(card)?.faces)),
    );
    this.#ghost.append(...pictures);
    this.#ghost.classList.toggle("abreast", showsTiles());
    setPixels(this.#ghost, { "--card-w": Math.max(box.width, 42) });
    view.root.append(this.#ghost);
    // Measured, because an ancestor may be the frame for fixed positions.
    const lying = pictures[cards.indexOf(grabbed)].getBoundingClientRect();
    setPixels(this.#ghost, { left: box.left - lying.left, top: box.top - lying.top });
    view.dragged = cards;
    view.paint();
  }

  /** Shows cards that have not moved yet as picked up, clear of the finger. */
  raise() {
    this.#ghost.classList.add("raised");
  }

  /** @param {Point} point */
  move(point) {
    this.point = point;
    this.#showAim();
    this.#frame ||= this.#scrollWay() && requestAnimationFrame(this.#scroll);
    this.#ghost.style.transform = `translate(${point.x - this.start.x}px, ${point.y - this.start.y}px)`;
  }

  /** The meld, zone or parking button under the pointer. Asking the browser costs too much. */
  #under() {
    const { felt, hand, toolbar } = this.actions.view;
    const { x, y } = this.point;
    const place = [felt.element, hand.element, toolbar.buttons.park].find((each) => {
      const { left, right, top, bottom } = each.getBoundingClientRect();
      return left <= x && x < right && top <= y && y < bottom;
    });
    return place === felt.element ? (felt.meldAt(this.point) ?? place) : place;
  }

  #showAim() {
    const place = this.#under();
    const { felt, hand, toolbar, workspace } = this.actions.view;
    const near = place === hand.element ? hand.nearest(this.point) : undefined;
    felt.aimAt(workspace.canLay ? place : undefined);
    if (near) this.#setAim(near.card, near.past ? "aim-after" : "aim-before");
    else this.#setAim(place === toolbar.buttons.park ? place : null, "aimed");
  }

  /** @param {Element | null} aim @param {string} aimClass */
  #setAim(aim, aimClass) {
    if (aim === this.#aim && aimClass === this.#aimClass) return;
    this.#aim?.classList.remove(this.#aimClass);
    aim?.classList.add(aimClass);
    [this.#aim, this.#aimClass] = [aim, aimClass];
  }

  /** -1 at the top edge of a table that scrolls, 1 at its bottom edge, else 0. */
  #scrollWay() {
    const felt = this.actions.view.felt.element;
    if (!felt.classList.contains("scrolls")) return 0;
    const { top, bottom, right } = felt.getBoundingClientRect();
    const { x, y } = this.point;
    if (x > right) return 0;
    return y < top + SCROLL_EDGE ? -1 : Number(Math.abs(y - bottom) < SCROLL_EDGE);
  }

  /** @param {number} now */
  #scroll = (now) => {
    const way = this.#scrollWay();
    this.#atEdgeSince = way && (this.#atEdgeSince || now);
    if (way && now - this.#atEdgeSince > SCROLL_AFTER_MS) {
      const distance = SCROLL_PER_MS * Math.min(100, now - this.#lastFrame);
      this.actions.view.felt.element.scrollTop += way * distance;
      this.#showAim();
    }
    this.#lastFrame = now;
    this.#frame = way && requestAnimationFrame(this.#scroll);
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
    } else if (place) {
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
    this.actions.view.felt.aimAt(undefined);
    this.#ghost.remove();
    this.actions.view.dragged = [];
    return new Map(this.cards.map((card, index) => [card, boxes[index]]));
  }
}
