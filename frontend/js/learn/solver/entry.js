// A position being tapped in, card by card. It knows no DOM.

import { isJoker, JOKER } from "../../model/cards.js";
import { isMeld, LONGEST_RUN, oneRank, oneSuit, SHORTEST_MELD } from "../../model/melds.js";
import { copiesLeft, MOST_JOKERS } from "../exercise/position.js";

/** @import { Position, PositionRules } from "../types.js" */

export class Entry {
  /** The group that the next card joins: the hand, or a meld, which may be the blank one. */
  target;
  /** How many melds, up to the target, were parted by guess. Later cards may part them again. */
  #guessed = 0;
  /** True when the player has just pointed at the target, and so means it whatever the card. */
  #insist = false;

  /** @param {Position} position in faces */
  constructor({ table, hand, rules }) {
    this.rules = rules;
    this.hand = [...hand];
    /** The last is always blank. */
    this.melds = [...table.map((meld) => [...meld]), []];
    this.target = this.blank;
  }

  get blank() {
    return this.melds[this.melds.length - 1];
  }

  /** @returns {Position} */
  get position() {
    return { table: this.melds.slice(0, -1), hand: this.hand, rules: this.rules };
  }

  /** @param {string[]} group */
  aim(group) {
    this.target = group;
    this.#guessed = 0;
    this.#insist = true;
  }

  /** The jokers' key needs no setting: the decks get as many as are tapped. @param {string} face */
  canAdd(face) {
    return (
      copiesLeft({ ...this.position, rules: { ...this.rules, jokers: MOST_JOKERS } }, face) > 0
    );
  }

  /** @param {string} face */
  add(face) {
    if (!this.canAdd(face)) return;
    if (face === JOKER && copiesLeft(this.position, JOKER) < 1) {
      this.rules = { ...this.rules, jokers: this.rules.jokers + 2 };
    }
    const { target, rules } = this;
    const grown = [...target, face];
    const spoils = isMeld(target, rules) ? !isMeld(grown, rules) : !mayGrow(grown);
    if (target !== this.hand && !this.#guessed && spoils && !this.#insist) this.target = this.blank;
    if (this.target === this.blank) this.#guessed = 1;
    this.target.push(face);
    this.#insist = false;
    this.#settle();
    if (this.#guessed) this.#partAgain();
  }

  /** @param {string[]} group @param {string} face */
  remove(group, face) {
    group.splice(group.lastIndexOf(face), 1);
    // What is still unfinished waits for the right card.
    this.aim(group !== this.hand && isMeld(group, this.rules) ? this.blank : group);
    this.#settle();
  }

  /** Takes back the target's last card or, from the blank meld, the table's last. */
  erase() {
    const group = this.target === this.blank ? this.melds.at(-2) : this.target;
    if (!group?.length) return;
    group.pop();
    this.target = group;
    if (!group.length && this.#guessed > 0) {
      this.#guessed -= 1;
      if (this.#guessed) this.target = this.melds[this.melds.indexOf(group) - 1];
    }
    this.#settle();
  }

  /**
   * The card between a meld and the next that could as well belong to the other.
   * @param {number} index
   */
  doubtAfter(index) {
    const [left, right = []] = this.melds.slice(index);
    const cards = [...left, ...right];
    if (!right.length) return null;
    for (const cut of [left.length - 1, left.length + 1]) {
      const melds = [cards.slice(0, cut), cards.slice(cut)];
      const face = cards[Math.min(cut, left.length)];
      if (melds.every((meld) => isMeld(meld, this.rules))) return { face, melds };
    }
    return null;
  }

  /** Gives that card to the other meld. @param {number} index */
  shift(index) {
    const doubt = this.doubtAfter(index);
    if (!doubt) return;
    this.melds.splice(index, 2, ...doubt.melds);
    this.#guessed = 0;
    if (this.target !== this.hand) this.target = this.blank;
  }

  #partAgain() {
    const first = this.melds.length - 1 - this.#guessed;
    const parted = partInto(this.melds.slice(first, -1), this.rules);
    this.melds.splice(first, this.#guessed, ...parted);
    this.#guessed = parted.length;
    this.target = parted[parted.length - 1];
  }

  #settle() {
    this.melds = [...this.melds.filter((meld) => meld.length), []];
    if (this.target !== this.hand && !this.target.length) this.target = this.blank;
  }
}

/** @param {string[]} cards */
const mayGrow = (cards) => oneRank(cards) || oneSuit(cards) || cards.every(isJoker);

/**
 * These groups' cards, in the same order, parted anew: as few outside a meld as can be, then with
 * a doubtful card in the run and not the set, then as much like the groups as can be. So a wrong
 * card spoils one group, and those after it are melds again.
 * @param {string[][]} groups
 * @param {PositionRules} rules
 */
function partInto(groups, rules) {
  const cards = groups.flat();
  const oldEnds = groups.map((_, index) => groups.slice(0, index + 1).flat().length);
  /** The best parting of the cards from each place on. @type {{cost: number, melds: string[][]}[]} */
  const best = [];
  best[cards.length] = { cost: 0, melds: [] };
  for (let from = cards.length - 1; from >= 0; from--) {
    for (let to = Math.min(from + LONGEST_RUN, cards.length); to > from; to--) {
      const meld = cards.slice(from, to);
      const finished = isMeld(meld, rules);
      const isWrong = !finished && !(to === cards.length && mayGrow(meld));
      const unfinished = finished ? 0 : meld.length * (10 * cards.length + 4 * Number(isWrong)) + 2;
      const isFullSet = meld.length > SHORTEST_MELD && oneRank(meld);
      const cost =
        best[to].cost + unfinished + 3 * Number(isFullSet) + Number(!oldEnds.includes(to));
      if (!best[from] || cost < best[from].cost) {
        best[from] = { cost, melds: [meld, ...best[to].melds] };
      }
    }
  }
  return best[0].melds;
}
