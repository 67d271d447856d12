// The rules that can change what the best play is.

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { openDialog } from "../../ui/dialog.js";

/** @import { PositionRules } from "../types.js" */

needs({ strings: ["options"] });

const CHOICES = {
  ace: ["both", "low", "high", "wrap"],
  decks: [2, 3],
  lay_limit: Array.from({ length: 13 }, (_, limit) => limit),
};

/** @param {PositionRules} first @param {(rules: PositionRules) => void} onChange */
export function openSolverRules(first, onChange) {
  let rules = first;
  /** @param {Record<string, unknown>} change */
  const set = (change) => {
    rules = { ...rules, ...change };
    onChange(rules);
  };

  /** @param {keyof typeof CHOICES} name */
  function choice(name) {
    /** @param {{target: HTMLSelectElement}} event */
    const choose = ({ target }) => set({ [name]: CHOICES[name][target.selectedIndex] });
    const options = CHOICES[name].map((value) => {
      const words = name === "ace" ? t(`option.ace.${value}`) : value || t("option.no_limit");
      return html`<option .selected=${value === (rules[name] ?? 0)}>${words}</option>`;
    });
    return html`<label class="option"><span>${t(`option.${name}`)}</span><select name=${name} @change=${choose}>${options}</select></label>`;
  }

  /** @param {"own_meld_first" | "victory"} name @param {unknown} on @param {unknown} off */
  function toggle(name, on, off) {
    /** @param {{target: HTMLInputElement}} event */
    const choose = ({ target }) => set({ [name]: target.checked ? on : off });
    return html`<label class="option"><span>${t(`learn.solver.${name}`)}</span><input type="checkbox" name=${name} .checked=${rules[name] === on} @change=${choose} /></label>`;
  }

  openDialog(
    t("learn.solver.rules"),
    () => html`<div>
      ${choice("ace")}${choice("decks")}
      ${choice("lay_limit")}
      ${toggle("own_meld_first", true, false)}${toggle("victory", "points", "first_out")}
    </div>`,
  );
}
