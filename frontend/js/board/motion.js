// Cards fly from where they were. Only the picture moves: the card itself is in its new place at
// once, so nobody waits for an animation.

import { cardFace } from "./card.js";
import { element, setPixels } from "./dom.js";

/** @typedef {{left: number, top: number, width: number}} Box */

const EASING = "cubic-bezier(.2, .8, .25, 1)";
const FLIGHT_MS = 420;
const DEAL_MS = 700;

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element} card */
const faceIn = (card) => /** @type {HTMLElement} */ (card.firstElementChild);

/** Where a card's picture is now. @param {Element} card */
export const pictureBox = (card) => faceIn(card).getBoundingClientRect();

/** @param {Box} from @param {Box} to */
const offset = (from, to) =>
  `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${from.width / to.width})`;

/** A small card in the middle of an element. @param {Element | null | undefined} source */
function boxWithin(source) {
  const box = source?.getBoundingClientRect();
  if (!box?.width) return undefined;
  return { left: box.left + box.width / 2 - 12, top: box.top + box.height / 2 - 17, width: 24 };
}

/**
 * Notes where the cards are, and returns the function that animates them after a change.
 * @param {Map<string, HTMLElement>} cards read again by that function
 * @param {(card: string, zone: "hand" | "table") => Element | null | undefined} origin
 * @param {HTMLElement} stage holds the pictures of cards that leave
 */
export function watchCards(cards, origin, stage) {
  if (reducedMotion()) return () => {};
  /** @param {HTMLElement} card */
  const zoneOf = (card) => (card.closest("[data-meld]") ? "table" : "hand");
  const before = new Map(
    [...cards].map(([name, card]) => [
      name,
      { box: card.getBoundingClientRect(), picture: pictureBox(card), zone: zoneOf(card) },
    ]),
  );
  /** @param {Map<string, Box>} [released] where cards left the pointer */
  return (released) => {
    const now = [...cards].map(([name, card]) => ({
      name,
      card,
      box: card.getBoundingClientRect(),
      width: faceIn(card).offsetWidth,
      source: before.has(name) ? undefined : boxWithin(origin(name, zoneOf(card))),
    }));
    const gone = [...before].filter(([name, { zone }]) => !cards.has(name) && zone === "table");
    // A few cards were taken back by their player; a whole table was cleared away.
    if (gone.length < 8 && now.length) {
      for (const [name, { picture }] of gone) {
        leave(name, picture, boxWithin(origin(name, "table")), stage);
      }
    }
    const pause = Math.min(70, DEAL_MS / Math.max(1, now.length - before.size + gone.length));
    let arrivals = 0;
    for (const { name, card, box, width, source } of now) {
      const old = before.get(name);
      const held = released?.get(name);
      const to = { left: box.left, top: box.top, width };
      if (!old) arrive(card, source, to, pause * arrivals++);
      else if (held) fly(card, held, to, 150);
      else if (Math.hypot(old.box.left - box.left, old.box.top - box.top) > 1) {
        fly(card, old.picture, to, 300);
      }
    }
  };
}

/** @param {HTMLElement} card @param {Box} from @param {Box} to @param {number} duration */
function fly(card, from, to, duration) {
  faceIn(card).animate({ transform: [offset(from, to), "none"] }, { duration, easing: EASING });
  if (Math.hypot(from.left - to.left, from.top - to.top) > to.width * 2) raise(card, duration);
}

/**
 * Keeps a card above the others. In the flight's own frames, this would take it off the compositor.
 * @param {HTMLElement} card
 * @param {number} duration
 */
function raise(card, duration) {
  faceIn(card).animate({ zIndex: [3, 3] }, duration);
}

/** @param {HTMLElement} card @param {Box | undefined} from @param {Box} to @param {number} delay */
function arrive(card, from, to, delay) {
  if (!from) {
    faceIn(card).animate({ opacity: [0, 1] }, 180);
    return;
  }
  const frames = { transform: [offset(from, to), "none"], opacity: [0, 1, 1, 1] };
  faceIn(card).animate(frames, { duration: FLIGHT_MS, delay, easing: EASING, fill: "backwards" });
  raise(card, delay + FLIGHT_MS);
}

/** @param {string} name @param {Box} from @param {Box | undefined} to @param {HTMLElement} stage */
function leave(name, from, to, stage) {
  if (!to) return;
  const picture = element("div", "board-ghost", {}, element("span", "card", {}, cardFace(name)));
  setPixels(picture, { "--card-w": from.width, left: from.left, top: from.top });
  stage.append(picture);
  const frames = { transform: ["none", offset(to, from)], opacity: [1, 1, 0] };
  const flight = picture.animate(frames, { duration: 380, easing: EASING });
  flight.onfinish = flight.oncancel = () => picture.remove();
}

/** @param {Element} meld */
export function shake(meld) {
  const transform = [0, -5, 5, -4, 3, 0].map((x) => `translateX(${x}px)`);
  if (!reducedMotion()) meld.animate({ transform }, 380);
}
