// Choosing the rules: which game and at what pace, with the rest folded away.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { knownTables, tableName } from "../me/my-tables.js";
import { verbatim } from "../ui/sentence.js";
import { choiceCard } from "./controls.js";
import {
  amended,
  completed,
  FIRST_RULES,
  fitted,
  GAMES,
  gameOf,
  hasHouseRules,
  PACES,
  paceOf,
  rulesOf,
  withChoice,
} from "./games.js";
import { allOptions } from "./options.js";
import { inWordsOf, rulesName, rulesSummary } from "./words.js";

/** @import { Rules } from "../net/frames" */
/** @typedef {(rules: Rules) => void} Change */

export { choiceCard };

const TABLES_OFFERED = 6;

/**
 * The caller keeps the rules, and draws this again when they change.
 * @param {Rules} rules
 * @param {Change} onChange
 */
export function rulesChooser(rules, onChange, { overDays = true, players = 2 } = {}) {
  const games = GAMES.map((game) => {
    const words = { title: t(`game.${game}`), note: t(`game.${game}.note`) };
    const card = { group: "game", value: game, chosen: game === gameOf(rules), ...words };
    return choiceCard(card, () => onChange(withChoice(rules, { game })));
  });
  /** @param {(typeof PACES)[number]} pace */
  const paceCard = (pace) => {
    const [title, tag, note] = ["", ".length", ".note"].map((part) => t(`pace.${pace}${part}`));
    const card = { group: "pace", value: pace, chosen: pace === paceOf(rules), title, tag, note };
    return choiceCard(card, () => onChange(withChoice(rules, { pace })));
  };
  const house = hasHouseRules(rules);
  const restore = () => onChange(rulesOf(gameOf(rules), paceOf(rules)));
  const fit = fitted(rules, players);
  return inWordsOf(
    rules,
    () => html`<fieldset class="choices listed">
        <legend class="eyebrow">${t("choose.game")}</legend>${games}
      </fieldset>
      <fieldset class="choices ${overDays ? "" : "listed"}">
        <legend class="eyebrow">${t("choose.pace")}</legend>
        ${PACES.filter((pace) => overDays || pace !== "days").map(paceCard)}
      </fieldset>
      <div class="folds">
        ${limitSwitch(rules, onChange)}
        ${fit === rules ? nothing : html`<p class="soft">${t("words.fitted", { players, count: fit.hand_size ?? 0 })}</p>`}
        ${myTables(rules, onChange, overDays)}
        <details class="house-rules">
          <summary>${t(house ? "choose.house.in_use" : "choose.house")}</summary>
          ${allOptions(rules, onChange, overDays)}
          <button type="button" class="button quiet" aria-disabled=${!house} @click=${restore}>${t("choose.restore")}</button>
        </details>
      </div>`,
  );
}

/**
 * The limit is no family's custom, so it is not folded away where it is on, or usually is.
 * @param {Rules} rules
 * @param {Change} onChange
 */
function limitSwitch(rules, onChange) {
  const count = rules.lay_limit || rulesOf(gameOf(rules), paceOf(rules)).lay_limit;
  if (!count) return nothing;
  const flip = () => onChange({ ...rules, lay_limit: rules.lay_limit ? 0 : count });
  return html`<label class="option">
    <span>${t("choose.limit", { count })}<small>${t("choose.limit.note")}</small></span>
    <input type="checkbox" name="limited" .checked=${rules.lay_limit > 0} @change=${flip} />
  </label>`;
}

/**
 * The rules of my tables, each set of them once. House rules come first, as the hardest to set again.
 * @param {Rules} rules
 * @param {Change} onChange
 * @param {boolean} overDays
 */
function myTables(rules, onChange, overDays) {
  const text = (/** @type {Rules} */ each) => JSON.stringify(completed(each));
  const tables = knownTables()
    .filter(
      (table, n, all) => n === all.findIndex((other) => text(other.rules) === text(table.rules)),
    )
    .sort((a, b) => +hasHouseRules(completed(b.rules)) - +hasHouseRules(completed(a.rules)))
    .slice(0, TABLES_OFFERED);
  if (tables.every((table) => text(table.rules) === text(FIRST_RULES))) return nothing;
  const lines = tables.map((table) => {
    const kept = completed(table.rules);
    const theirs = overDays ? kept : amended(kept, { correspondence: false });
    return html`<button type="button" class="button described" aria-pressed=${text(theirs) === text(rules)} @click=${() => onChange(theirs)}>
      ${verbatim(tableName(table))}<small>${rulesName(theirs)} · ${rulesSummary(theirs)}</small>
    </button>`;
  });
  return html`<details class="my-rules"><summary>${t("choose.mine")}</summary><div class="stack">${lines}</div></details>`;
}
