// Choosing the rules: a preset, or every option under "House rules".

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { DAY, durationInWords, HOUR, PRESETS, presetOf } from "./house-rules.js";

/** @import { Rules } from "../net/frames" */
/** @typedef {{[K in keyof Rules]: Rules[K] extends boolean ? K : never}[keyof Rules]} Switch */

needs({ styles: ["rules"], strings: ["options"] });

const LIVE_CLOCKS = [0, 10, 20, 30, 45, 60, 90, 120, 180, 300, 600];
const SLOW_CLOCKS = [0, HOUR, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 5 * DAY, 7 * DAY];

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/**
 * The rules after a change, with whatever must follow it for the server to accept them.
 * @param {Rules} rules
 * @param {Partial<Rules>} change
 * @returns {Rules}
 */
export function amended(rules, change) {
  const next = { ...rules, ...change };
  // With free reset there are no errors, so without this penalty nobody could ever lose.
  next.deal_penalty ||= next.free_reset;
  if (next.correspondence !== rules.correspondence) {
    next.turn_seconds = next.correspondence ? PRESETS.days.turn_seconds : 0;
  }
  return next;
}

/**
 * One of several cards, of which one is chosen. Group them in a `<fieldset class="choices">`.
 * @param {{group: string, value: string, chosen: boolean, title: string, tag: string, note: string}} card
 * @param {() => void} choose
 */
export function choiceCard({ group, value, chosen, title, tag, note }, choose) {
  return html`<label>
    <input type="radio" name=${group} value=${value} .checked=${chosen} @change=${choose} />
    <span><strong>${title}</strong>${tag ? html`<b>${tag}</b>` : nothing}<small>${note}</small></span>
  </label>`;
}

/**
 * @param {string} name a key of `PRESETS`
 * @param {Rules} rules those in use
 * @param {(rules: Rules) => void} onChange
 */
export function presetCard(name, rules, onChange) {
  const card = {
    group: "preset",
    value: name,
    chosen: presetOf(rules) === name,
    title: t(`preset.${name}`),
    tag: t(`preset.${name}.length`),
    note: t(`preset.${name}.note`),
  };
  return choiceCard(card, () => onChange(PRESETS[/** @type {keyof typeof PRESETS} */ (name)]));
}

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => void} onChange
 */
export function rulesForm(rules, onChange, { unfolded = false } = {}) {
  const house = presetOf(rules) === "house";
  return html`<div>
    <fieldset class="choices">
      <legend class="visually-hidden">${t("rules.title")}</legend>
      ${Object.keys(PRESETS).map((name) => presetCard(name, rules, onChange))}
    </fieldset>
    <details class="house-rules" ?open=${unfolded}>
      <summary>${t(house ? "preset.house.chosen" : "preset.house")}</summary>
      ${options(rules, (change) => onChange(amended(rules, change)))}
    </details>
  </div>`;
}

/**
 * @param {Rules} rules
 * @param {(change: Partial<Rules>) => void} set
 */
function options(rules, set) {
  /**
   * @template {keyof Rules} K
   * @param {K} option
   * @param {Rules[K][]} values
   * @param {(value: Rules[K]) => string} [word]
   */
  const choice = (option, values, word = String, note = "") => {
    const offered = values.includes(rules[option]) ? values : [...values, rules[option]];
    /** @param {{target: HTMLSelectElement}} event */
    const choose = ({ target }) => set({ [option]: offered[target.selectedIndex] });
    return html`<label class="option">
      <span>${t(`option.${option}`)}<small>${note}</small></span>
      <select name=${option} @change=${choose}>
        ${offered.map((value) => html`<option .selected=${value === rules[option]}>${word(value)}</option>`)}
      </select>
    </label>`;
  };

  /** @param {Switch} option */
  const toggle = (option) =>
    html`<label class="option">
      <span>${t(`option.${option}`)}<small>${t(`option.${option}.note`)}</small></span>
      <input type="checkbox" name=${option} .checked=${rules[option]} @change=${() => set({ [option]: !rules[option] })} />
    </label>`;

  const series = rules.victory === "last_standing";
  const clocks = rules.correspondence ? SLOW_CLOCKS : LIVE_CLOCKS;
  return html`<h3 class="eyebrow">${t("options.match")}</h3>
    ${choice("victory", ["first_out", "points", "last_standing"], (value) => t(`option.victory.${value}`))}
    ${rules.victory === "points" ? choice("deals", range(1, 10)) : nothing}
    ${series || !rules.free_reset ? choice("max_penalties", range(1, 10)) : nothing}
    ${series && !rules.free_reset ? toggle("deal_penalty") : nothing}
    <h3 class="eyebrow">${t("options.turn")}</h3>
    ${choice("lay_limit", range(0, 12), (value) => String(value || t("option.no_limit")), t("option.lay_limit.note"))}
    ${toggle("own_meld_first")} ${toggle("free_reset")}
    ${rules.free_reset ? nothing : toggle("planning")} ${toggle("hints")}
    <h3 class="eyebrow">${t("options.pace")}</h3>
    ${toggle("correspondence")}
    ${choice("turn_seconds", clocks, (value) => (value ? durationInWords(value) : t("option.no_limit")))}
    ${toggle("auto_draw")}
    <h3 class="eyebrow">${t("options.cards")}</h3>
    ${choice("hand_size", [null, ...range(3, 20)], (value) => String(value ?? t("option.usual_hand")))}
    ${choice("decks", [2, 3])} ${choice("jokers", [0, 2, 4])}
    ${choice("ace", ["both", "low", "high", "wrap"], (value) => t(`option.ace.${value}`))}`;
}
