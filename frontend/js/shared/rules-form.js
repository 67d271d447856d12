// Choosing the rules: Classic, Quick game, or every option under "House rules".

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { durationInWords, PRESETS, presetOf } from "./house-rules.js";

/** @import { Rules } from "../net/frames" */

needs({ styles: ["rules"] });

const CLOCKS = [0, 10, 20, 30, 45, 60, 90, 120, 180, 300, 600];

/**
 * @param {number} first
 * @param {number} last
 */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/**
 * @param {Rules} rules
 * @param {(rules: Rules) => void} onChange
 */
export function rulesForm(rules, onChange, { unfolded = false } = {}) {
  const series = rules.victory === "last_standing";

  /** @param {Partial<Rules>} change */
  const set = (change) => {
    const next = { ...rules, ...change };
    // With free reset there are no errors, so without this penalty nobody could ever lose.
    onChange({ ...next, deal_penalty: next.deal_penalty || next.free_reset });
  };

  /**
   * @template {keyof Rules} K
   * @param {K} option
   * @param {Rules[K][]} values
   * @param {(value: Rules[K]) => string} [word]
   */
  const choice = (option, values, word = String) => {
    const offered = values.includes(rules[option]) ? values : [...values, rules[option]];
    /** @param {{target: HTMLSelectElement}} event */
    const choose = ({ target }) => set({ [option]: offered[target.selectedIndex] });
    return html`<label class="option">
      <span>${t(`option.${option}`)}</span>
      <select name=${option} @change=${choose}>
        ${offered.map((value) => html`<option .selected=${value === rules[option]}>${word(value)}</option>`)}
      </select>
    </label>`;
  };

  /** @param {"deal_penalty" | "free_reset" | "hints" | "planning"} option */
  const toggle = (option, forced = false) =>
    html`<label class="option">
      <span>${t(`option.${option}`)}<small>${t(`option.${option}.note`)}</small></span>
      <input type="checkbox" name=${option} .checked=${rules[option] || forced} ?disabled=${forced}
        @change=${() => set({ [option]: !rules[option] })} />
    </label>`;

  return html`<div>
    <fieldset class="presets">
      <legend class="visually-hidden">${t("rules.title")}</legend>
      ${Object.entries(PRESETS).map(
        ([name, preset]) => html`<label>
          <input type="radio" name="preset" value=${name} .checked=${presetOf(rules) === name} @change=${() => onChange(preset)} />
          <strong>${t(`preset.${name}`)}</strong>
          <small>${t(`preset.${name}.note`)}</small>
        </label>`,
      )}
    </fieldset>
    <details ?open=${unfolded}>
      <summary>${t(presetOf(rules) === "house" ? "preset.house.chosen" : "preset.house")}</summary>
      ${choice("victory", ["last_standing", "first_out"], (value) => t(`option.victory.${value}`))}
      ${choice("max_penalties", range(1, 10))}
      ${series ? toggle("deal_penalty", rules.free_reset) : nothing}
      ${toggle("free_reset")} ${toggle("planning", rules.free_reset)} ${toggle("hints")}
      ${choice("turn_seconds", CLOCKS, (value) => (value ? durationInWords(value) : t("option.no_clock")))}
      ${choice("hand_size", [null, ...range(3, 20)], (value) => String(value ?? t("option.usual_hand")))}
      ${choice("decks", [2, 3])} ${choice("jokers", [0, 2, 4])}
      ${choice("ace", ["both", "low", "high", "wrap"], (value) => t(`option.ace.${value}`))}
    </details>
  </div>`;
}
