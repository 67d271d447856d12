// The controls that rules are chosen with.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { icon } from "../ui/icons.js";

/**
 * @template Value
 * @typedef {object} Option named by the string `option.NAME`
 * @property {string} name
 * @property {Value} value
 * @property {(value: Value) => void} choose
 * @property {string} [note]
 */

needs({ styles: ["rules"], strings: ["options"] });

/**
 * One of several cards, of which one is chosen. Group them in a `<fieldset class="choices">`.
 * @param {{group: string, value: string, chosen: boolean, title: string, tag?: string, note: string}} card
 * @param {() => void} choose
 */
export function choiceCard({ group, value, chosen, title, tag, note }, choose) {
  return html`<label>
    <input type="radio" name=${group} value=${value} .checked=${chosen} @change=${choose} />
    <span><strong>${title}</strong>${tag ? html`<b>${tag}</b>` : nothing}<small>${note}</small></span>
  </label>`;
}

/** @param {{name: string, note?: string}} option */
function caption({ name, note }) {
  return html`<span>${t(`option.${name}`)}${note ? html`<small>${note}</small>` : nothing}</span>`;
}

/** @param {Option<boolean>} option */
export function toggle(option) {
  const { name, value, choose } = option;
  return html`<label class="option">
    ${caption(option)}
    <input type="checkbox" name=${name} .checked=${value} @change=${() => choose(!value)} />
  </label>`;
}

/**
 * A few values side by side.
 * @template Value
 * @param {Option<Value>} option
 * @param {Value[]} values
 * @param {(value: Value) => string} word
 */
export function segments(option, values, word) {
  const { name, value, choose } = option;
  return html`<div class="option folding" role="radiogroup" aria-label=${t(`option.${name}`)}>
    ${caption(option)}
    <div class="choices segments">
      ${values.map(
        (each) => html`<label>
          <input type="radio" name=${name} value=${each} .checked=${each === value} @change=${() => choose(each)} />
          <span>${word(each)}</span>
        </label>`,
      )}
    </div>
  </div>`;
}

/**
 * The value before or after this one, which need not be among them.
 * @template Value
 * @param {Value[]} values
 * @param {Value} value
 * @param {(value: Value) => number} size by which they rise
 */
export function neighbours(values, value, size) {
  return {
    less: values.findLast((each) => size(each) < size(value)),
    more: values.find((each) => size(each) > size(value)),
  };
}

/**
 * Less and more, through a rising list.
 * @template Value
 * @param {Option<Value>} option
 * @param {Value[]} values
 * @param {(value: Value) => string} word
 * @param {(value: Value) => number} [size]
 */
export function stepper(option, values, word, size = Number) {
  const { name, value, choose } = option;
  const near = neighbours(values, value, size);
  // Not `disabled`, which would drop the keyboard's focus at the end of the list.
  /** @param {"less" | "more"} way */
  const step = (way) => {
    const next = near[way];
    return html`<button type="button" class="button icon-button" aria-label=${t(`options.${way}`)}
      aria-disabled=${next === undefined} @click=${() => next === undefined || choose(next)}>${icon(way === "less" ? "minus" : "add")}</button>`;
  };
  return html`<div class="option folding" role="group" aria-label=${t(`option.${name}`)}>
    ${caption(option)}
    <div class="stepper">${step("less")}<output name=${name}>${word(value)}</output>${step("more")}</div>
  </div>`;
}
