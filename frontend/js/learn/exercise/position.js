// A position as the text of a link: `8H9H10H-8S9S10S/10C`, then for other rules
// `/wrap-3-4`, and after that any of `-limit8`, `-first`, `-points`, `-swap`, `-open30`, `-tiles`.

import { faceOf, JOKER } from "../../model/cards.js";
import { isMeld } from "../../model/melds.js";

/** @import { Position, PositionRules } from "../types.js" */

/** @type {PositionRules} */
export const USUAL_RULES = { ace: "both", decks: 2, jokers: 0 };

export const MOST_JOKERS = 4;

const LONGEST_TEXT = 600;
const FACE = /(?:10|[2-9AJQK])[CDHS]|X/g;
const RULES =
  /^(both|low|high|wrap)-([23])-([024])(?:-limit([1-9]|1[0-2]))?(-first)?(-points)?(-swap)?(?:-open([1-9]|[1-4]\d|50))?(-tiles)?$/;
const NOTHING = "0";

/** @param {string[]} cards */
const joined = (cards) => cards.map(faceOf).join("");

/** @param {PositionRules} rules */
function rulesText(rules) {
  const { ace, decks, jokers, lay_limit: limit, opening_points: opening } = rules;
  const house = [
    limit && `limit${limit}`,
    rules.own_meld_first && "first",
    rules.victory === "points" && "points",
    rules.joker_swap && "swap",
    opening && `open${opening}`,
    rules.scoring === "tiles" && "tiles",
  ];
  return [ace, decks, jokers, ...house.filter(Boolean)].join("-");
}

const USUAL_TEXT = rulesText(USUAL_RULES);

/** @param {Position} position */
export function writePosition({ table, hand, rules }) {
  const parts = [table.map(joined).filter(Boolean).join("-") || NOTHING, joined(hand) || NOTHING];
  if (rulesText(rules) !== USUAL_TEXT) parts.push(rulesText(rules));
  return parts.join("/");
}

/**
 * The position in faces, or null when the text is not one. Its melds may be unfinished.
 * @param {string} text
 * @returns {Position | null}
 */
export function readPosition(text) {
  const [melds, held = "", options = USUAL_TEXT, ...rest] = text.split("/");
  const chosen = RULES.exec(options.toLowerCase());
  if (text.length > LONGEST_TEXT || !chosen || rest.length) return null;
  const groups = [held, ...melds.split("-")].map((group) => group.toUpperCase());
  if (groups.some((group) => group !== NOTHING && (!group || group.replace(FACE, "")))) return null;
  const [hand, ...table] = groups.map((group) => [...(group.match(FACE) ?? [])]);
  const [, ace, decks, jokers, limit, first, points, swap, opening, tiles] = chosen;
  /** @type {PositionRules} */
  const rules = {
    ace: /** @type {PositionRules["ace"]} */ (ace),
    decks: Number(decks),
    jokers: Number(jokers),
    ...(limit && { lay_limit: Number(limit) }),
    ...(first && { own_meld_first: true }),
    ...(points && { victory: "points" }),
    ...(swap && { joker_swap: true }),
    ...(opening && { opening_points: Number(opening) }),
    ...(tiles && { scoring: "tiles" }),
  };
  return { table: table.filter((meld) => meld.length), hand, rules };
}

/** A position as the judge of a play takes it. @param {Position} position */
export const turnOf = ({ table, hand, rules }) => ({
  found: table,
  hand,
  opened: !rules.own_meld_first && !rules.opening_points,
});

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
