// The rules that can change what the best play is.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { segments, stepper, toggle } from "../../rules/controls.js";
import { completed, GAMES, gameOf, rulesOf } from "../../rules/games.js";
import { openDialog } from "../../ui/dialog.js";

/** @import { Rules } from "../../net/frames" */
/** @import { PositionRules } from "../types.js" */

const LIMITS = [...Array.from({ length: 12 }, (_, n) => n + 1), 0];
const OPENINGS = [0, 10, 15, 20, 25, 30, 35, 40, 45, 50];

/** A game's rules, for a hand that has opened. @param {PositionRules} rules @param {(rules: PositionRules) => void} onChange */
export function gameChoice(rules, onChange) {
  const buttons = GAMES.map((game) => {
    const { jokers, joker_swap, ace, scoring } = rulesOf(game, "classic");
    const choose = () => onChange({ decks: 2, jokers, joker_swap, ace, scoring });
    return html`<button class="button small" data-game=${game} aria-pressed=${game === gameOf(completed(rules))} @click=${choose}>${t(`learn.solver.game.${game}`)}</button>`;
  });
  return html`<div class="learn-games">${buttons}</div>`;
}

/** @param {PositionRules} first @param {(rules: PositionRules) => void} onChange */
export function openSolverRules(first, onChange) {
  let rules = completed(first);
  openDialog(t("learn.solver.rules"), ({ redraw }) => {
    /** @param {Partial<Rules>} change */
    const set = (change) => {
      rules = { ...rules, ...change };
      onChange(rules);
      redraw();
    };
    /** @template {keyof Rules} Name @param {Name} name */
    const option = (name, note = "") => ({
      name,
      note,
      value: rules[name],
      choose: (/** @type {Rules[Name]} */ value) => set({ [name]: value }),
    });
    const unopened = t("learn.solver.unopened");
    const forPoints = rules.victory === "points";
    return html`<div>
      ${segments(option("scoring"), ["cards", "tiles"], (value) => t(`option.scoring.${value}`))}
      ${segments(option("ace"), ["both", "low", "high", "wrap"], (value) => t(`option.ace.${value}`))}
      ${segments(option("decks"), [2, 3], String)}
      ${toggle(option("joker_swap"))}
      ${stepper(option("opening_points", unopened), OPENINGS, (points) => String(points || t("option.no_opening")))}
      ${rules.opening_points ? nothing : toggle(option("own_meld_first", unopened))}
      ${stepper(
        option("lay_limit"),
        LIMITS,
        (limit) => String(limit || t("option.no_limit")),
        (limit) => limit || Infinity,
      )}
      <label class="option"><span>${t("learn.solver.victory")}</span><input type="checkbox" name="victory" .checked=${forPoints} @change=${() => set({ victory: forPoints ? "first_out" : "points" })} /></label>
    </div>`;
  });
}
