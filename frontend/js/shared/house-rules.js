// The options of a table: the two presets, and any set of them in plain words.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";

/** @import { Rules } from "../net/frames" */

needs({ strings: ["rules"] });

/** @type {Rules} */
const CLASSIC = {
  victory: "last_standing",
  max_penalties: 5,
  deal_penalty: true,
  free_reset: false,
  turn_seconds: 0,
  hand_size: null,
  decks: 2,
  jokers: 0,
  ace: "both",
  hints: false,
  planning: false,
  deals: 3,
  lay_limit: 0,
  own_meld_first: false,
  auto_draw: false,
  correspondence: false,
};

/** @type {{classic: Rules, quick: Rules}} */
export const PRESETS = {
  classic: CLASSIC,
  quick: { ...CLASSIC, victory: "first_out", free_reset: true, hints: true },
};

export const BOT_LEVELS = /** @type {const} */ (["easy", "medium", "hard", "prince"]);

/**
 * @param {Rules} rules
 * @returns {string} `classic`, `quick` or `house`
 */
export function presetOf(rules) {
  const options = /** @type {(keyof Rules)[]} */ (Object.keys(CLASSIC));
  const found = Object.entries(PRESETS).find(([, preset]) =>
    options.every((option) => preset[option] === rules[option]),
  );
  return found?.[0] ?? "house";
}

/** @param {number} seconds */
export function durationInWords(seconds) {
  return seconds % 60 ? t("seconds", { count: seconds }) : t("minutes", { count: seconds / 60 });
}

/** @param {Rules} rules */
export function rulesList(rules) {
  const series = rules.victory === "last_standing";
  const limit = { count: rules.max_penalties };
  const sentences = [
    series ? t("words.last_standing", limit) : t("words.first_out"),
    series && t(rules.deal_penalty ? "words.deal_penalty" : "words.errors_only"),
    t(rules.free_reset ? "words.free_reset" : "words.error"),
    !series && !rules.free_reset && t("words.exclusion", limit),
    rules.turn_seconds > 0 && t("words.clock", { time: durationInWords(rules.turn_seconds) }),
    t(rules.jokers ? "words.jokers" : "words.decks", { decks: rules.decks, jokers: rules.jokers }),
    rules.hand_size !== null && t("words.hand", { count: rules.hand_size }),
    t(`words.ace.${rules.ace}`),
    rules.hints && t("words.hints"),
    rules.planning && t("words.planning"),
  ].filter(Boolean);
  return html`<ul class="plain-words">${sentences.map((text) => html`<li>${text}</li>`)}</ul>`;
}
