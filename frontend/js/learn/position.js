// A position as the text of a link: `8H9H10H-8S9S10S/10C`, then `/wrap-3-4` for other rules.

import { faceOf, JOKER } from "../model/cards.js";
import { isMeld } from "../model/melds.js";

/** @import { Position, PositionRules } from "./types.js" */

/** @type {PositionRules} */
export const USUAL_RULES = { ace: "both", decks: 2, jokers: 0 };

const LONGEST_TEXT = 600;
const FACE = /(?:10|[2-9AJQK])[CDHS]|X/g;
const RULES = /^(both|low|high|wrap)-([23])-([024])$/;
const NOTHING = "0";

/** @param {string[]} cards */
const joined = (cards) => cards.map(faceOf).join("");

/** @param {PositionRules} rules */
const rulesText = ({ ace, decks, jokers }) => `${ace}-${decks}-${jokers}`;

/** @param {Position} position */
export function writePosition({ table, hand, rules }) {
  const parts = [table.map(joined).filter(Boolean).join("-") || NOTHING, joined(hand) || NOTHING];
  if (rulesText(rules) !== rulesText(USUAL_RULES)) parts.push(rulesText(rules));
  return parts.join("/");
}

/**
 * The position in faces, or null when the text is not one. Its melds may be unfinished.
 * @param {string} text
 * @returns {Position | null}
 */
export function readPosition(text) {
  const [melds, held = "", options = rulesText(USUAL_RULES), ...rest] = text.split("/");
  const chosen = RULES.exec(options.toLowerCase());
  if (text.length > LONGEST_TEXT || !chosen || rest.length) return null;
  const groups = [held, ...melds.split("-")].map((group) => group.toUpperCase());
  if (groups.some((group) => group !== NOTHING && (!group || group.replace(FACE, "")))) return null;
  const [hand, ...table] = groups.map((group) => [...(group.match(FACE) ?? [])]);
  const ace = /** @type {PositionRules["ace"]} */ (chosen[1]);
  const rules = { ace, decks: Number(chosen[2]), jokers: Number(chosen[3]) };
  return { table: table.filter((meld) => meld.length), hand, rules };
}

/** How many more of a face the decks can supply. @param {Position} position @param {string} face */
export function copiesLeft({ table, hand, rules }, face) {
  const used = [...table.flat(), ...hand].filter((card) => card === face).length;
  return (face === JOKER ? rules.jokers : rules.decks) - used;
}

/** The faces of which there are more than the decks hold. @param {Position} position */
export function surplusOf(position) {
  const faces = new Set([...position.table.flat(), ...position.hand]);
  return [...faces].filter((face) => copiesLeft(position, face) < 0);
}

/** Whether a turn could begin here. @param {Position} position in faces */
export function isPossible(position) {
  const { table, hand, rules } = position;
  return (
    hand.length > 0 && !surplusOf(position).length && table.every((meld) => isMeld(meld, rules))
  );
}
