// Choosing the computer's level and the kind of game.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { remember } from "../base/storage.js";
import { recordAgainst } from "../me/ladder.js";
import { chosenLevel, chosenRules, playComputer } from "../me/new-table.js";
import { choiceCard, presetCard } from "../rules/form.js";
import { BOT_LEVELS, presetOf, rulesSummary } from "../rules/house-rules.js";
import { openDialog } from "../ui/dialog.js";

/** @import { BotLevel } from "../rules/house-rules.js" */

const PRESETS_ALONE = ["quick", "points", "classic"];

/** @param {() => void} onClose */
export function openOpponent(onClose) {
  const first = chosenRules();

  /** @type {(key: "level" | "rules", value: unknown) => void} */
  const choose = (key, value) => {
    remember(key, value);
    dialog.redraw();
  };

  /** @param {BotLevel} level */
  const levelCard = (level) => {
    const { won, played } = recordAgainst(level);
    const card = {
      group: "level",
      value: level,
      chosen: level === chosenLevel(),
      title: t(`bot.${level}`),
      tag: played ? t("home.record", { won, played }) : "",
      note: t(`bot.${level}.note`),
    };
    return choiceCard(card, () => choose("level", level));
  };

  // Rules of their own, which a browser may hold from when the home page offered every option.
  const houseCard = () => {
    const card = {
      group: "preset",
      value: "house",
      chosen: presetOf(chosenRules()) === "house",
      title: t("preset.house"),
      tag: "",
      note: rulesSummary(first),
    };
    return choiceCard(card, () => choose("rules", first));
  };

  const dialog = openDialog(
    t("home.computer"),
    () => html`<fieldset class="choices">
        <legend class="eyebrow">${t("bot.level")}</legend>
        ${BOT_LEVELS.map(levelCard)}
      </fieldset>
      <fieldset class="choices listed">
        <legend class="eyebrow">${t("home.game")}</legend>
        ${PRESETS_ALONE.map((name) => presetCard(name, chosenRules(), (rules) => choose("rules", rules)))}
        ${presetOf(first) === "house" ? houseCard() : nothing}
      </fieldset>
      <button class="button primary large pinned" data-action="confirm" @click=${() => playComputer(chosenLevel())}>${t("home.deal")}</button>`,
    { onClose },
  );
}
