// Positions as text: "4H 5H 6H, 9S 9D 9C". A face is its first copy, and `6H.2` is another.

import { faceOf } from "../../../frontend/js/model/cards.js";
import { arrange } from "../../../frontend/js/model/melds.js";

export const cards = (text) =>
  text
    .split(" ")
    .filter(Boolean)
    .map((name) => (name.includes(".") ? name : `${name}.1`));

export const table = (text) => (text ? text.split(",").map(cards) : []);

export const faces = (some) => some.map(faceOf).join(" ");

export const written = (melds, rules = {}) =>
  melds
    .map((meld) => faces(arrange(meld, rules)))
    .sort()
    .join(", ");

/** A seeded source of whole numbers below a limit. */
export function dice(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}
