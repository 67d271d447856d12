// `joker_swap`: a joker on the table goes on standing for its card until that card is laid.

import { among, beyond, faceOf, isJoker, without } from "../cards.js";
import { facesByJoker, rolesIn } from "../jokers.js";
import { isMeld } from "../melds.js";

/** @import { Table } from "../cards.js" */
/** @import { Roles } from "../jokers.js" */
/** @import { HouseRule } from "../judge.js" */
/** @import { Rules } from "../melds.js" */

/** @type {HouseRule} */
export const jokerSwap = ({ table, turn }, rules) =>
  owedFaces(table, turn.found, rules).size ? "joker_bound" : null;

/**
 * The jokers whose card is neither laid nor stood for, each with the faces that would free it.
 * The table is read in the way that leaves fewest of them in finished melds, and then fewest.
 * @param {Table} table finished or not
 * @param {Table} found
 * @param {Rules} rules
 */
export function owedFaces(table, found, rules) {
  if (!rules.joker_swap) return facesByJoker([]);
  const laid = without(table.flat(), found.flat()).map((card) => ({
    joker: "",
    face: faceOf(card),
  }));
  const afters = readingsOf(table, rules);
  const settled = afters[0].map(({ joker }) => joker);
  const isSettled = (/** @type {Roles[number]} */ { joker }) => Number(settled.includes(joker));
  const debts = readingsOf(found, rules).flatMap((before) =>
    afters.map((after) => {
      const changed = beyond(before, after, roleKey).sort((a, b) => isSettled(b) - isSettled(a));
      return beyond(changed, [...beyond(after, before, roleKey), ...laid], ({ face }) => face);
    }),
  );
  const costs = debts.map((owed) => 10 * owed.filter(isSettled).length + owed.length);
  const least = debts.filter((_, n) => costs[n] === Math.min(...costs));
  return facesByJoker(least.filter((owed) => jokersOf(owed) === jokersOf(least[0])).flat());
}

/** @param {Roles[number]} role */
const roleKey = ({ joker, face }) => joker + face;

/** @param {Roles} roles */
const jokersOf = (roles) => String(roles.map(({ joker }) => joker).sort());

/** Every way to read the jokers of a table's finished melds. @param {Table} table @param {Rules} rules */
function readingsOf(table, rules) {
  /** @type {Roles[]} */
  let readings = [[]];
  for (const meld of table.filter((cards) => cards.some(isJoker) && isMeld(cards, rules))) {
    const ways = rolesIn(meld, rules);
    readings = readings.flatMap((others) => ways.map((roles) => [...others, ...roles]));
  }
  return readings;
}

/**
 * The jokers whose places these cards take when they are dropped on this meld. Only a card of the
 * hand takes one, and only from a joker that the turn found on the table.
 * @param {string[]} meld
 * @param {string[]} cards
 * @param {Table} found
 * @param {Rules} rules
 */
export function freedBy(meld, cards, found, rules) {
  if (!rules.joker_swap || !meld.some(isJoker) || among(cards, found.flat()).length) return [];
  for (const roles of rolesIn(meld, rules)) {
    const faces = roles.map(({ face }) => face);
    const taken = roles.filter(({ face }) => cards.map(faceOf).includes(face));
    const jokers = among(
      [...taken, ...roles].map(({ joker }) => joker),
      found.flat(),
    );
    const freed = [...new Set(jokers)].slice(0, cards.length);
    if (freed.length === cards.length && !beyond(cards, faces, faceOf).length) return freed;
  }
  return [];
}
