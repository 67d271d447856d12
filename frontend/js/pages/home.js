// The first screen: play with friends, play the computer, learn.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { holdSeat } from "../base/seats.js";
import { recall, remember } from "../base/storage.js";
import { cardElement } from "../board/card.js";
import { addressOf, Refusal, request, serverInfo } from "../net/api.js";
import { BOT_LEVELS, PRESETS } from "../shared/house-rules.js";
import { refusalInWords } from "../shared/refusals.js";
import { rulesForm } from "../shared/rules-form.js";
import { openSettings } from "../shared/settings.js";
import { masthead } from "../ui/message.js";
import { nameField, withName } from "../ui/name-field.js";
import { MyRooms } from "./my-rooms.js";

/** @import { Rules } from "../net/frames" */

needs({ styles: ["home"], strings: ["home"] });

/** @param {HTMLElement} container */
export function mountHome(container) {
  /** @type {Rules} */
  let rules = { ...PRESETS.classic, ...recall("rules", {}) };
  let level = recall("level", "medium");
  let askPassword = false;
  let busy = false;
  let problem = "";
  const firstName = preferences().name;
  const ornament = showpiece();
  const myRooms = new MyRooms(draw);

  /** @param {string} name */
  const typed = (name) =>
    /** @type {HTMLInputElement | null} */ (container.querySelector(`[name=${name}]`))?.value;

  /**
   * @param {string} name
   * @param {string} [bot] the level of the one opponent, for a game that starts at once
   */
  async function openRoom(name, bot) {
    if (name) prefer({ name });
    busy = true;
    problem = "";
    draw();
    try {
      const { room, token } = await request("api/rooms", {
        name: name || t("name.unnamed"),
        rules: bot ? { ...rules, hints: true } : rules,
        password: typed("password"),
      });
      holdSeat(room, token);
      // The seat also rides in the link, for a browser that stores nothing.
      location.assign(addressOf(`r/${room}#seat=${token}${bot ? `&bot=${bot}` : ""}`));
    } catch (refusal) {
      askPassword ||= refusal instanceof Refusal && refusal.code === "password";
      problem = refusalInWords(refusal);
      busy = false;
      draw();
    }
  }

  /** @param {Rules} chosen */
  function chooseRules(chosen) {
    rules = chosen;
    remember("rules", rules);
    draw();
  }

  /** @param {{target: HTMLSelectElement}} event */
  function chooseLevel({ target }) {
    level = target.value;
    remember("level", level);
    draw();
  }

  function draw() {
    const playComputer = () => openRoom(typed("name")?.trim() ?? "", level);
    render(
      html`<main class="page home">
        ${masthead(ornament)}
        <div class="stack">
          ${myRooms.unfinished()}
          <form class="panel stack" @submit=${withName(openRoom)}>
            ${nameField(firstName)}
            ${askPassword ? passwordField() : nothing}
            ${rulesForm(rules, chooseRules)}
            ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
            <button class="button primary large" data-action="create" ?disabled=${busy}>${t("home.friends")}</button>
            <div class="joined">
              <button type="button" class="button" data-action="computer" ?disabled=${busy} @click=${playComputer}>${t("home.computer")}</button>
              <select aria-label=${t("bot.level")} @change=${chooseLevel}>
                ${BOT_LEVELS.map((each) => html`<option value=${each} ?selected=${each === level}>${t(`bot.${each}`)}</option>`)}
              </select>
            </div>
            ${level === "prince" ? html`<p class="soft" role="status">${t("bot.prince.note")}</p>` : nothing}
            <a class="button" href="#/learn">${t("home.learn")}</a>
          </form>
          ${myRooms.tables()}
          <nav class="row centred">
            <a class="button quiet" href="#/rules">${t("rules.how")}</a>
            <button class="button quiet" @click=${openSettings}>${t("settings.title")}</button>
          </nav>
        </div>
      </main>`,
      container,
    );
  }

  /** The Back button can restore this page just as it was left. */
  function refresh() {
    busy = false;
    myRooms.load();
    draw();
  }

  /** @param {PageTransitionEvent} event */
  const restored = (event) => event.persisted && refresh();
  addEventListener("pageshow", restored);
  refresh();
  serverInfo().then((info) => {
    askPassword ||= info.password_required;
    draw();
  });
  return () => removeEventListener("pageshow", restored);
}

function passwordField() {
  return html`<label class="field">
    ${t("home.password")}
    <input name="password" type="password" required maxlength="256" autocomplete="current-password" />
  </label>`;
}

function showpiece() {
  const cards = ["10H", "JH", "QH", "KH", "AH"].map((face, index) => {
    const card = cardElement(face);
    card.style.setProperty("--place", String(index - 2));
    return card;
  });
  return html`<div class="showpiece" aria-hidden="true">${cards}</div>`;
}
