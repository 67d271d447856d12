// A position being tapped in, card by card. It knows no DOM.

import { isMeld } from "../model/melds.js";
import { copiesLeft } from "./position.js";

/** @import { Position } from "./types.js" */

export class Entry {
  /** The group that the next card joins: the hand, or a meld, which may be the blank one. */
  target;
  /** @type {{group: string[], face: string}[]} */
  #added = [];
  /** True when the player has just pointed at the target, and so means it whatever the card. */
  #insist = false;

  /** @param {Position} position in faces */
  constructor({ table, hand, rules }) {
    this.rules = rules;
    this.hand = [...hand];
    /** The last is always blank. */
    this.melds = [...table.map((meld) => [...meld]), []];
    this.target = this.#blank;
  }

  get #blank() {
    return this.melds[this.melds.length - 1];
  }

  /** @returns {Position} */
  get position() {
    return { table: this.melds.slice(0, -1), hand: this.hand, rules: this.rules };
  }

  /** @param {string[]} group */
  aim(group) {
    this.target = group;
    this.#insist = true;
  }

  /** A card that would spoil a finished meld begins the next one. @param {string} face */
  add(face) {
    if (copiesLeft(this.position, face) < 1) return;
    const { target, rules } = this;
    const spoils = isMeld(target, rules) && !isMeld([...target, face], rules);
    if (target !== this.hand && spoils && !this.#insist) this.target = this.#blank;
    this.target.push(face);
    this.#added.push({ group: this.target, face });
    this.#insist = false;
    this.#keepOneBlank();
  }

  /** @param {string[]} group @param {string} face */
  remove(group, face) {
    group.splice(group.lastIndexOf(face), 1);
    this.aim(group);
    this.#keepOneBlank();
  }

  /** Takes back the card added last or, with none, the target's last. */
  erase() {
    for (let last = this.#added.pop(); last; last = this.#added.pop()) {
      if (last.group.includes(last.face)) return this.remove(last.group, last.face);
    }
    const face = this.target.at(-1);
    if (face) this.remove(this.target, face);
  }

  #keepOneBlank() {
    this.melds = [...this.melds.filter((meld) => meld.length), []];
    if (this.target !== this.hand && !this.target.length) this.target = this.#blank;
  }
}
