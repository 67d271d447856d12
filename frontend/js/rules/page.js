// The rules page: each of the games, then the paces and the house rules.

import { html, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { icon } from "../ui/icons.js";
import { GAMES, PACES, rulesOf } from "./games.js";
import { guideTo, traditionalGuide } from "./guide.js";

const HOUSE_RULES = ["limit", "opening", "points", "auto_draw", "days"];

function variations() {
  return html`<div class="guide stack">
    <section class="stack">
      <h2>${t("guide.paces")}</h2>
      <dl>${PACES.map((pace) => html`<dt>${t(`pace.${pace}`)} <small>${t(`pace.${pace}.length`)}</small></dt><dd>${t(`guide.pace.${pace}`)}</dd>`)}</dl>
    </section>
    <section class="stack">
      <h2>${t("guide.house")}</h2>
      <p>${t("guide.house.text")}</p>
      <dl>${HOUSE_RULES.map((name) => html`<dt>${t(`guide.house.${name}`)}</dt><dd>${t(`guide.house.${name}.text`)}</dd>`)}</dl>
    </section>
  </div>`;
}

/**
 * @param {HTMLElement} container
 * @param {string} [wanted] one of `GAMES`
 */
export function mountRulesPage(container, wanted) {
  const shown = GAMES.find((game) => game === wanted) ?? "machiavelli";
  const tabs = GAMES.map((game) => {
    const show = () => {
      history.replaceState(null, "", `#/rules/${game}`);
      mountRulesPage(container, game);
    };
    return html`<button class="button small" aria-pressed=${game === shown} @click=${show}>${t(`game.${game}`)}</button>`;
  });
  render(
    html`<main class="page stack">
      <div class="row">
        <a class="button quiet icon-button" href=${container.dataset.back} aria-label=${t("back")}>${icon("back")}</a>
        <h1>${t("rules.how")}</h1>
      </div>
      <div class="row filled">${tabs}</div>
      <article class="panel stack">
        ${shown === "machiavelli" ? traditionalGuide() : guideTo(rulesOf(shown, "quick"))}
        ${variations()}
        <a class="button primary large" href="#/learn/tutorial">${t("guide.try")}</a>
      </article>
    </main>`,
    container,
  );
}
