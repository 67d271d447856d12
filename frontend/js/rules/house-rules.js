// The options of a table: the presets, and any set of them in plain words.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";

/** @import { PlayerInfo, Rules } from "../net/frames" */
/** @typedef {NonNullable<PlayerInfo["bot"]>} BotLevel */

needs({ strings: ["rules"] });

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** @type {Rules} */
const CLASSIC = {
  victory: "last_standing",
  deals: 3,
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
  lay_limit: 0,
  own_meld_first: false,
  auto_draw: false,
  correspondence: false,
};

/** @type {Rules} */
const ONE_DEAL = { ...CLASSIC, victory: "first_out", free_reset: true, lay_limit: 8 };

/** @type {Record<"quick" | "points" | "classic" | "days", Rules>} */
export const PRESETS = {
  quick: { ...ONE_DEAL, hints: true },
  points: { ...ONE_DEAL, victory: "points" },
  classic: CLASSIC,
  days: { ...ONE_DEAL, correspondence: true, auto_draw: true, turn_seconds: 3 * DAY },
};

/** Weakest first. @type {BotLevel[]} */
export const BOT_LEVELS = ["easy", "medium", "hard", "prince"];

/**
 * @param {Rules} rules
 * @returns {string} a key of `PRESETS`, or `house`
 */
export function presetOf(rules) {
  const idle = [
    rules.victory !== "points" && "deals",
    rules.victory !== "last_standing" && "deal_penalty",
    rules.free_reset && "planning",
  ];
  const options = /** @type {(keyof Rules)[]} */ (Object.keys(CLASSIC));
  const found = Object.entries(PRESETS).find(([, preset]) =>
    options.every((option) => idle.includes(option) || preset[option] === rules[option]),
  );
  return found?.[0] ?? "house";
}

/** In the largest unit that divides it. @param {number} seconds */
export function durationInWords(seconds) {
  const units = Object.entries({ days: DAY, hours: HOUR, minutes: 60 });
  const [unit, size] = units.find(([, each]) => seconds % each === 0) ?? ["seconds", 1];
  return t(unit, { count: seconds / size });
}

/** One line: how a match is won, and what sets these rules apart. @param {Rules} rules */
export function rulesSummary(rules) {
  const preset = presetOf(rules);
  return [
    t(`brief.${rules.victory}`, { count: rules.deals }),
    rules.lay_limit > 0 && t("brief.lay_limit", { count: rules.lay_limit }),
    rules.own_meld_first && t("brief.own_meld_first"),
    rules.jokers > 0 && t("brief.jokers"),
    rules.hints && t("brief.hints"),
    rules.turn_seconds > 0 && t("brief.clock", { time: durationInWords(rules.turn_seconds) }),
    preset !== "house" && t(`preset.${preset}.length`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Rules} rules */
export function rulesList(rules) {
  const series = rules.victory === "last_standing";
  const limit = { count: rules.max_penalties };
  const sentences = [
    t(`words.${rules.victory}`, series ? limit : { count: rules.deals }),
    rules.victory === "points" && t("words.values"),
    series && t(rules.deal_penalty ? "words.deal_penalty" : "words.errors_only"),
    rules.lay_limit > 0 && t("words.lay_limit", { count: rules.lay_limit }),
    rules.own_meld_first && t("words.own_meld_first"),
    t(rules.free_reset ? "words.free_reset" : "words.error"),
    !series && !rules.free_reset && t("words.exclusion", limit),
    rules.correspondence && t("words.correspondence"),
    rules.turn_seconds > 0 && t("words.clock", { time: durationInWords(rules.turn_seconds) }),
    rules.auto_draw && t("words.auto_draw"),
    t(rules.jokers ? "words.jokers" : "words.decks", { decks: rules.decks, jokers: rules.jokers }),
    rules.hand_size !== null && t("words.hand", { count: rules.hand_size }),
    t(`words.ace.${rules.ace}`),
    rules.hints && t("words.hints"),
    rules.planning && t("words.planning"),
  ].filter(Boolean);
  return html`<ul class="plain-words">${sentences.map((text) => html`<li>${text}</li>`)}</ul>`;
}
