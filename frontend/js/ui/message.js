import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";

/**
 * A whole screen that says one thing, and offers the way home.
 * @param {HTMLElement} container
 * @param {string} title
 * @param {string} text
 */
export function showMessage(container, title, text, { retry = false } = {}) {
  const reload = () => location.reload();
  render(
    html`<main class="page narrow stack">
      ${masthead()}
      <section class="panel stack" role="status">
        <h2>${title}</h2>
        <p>${text}</p>
        ${retry ? html`<button class="button primary" @click=${reload}>${t("retry")}</button>` : nothing}
        <a class="button" href="./">${t("go_home")}</a>
      </section>
    </main>`,
    container,
  );
}

/** @param {unknown} [ornament] */
export function masthead(ornament = nothing) {
  return html`<div class="masthead">
    <span class="lily"></span>
    <h1 translate="no">Machiavelli</h1>
    <p>${t("tagline")}</p>
    ${ornament}
  </div>`;
}
