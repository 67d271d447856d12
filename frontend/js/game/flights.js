// Cards that nobody may see, flying face down from the stock to a seat.

/** @import { StateFrame } from "../net/frames" */
/** @import { Happening } from "./news.js" */

const DEALT_SHOWN = 4;
const FLIGHT_MS = 480;
const APART_MS = 90;

/**
 * @param {HTMLElement} screen
 * @param {Happening} news
 * @param {StateFrame} state
 */
export function flyFromStock(screen, { kind, seat, count }, { players, you }) {
  const stock = screen.querySelector(".stock .back");
  if (!stock || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const others = players.filter((player) => player.seat !== you && player.cards);
  const drew = kind === "drew" || kind === "error";
  for (const player of others) {
    const drawn = drew && player.seat === seat ? (count ?? 1) : 0;
    const cards = kind === "dealt" ? DEALT_SHOWN : drawn;
    const target = screen.querySelector(`.seat[data-player="${player.id}"] .counts`);
    for (let n = 0; target && n < cards; n += 1) fly(screen, stock, target, n * APART_MS);
  }
}

/**
 * @param {HTMLElement} screen
 * @param {Element} from
 * @param {Element} to
 * @param {number} delay
 */
function fly(screen, from, to, delay) {
  const card = document.createElement("span");
  card.className = "back flying";
  screen.append(card);
  const [start, end] = [from, to].map((element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return { x: left + width / 2, y: top + height / 2 };
  });
  /** @type {(x: number, y: number, scale: number, opacity: number) => Keyframe} */
  const at = (x, y, scale, opacity) => ({
    transform: `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale})`,
    opacity,
  });
  const path = [
    at(start.x, start.y, 1, 1),
    at((start.x + end.x) / 2, Math.max(start.y, end.y) + 24, 1.7, 1),
    at(end.x, end.y, 0.8, 0.3),
  ];
  const flight = card.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
  flight.onfinish = flight.oncancel = () => card.remove();
}
