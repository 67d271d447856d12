// Cards, melds and moves in the player's language.

import { listOf, locale, t, wording } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { among, faceAt, isJoker, meldKey, RANKS, rankOf, SUITS, suitOf } from "../model/cards.js";
import { arrange, isMeld, lacks, meldFault, oneRank } from "../model/melds.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Step } from "../model/guide.js" */
/** @import { JokerMark } from "../model/joker-marks.js" */
/** @import { MeldRules } from "../model/scene.js" */
/** @typedef {(card: string) => string} Namer */

needs({ strings: ["board"] });

/** In the order of `SUITS`: those of cards, then those of tiles. */
const SYMBOLS = "♣♦♥♠▼◆●■";
/** A card as `shortNames` writes it. The selector keeps phones from drawing a suit as an emoji. */
export const SHORT_NAME = /((?:1[0-3]|[1-9AJQK])[♣♦♥♠▼◆●■]\uFE0E)/g;
const MOST_NAMED = 3;

export const showsTiles = () => wording() === "tiles";

/** "Q", or "12" on a tile. @type {Namer} */
export const rankLabel = (card) => (showsTiles() ? String(rankOf(card)) : RANKS[rankOf(card) - 1]);

/** @param {string} suit */
export const suitSymbol = (suit) =>
  `${SYMBOLS[SUITS.indexOf(suit) + (showsTiles() ? SUITS.length : 0)]}\uFE0E`;

/** @type {Namer} */
const rankName = (card) =>
  showsTiles() ? rankLabel(card) : t(`card.rank.${RANKS[rankOf(card) - 1]}`);

/** @type {Namer} */
const suitName = (card) => t(`card.suit.${suitOf(card)}`);

/** "ten of clubs", or "blue 10" @type {Namer} */
export function cardName(card) {
  if (isJoker(card)) return t("card.joker");
  return t("card.name", { rank: rankName(card), suit: suitName(card) });
}

/** "10♣" @type {Namer} */
const shortName = (card) =>
  isJoker(card) ? t("card.joker") : rankLabel(card) + suitSymbol(suitOf(card));

/** The face that a short name names. @param {string} name */
export function faceNamed(name) {
  const rank = name.slice(0, -2);
  const suit = SUITS[SYMBOLS.indexOf(name[rank.length]) % SUITS.length];
  return faceAt(Number(rank) || RANKS.indexOf(rank) + 1, suit);
}

/** A sentence for a screen reader, with each card's name in full. @param {string} text */
export const spoken = (text) =>
  text
    .replace(/\uFE0E (?=[\dAJQK])/g, "\uFE0E, ")
    .replace(SHORT_NAME, (name) => cardName(faceNamed(name)));

/** "3♣ or 6♣" @param {string[]} faces @param {Namer} [name] */
export const eitherOf = (faces, name = shortName) =>
  new Intl.ListFormat(locale(), { type: "disjunction" }).format(faces.map(name));

/** "joker, as five of clubs" @param {JokerMark} mark */
export const jokerName = ({ state, faces }) =>
  t(`card.joker.${state}`, { cards: eitherOf(faces, cardName) });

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
  if (isMeld(cards, { ace: "wrap" }))
    return { phrase: t(`board.fault.ace.${rules.ace ?? "both"}`), tags: ["✕"] };
  const wanted = any.length ? among(arrange([...cards, ...any], rules), any) : all;
  if (cards.length > 1 && wanted.length && wanted.length <= MOST_NAMED) {
    const named = any.length ? eitherOf(wanted, name) : listOf(wanted.map(name));
    const differences = wanted.map((face) =>
      oneRank(cards) ? suitSymbol(suitOf(face)) : rankLabel(face),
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
  const row = arrange(cards, isMeld(cards, { ace: "wrap" }) ? { ace: "wrap" } : rules).map(
    shortName,
  );
  // The reason must still fit on a phone.
  const named = row.length > 4 ? [row[0], "…", row.at(-1)] : row;
  return words ? `${named.join(" ")}: ${words.phrase}.` : "";
}

/**
 * What a meld's jokers ask for, in the form of `faultWords`, or null.
 * @param {string[]} cards
 * @param {Map<string, JokerMark>} jokers
 */
export function jokerWords(cards, jokers) {
  const marks = cards.flatMap((card) => jokers.get(card) ?? []);
  const bound = marks.find(({ state }) => state === "bound");
  if (bound) {
    const tag = `★=${bound.faces.map(shortName).join("/")}`;
    return { phrase: t("board.bound", { cards: eitherOf(bound.faces) }), tags: [tag, "★✕"] };
  }
  const free = cards.length === 1 && marks[0]?.state === "free";
  return free ? { phrase: t("board.free"), tags: [t("board.free.tag"), "?"] } : null;
}

/**
 * A meld as a screen reader says it.
 * @param {string[]} cards
 * @param {MeldRules} rules
 * @param {Map<string, JokerMark>} jokers
 */
export function meldName(cards, rules, jokers) {
  const fault = faultWords(cards, rules, cardName)?.phrase;
  const names = cards.map((card) => nameAmong(card, jokers));
  if (cards.length === 1 && jokers.get(cards[0])?.state === "free") return names[0];
  if (fault) return t("board.meld.unfinished", { cards: listOf(names), fault });
  const [first, last] = [cards[0], cards[cards.length - 1]];
  const kind = !oneRank(cards) ? "run" : cards.length > 3 ? "four" : "set";
  const inBrief =
    kind === "run"
      ? t("board.meld.from_to", {
          first: rankName(first),
          last: rankName(last),
          suit: suitName(first),
        })
      : t("board.meld.of_rank", { rank: rankName(first), suits: listOf(cards.map(suitName)) });
  return t(`board.meld.${kind}`, { cards: cards.some(isJoker) ? listOf(names) : inBrief });
}

/** @param {string} card @param {Map<string, JokerMark>} jokers */
export function nameAmong(card, jokers) {
  const mark = jokers.get(card);
  return mark ? jokerName(mark) : cardName(card);
}

/**
 * What to do by hand for one step of a hint.
 * @param {Step} step
 * @param {MeldRules} rules
 */
export function describeMove({ cards, laid, target, freed, made }, rules) {
  const names = (/** @type {string[]} */ some) => shortNames(arrange(some, rules));
  const words = { cards: names(cards), melds: listOf(made.map(names)) };
  const fromHand = laid.length === cards.length;
  if (target.to === "hand") return t("board.step.take_back", words);
  if (target.to !== "meld") return t(fromHand ? "board.step.lay" : "board.step.gather", words);
  if (freed.length) return t("board.step.swap", { ...words, meld: names(target.meld) });
  const kind = made.length > 1 ? "split_with" : fromHand ? "add" : "move";
  return t(`board.step.${kind}`, { ...words, meld: names(target.meld) });
}

/** The melds of one table that the other lacks. @param {Table} table @param {Table} other */
export function missingFrom(table, other) {
  const keys = new Set(other.map(meldKey));
  return table.filter((meld) => !keys.has(meldKey(meld)));
}
