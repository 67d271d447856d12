// What a game against the computer asks first, and a game for two at this device.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { preferences } from "../base/preferences.js";
import { recall, remember } from "../base/storage.js";
import { recordAgainst } from "../me/ladder.js";
import { chosenLevel, chosenRules, playComputer, playTogether } from "../me/new-table.js";
import { choiceCard, rulesChooser } from "../rules/chooser.js";
import { BOT_LEVELS } from "../rules/games.js";
import { rulesName } from "../rules/words.js";
import { openDialog } from "../ui/dialog.js";

/** @import { BotLevel } from "../rules/games.js" */

/** @param {() => void} redraw */
function chooser(redraw) {
  /** @param {unknown} rules */
  const choose = (rules) => {
    remember("rules", rules);
    redraw();
  };
  return rulesChooser(chosenRules(), choose, { overDays: false, players: 2 });
}

/**
 * @param {BotLevel} level
 * @param {() => void} redraw
 */
function levelCard(level, redraw) {
  const { won, played } = recordAgainst(level);
  const card = {
    group: "level",
    value: level,
    chosen: level === chosenLevel(),
    title: t(`bot.${level}`),
    tag: played ? t("home.record", { won, played }) : "",
    note: t(`bot.${level}.note`),
  };
  return choiceCard(card, () => {
    remember("level", level);
    redraw();
  });
}

/** @param {() => void} onClose */
export function openOpponent(onClose) {
  openDialog(
    t("home.computer"),
    ({ redraw }) => html`<fieldset class="choices">
        <legend class="eyebrow">${t("bot.level")}</legend>
        ${BOT_LEVELS.map((level) => levelCard(level, redraw))}
      </fieldset>
      ${chooser(redraw)}
      <button class="button primary large pinned" data-action="confirm" @click=${() => playComputer(chosenLevel())}>${t("home.deal")}</button>`,
    { onClose },
  );
}

/** @param {() => void} onClose */
export function openTogether(onClose) {
  const names = { first: preferences().name, second: String(recall("companion", "")) };
  /** @param {keyof typeof names} which */
  const field = (which) => html`<label class="field">
    ${t(`home.together.${which}`)}
    <input name=${which} value=${names[which]} required pattern=".*\\S.*" maxlength="32" dir="auto" autocomplete="off" autocapitalize="words" />
  </label>`;
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const [first, second] = Object.keys(names).map((which) => String(form.get(which)).trim());
    remember("companion", second);
    playTogether(first, second);
  };
  const { element } = openDialog(
    t("home.together"),
    ({
      redraw,
    }) => html`<form class="stack" id="together" @submit=${submit}>${field("first")} ${field("second")}</form>
      <details>
        <summary>${rulesName(chosenRules())}</summary>
        <div class="stack">${chooser(redraw)}</div>
      </details>
      <p class="soft">${t("home.together.text")}</p>
      <button class="button primary large pinned" form="together" data-action="confirm">${t("home.deal")}</button>`,
    { onClose },
  );
  [...element.querySelectorAll("input")].find((input) => !input.value)?.focus();
}
