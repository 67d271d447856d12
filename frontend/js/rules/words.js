// Any set of rules in plain words.

import { html } from "../../vendor/lit-html.js";
import { t, useWording } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { DAY, gameOf, HOUR, handFor, hasHouseRules, paceOf } from "./games.js";

/** @import { Rules } from "../net/frames" */

needs({ strings: ["rules"] });

/** @param {Rules} rules */
export function wordingOf({ scoring }) {
  return scoring === "tiles" ? "tiles" : null;
}

/**
 * Speaks of cards or of tiles as these rules do, whatever the page around speaks of.
 * @template Words
 * @param {Rules} rules
 * @param {() => Words} write
 */
export function inWordsOf(rules, write) {
  const before = useWording(wordingOf(rules));
  const words = write();
  useWording(before);
  return words;
}

/** Tile players count up: they write the winner's gain with a plus. @param {number} points @param {Rules} rules */
export function shownPoints(points, { scoring }) {
  return scoring === "tiles" ? 0 - points : points;
}

/** In the largest unit that divides it. @param {number} seconds */
export function durationInWords(seconds) {
  const units = Object.entries({ days: DAY, hours: HOUR, minutes: 60 });
  const [unit, size] = units.find(([, each]) => seconds % each === 0) ?? ["seconds", 1];
  return t(unit, { count: seconds / size });
}

/** @param {Rules} rules */
export function rulesName(rules) {
  const pace = paceOf(rules);
  const notThree = pace === "points" && rules.deals !== 3;
  return `${t(`game.${gameOf(rules)}`)} · ${t(notThree ? "pace.for_points" : `pace.${pace}`)}`;
}

/** One line: how a match is won, and what sets these rules apart. @param {Rules} rules */
export function rulesSummary(rules) {
  const parts = inWordsOf(rules, () => [
    t(`brief.${rules.victory}`, { count: rules.deals }),
    rules.opening_points > 0 && t("brief.opening", { count: rules.opening_points }),
    rules.own_meld_first && t("brief.own_meld_first"),
    rules.joker_swap && t("brief.joker_swap"),
    rules.lay_limit > 0 && t("brief.lay_limit", { count: rules.lay_limit }),
    rules.hints && t("brief.hints"),
    rules.turn_seconds > 0 && t("brief.clock", { time: durationInWords(rules.turn_seconds) }),
    t(hasHouseRules(rules) ? "brief.house" : `pace.${paceOf(rules)}.length`),
  ]);
  return parts.filter(Boolean).join(" · ");
}

/**
 * What these rules say on each topic, a sentence at a time.
 * @param {Rules} rules
 * @param {number} players
 */
export function rulesByTopic(rules, players) {
  const { decks, jokers, victory, free_reset: free } = rules;
  const series = victory === "last_standing";
  const limit = { count: rules.max_penalties };
  /** @param {(string | false)[]} sentences */
  const said = (...sentences) => sentences.filter((sentence) => sentence !== false);
  return inWordsOf(rules, () => ({
    deal: said(
      t(jokers ? "words.jokers" : "words.decks", { decks, jokers }),
      t("words.hand", { count: handFor(rules, players) }),
    ),
    melds: said(t(`words.ace.${rules.ace}`)),
    jokers: said(jokers > 0 && t(rules.joker_swap ? "words.joker_swap" : "words.joker_free")),
    opening: said(
      rules.opening_points > 0 && t("words.opening", { count: rules.opening_points }),
      rules.own_meld_first && !rules.opening_points && t("words.own_meld_first"),
    ),
    turn: said(
      rules.lay_limit > 0 && t("words.lay_limit", { count: rules.lay_limit }),
      rules.correspondence && t("words.correspondence"),
      rules.turn_seconds > 0 && t("words.clock", { time: durationInWords(rules.turn_seconds) }),
      rules.auto_draw && t("words.auto_draw"),
      rules.hints && t("words.hints"),
      rules.planning && t("words.planning"),
    ),
    errors: said(
      t(free ? "words.free_reset" : "words.error"),
      !series && !free && t("words.exclusion", limit),
    ),
    victory: said(
      t(`words.${victory}`, series ? limit : { count: rules.deals }),
      series && t(rules.deal_penalty ? "words.deal_penalty" : "words.errors_only"),
      (victory === "points" || rules.opening_points > 0) && t("words.values"),
    ),
  }));
}

/** @param {string[]} sentences */
export function bullets(sentences) {
  return html`<ul class="plain-words">${sentences.map((text) => html`<li>${text}</li>`)}</ul>`;
}

/** @param {Rules} rules */
export function rulesList(rules, players = 2) {
  const { victory, ...rest } = rulesByTopic(rules, players);
  return bullets([victory, ...Object.values(rest)].flat());
}
