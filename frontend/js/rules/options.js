// Every option of a table, for those who open "House rules".

import { html, nothing } from "../../vendor/lit-html.js";
import { hasString, t } from "../base/i18n.js";
import { segments, stepper, toggle } from "./controls.js";
import { amended, DAY, HOUR, USUAL_HAND } from "./games.js";
import { durationInWords } from "./words.js";

/** @import { Rules } from "../net/frames" */

const LIVE_CLOCKS = [10, 20, 30, 45, 60, 90, 120, 180, 300, 600, 0];
const SLOW_CLOCKS = [HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 5 * DAY, 7 * DAY, 0];
const OPENINGS = [0, 10, 15, 20, 25, 30, 35, 40, 45, 50];

/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
const HANDS = range(3, 20).map((size) => (size === USUAL_HAND ? null : size));

/** No limit comes after the highest. @param {number} limit */
const leniency = (limit) => limit || Infinity;

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => void} onChange
 * @param {boolean} overDays whether to offer it
 */
export function allOptions(rules, onChange, overDays) {
  /** @template {keyof Rules} Name @param {Name} name */
  const option = (name) => ({
    name,
    value: rules[name],
    choose: (/** @type {Rules[Name]} */ value) => onChange(amended(rules, { [name]: value })),
    note: hasString(`option.${name}.note`) ? t(`option.${name}.note`) : "",
  });
  /** @template {"victory" | "ace" | "scoring"} Name @param {Name} name @param {Rules[Name][]} values */
  const named = (name, values) =>
    segments(option(name), values, (value) => t(`option.${name}.${value}`));
  /** @param {"lay_limit" | "turn_seconds"} name @param {number[]} values @param {(value: number) => string} word */
  const limit = (name, values, word) =>
    stepper(option(name), values, (n) => (n ? word(n) : t("option.no_limit")), leniency);
  const series = rules.victory === "last_standing";

  return html`<h3 class="eyebrow">${t("options.cards")}</h3>
    ${named("scoring", ["cards", "tiles"])}
    ${stepper(
      option("hand_size"),
      HANDS,
      (size) => String(size ?? t("option.usual_hand")),
      (size) => size ?? USUAL_HAND,
    )}
    ${segments(option("decks"), [2, 3], String)}
    ${segments(option("jokers"), [0, 2, 4], String)}
    ${rules.jokers ? toggle(option("joker_swap")) : nothing}
    ${named("ace", ["both", "low", "high", "wrap"])}
    <h3 class="eyebrow">${t("options.turn")}</h3>
    ${stepper(option("opening_points"), OPENINGS, (points) => String(points || t("option.no_opening")))}
    ${rules.opening_points ? nothing : toggle(option("own_meld_first"))}
    ${limit("lay_limit", [...range(1, 12), 0], String)}
    ${toggle(option("free_reset"))}
    ${rules.free_reset ? nothing : toggle(option("planning"))} ${toggle(option("hints"))}
    <h3 class="eyebrow">${t("options.match")}</h3>
    ${named("victory", ["first_out", "points", "last_standing"])}
    ${rules.victory === "points" ? stepper(option("deals"), range(1, 10), String) : nothing}
    ${series || !rules.free_reset ? stepper(option("max_penalties"), range(1, 10), String) : nothing}
    ${series && !rules.free_reset ? toggle(option("deal_penalty")) : nothing}
    <h3 class="eyebrow">${t("options.time")}</h3>
    ${overDays ? toggle(option("correspondence")) : nothing}
    ${limit("turn_seconds", rules.correspondence ? SLOW_CLOCKS : LIVE_CLOCKS, durationInWords)}
    ${toggle(option("auto_draw"))}`;
}
