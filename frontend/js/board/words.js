// Cards, melds and moves in the player's language.

import { listOf, locale, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { among, isJoker, meldKey, RANKS, rankOf, suitOf, without } from "../model/cards.js";
import { arrange, lacks, meldFault, oneRank } from "../model/melds.js";

/** @import { MeldRules } from "../model/scene.js" */
/** @import { Table } from "../model/cards.js" */

needs({ strings: ["board"] });
/** @import { Step } from "../model/guide.js" */
/** @typedef {(card: string) => string} Namer */

/** The selector keeps phones from drawing these as emoji. @type {Record<string, string>} */
const SYMBOLS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };
const MOST_NAMED = 3;

/** "ten of clubs" @type {Namer} */
export function cardName(card) {
  if (isJoker(card)) return t("card.joker");
  const rank = t(`card.rank.${RANKS[rankOf(card) - 1]}`);
  return t("card.name", { rank, suit: t(`card.suit.${suitOf(card)}`) });
}

/** "10♣" @type {Namer} */
const shortName = (card) =>
  isJoker(card) ? t("card.joker") : RANKS[rankOf(card) - 1] + SYMBOLS[suitOf(card)];

/** "8♥ 9♥ 10♥" @param {string[]} cards */
export const shortNames = (cards) => cards.map(shortName).join(" ");

/** "eight of hearts and nine of hearts" @param {string[]} cards */
export const spokenNames = (cards) => listOf(cards.map(cardName));

/**
 * What is wrong with a meld, as a phrase and as ever shorter tags. Null for a valid one.
 * @param {string[]} cards
 * @param {MeldRules} rules
 * @param {Namer} [name]
 */
export function faultWords(cards, rules, name = shortName) {
  const fault = meldFault(cards, rules);
  if (!fault) return null;
  const { any, all } = lacks(cards, rules);
  const wanted = any.length ? among(arrange([...cards, ...any], rules), any) : all;
  if (cards.length > 1 && wanted.length && wanted.length <= MOST_NAMED) {
    const type = any.length ? "disjunction" : "conjunction";
    const named = new Intl.ListFormat(locale(), { type }).format(wanted.map(name));
    const differences = wanted.map((face) =>
      oneRank(cards) ? SYMBOLS[suitOf(face)] : RANKS[rankOf(face) - 1],
    );
    const tags = [wanted.map(shortName), differences].map(
      (names) => `+${names.join(any.length ? "/" : ",")}`,
    );
    return { phrase: t("board.needs", { cards: named }), tags };
  }
  if (fault === "too_short" && (cards.length === 1 || any.length)) {
    const count = 3 - cards.length;
    return { phrase: t("board.needs_more", { count }), tags: [`+${count}`] };
  }
  // Two cards that no third can mend have a worse fault than being few.
  const deeper = fault === "too_short" ? meldFault([...cards, "X"], rules) : fault;
  return { phrase: t(`board.fault.${deeper ?? fault}`), tags: ["✕"] };
}

/** "8♥ 9♥: needs 7♥ or 10♥." Empty for a valid meld. @param {string[]} cards @param {MeldRules} [rules] */
export function describeFault(cards, rules = {}) {
  const words = faultWords(cards, rules);
  const row = arrange(cards, rules).map(shortName);
  // The reason must still fit on a phone.
  const named = row.length > 4 ? [row[0], "…", row.at(-1)] : row;
  return words ? `${named.join(" ")}: ${words.phrase}.` : "";
}

/** A meld as a screen reader says it. @param {string[]} cards @param {MeldRules} rules */
export function meldName(cards, rules) {
  const fault = faultWords(cards, rules, cardName)?.phrase;
  const set = cards.length > 3 ? "four" : "set";
  const kind = fault ? "unfinished" : oneRank(cards) ? set : "run";
  return t(`board.meld.${kind}`, { cards: spokenNames(cards), fault: fault ?? "" });
}

/**
 * One sentence for the change from one table to the next.
 * @param {Table} before
 * @param {Table} after
 * @param {MeldRules} [rules]
 */
export function describeStep(before, after, rules = {}) {
  const names = (/** @type {string[]} */ cards) => shortNames(arrange(cards, rules));
  const made = missingFrom(after, before);
  const broken = missingFrom(before, after);
  const laid = without(made.flat(), before.flat());
  const returned = without(before.flat(), after.flat());
  const melds = listOf(made.map(names));
  if (returned.length) return t("board.step.take_back", { cards: names(returned) });
  if (!made.length) return "";
  if (!broken.length) return t("board.step.lay", { cards: melds });
  if (broken.length === 1 && made.length > 1 && laid.length) {
    const splits = made.every((meld) => !oneRank(meld)) && laid.length < 3;
    if (splits)
      return t("board.step.split_with", { meld: names(broken[0]), cards: names(laid), melds });
  }
  if (broken.length === 1 && !laid.length) {
    return t("board.step.split", { meld: names(broken[0]), melds });
  }
  // The melds that received cards, as against what is left of those that gave them.
  const grown = made.filter((meld) => broken.every((old) => without(meld, old).length));
  if (grown.length !== 1) {
    return t("board.step.regroup", { melds: grown.length ? listOf(grown.map(names)) : melds });
  }
  const [meld] = grown;
  const [base] = broken
    .filter((old) => among(old, meld).length === old.length)
    .sort((a, b) => b.length - a.length);
  const added = without(meld, base ?? []);
  const taken = without(added, laid);
  if (!base && !laid.length) return t("board.step.gather", { cards: names(meld) });
  if (!base) return t("board.step.make", { cards: names(taken), meld: names(meld) });
  return t(taken.length ? "board.step.move" : "board.step.add", {
    cards: names(added),
    meld: names(base),
  });
}

/**
 * What to do by hand for one step of a hint.
 * @param {Step} step
 * @param {MeldRules} rules
 */
export function describeMove({ cards, laid, target, made }, rules) {
  const names = (/** @type {string[]} */ some) => shortNames(arrange(some, rules));
  const words = { cards: names(cards), melds: listOf(made.map(names)) };
  const fromHand = laid.length === cards.length;
  if (target.to === "hand") return t("board.step.take_back", words);
  if (target.to !== "meld") return t(fromHand ? "board.step.lay" : "board.step.gather", words);
  const kind = made.length > 1 ? "split_with" : fromHand ? "add" : "move";
  return t(`board.step.${kind}`, { ...words, meld: names(target.meld) });
}

/** The melds of one table that the other lacks. @param {Table} table @param {Table} other */
export function missingFrom(table, other) {
  const keys = new Set(other.map(meldKey));
  return table.filter((meld) => !keys.has(meldKey(meld)));
}
