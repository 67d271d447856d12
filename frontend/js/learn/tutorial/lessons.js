// The tutorial's positions. Their words are `learn.lesson.{name}` in the locales.

import { faceOf, numberCopies } from "../../model/cards.js";

/** @import { PositionRules } from "../types.js" */
/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {"play" | "draw" | "give_up"} action the button that ends it
 * @property {string[][]} table
 * @property {string[]} hand
 * @property {string[][]} target for a play, one right table; for an error, the muddle it begins in
 * @property {string[]} stock what the action draws
 * @property {Partial<PositionRules>} [rules] the house rule that it teaches
 */

/** @param {string} text */
const facesIn = (text) => text.split(" ").filter(Boolean);

/** @param {string} text */
const meldsIn = (text) => (text ? text.split(",").map(facesIn) : []);

/**
 * @param {string} name
 * @param {Lesson["action"]} action
 * @param {{table?: string, hand: string, target?: string, stock?: string}} faces
 * @param {Lesson["rules"]} [rules]
 * @returns {Lesson}
 */
function lesson(name, action, { table = "", hand, target = "", stock = "" }, rules) {
  const drawn = facesIn(stock);
  const cards = numberCopies(meldsIn(table), [...facesIn(hand), ...drawn]);
  const unplaced = [...cards.table.flat(), ...cards.hand];
  /** @param {string} face */
  const take = (face) =>
    unplaced.splice(
      unplaced.findIndex((card) => faceOf(card) === face),
      1,
    )[0];
  const held = cards.hand.length - drawn.length;
  return {
    name,
    action,
    rules,
    table: cards.table,
    hand: cards.hand.slice(0, held),
    target: meldsIn(target).map((meld) => meld.map(take)),
    stock: cards.hand.slice(held),
  };
}

export const LESSONS = [
  lesson("set", "play", { hand: "7S 7H 7D KC", target: "7S 7H 7D" }),
  lesson("run", "play", {
    table: "7S 7H 7D",
    hand: "4C 5C 6C JD",
    target: "7S 7H 7D, 4C 5C 6C",
  }),
  lesson("add", "play", {
    table: "7S 7H 7D, 4C 5C 6C",
    hand: "QH 3C",
    target: "7S 7H 7D, 3C 4C 5C 6C",
  }),
  lesson("steal", "play", {
    table: "7S 7H 7D 7C, QS QH QD",
    hand: "2S 8D 9D",
    target: "7S 7H 7C, QS QH QD, 7D 8D 9D",
  }),
  lesson("split", "play", {
    table: "4H 5H 6H 7H 8H",
    hand: "KS 6H",
    target: "4H 5H 6H, 6H 7H 8H",
  }),
  lesson("rebuild", "play", {
    table: "8H 9H 10H, 8S 9S 10S, 8D 9D 10D",
    hand: "10C",
    target: "8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C",
  }),
  lesson("draw", "draw", { table: "5S 6S 7S, QH QD QC", hand: "2D 7H", stock: "9C" }),
  lesson("error", "give_up", {
    table: "5S 6S 7S, QH QD QC",
    hand: "2D 7H 9C",
    target: "5S 6S, QH QD QC, 7S 7H",
    stock: "KS 3H JD",
  }),
  lesson(
    "swap",
    "play",
    { table: "4C X 6C", hand: "5C 9H 9S 2D", target: "4C 5C 6C, 9H 9S X" },
    { jokers: 2, joker_swap: true },
  ),
  lesson(
    "opening",
    "play",
    { table: "5H 6H 7H", hand: "7S 7D 7C 2C 3C 4C 8H", target: "5H 6H 7H, 7S 7D 7C, 2C 3C 4C" },
    { opening_points: 30 },
  ),
];
