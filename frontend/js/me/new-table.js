// Opening a table, for friends or against the computer. It asks only for what is missing.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { holdSeat } from "../base/seats.js";
import { recall, remember } from "../base/storage.js";
import { addressOf, Refusal, request } from "../net/api.js";
import { BOT_LEVELS, PRESETS } from "../rules/house-rules.js";
import { refusalInWords } from "../rules/refusals.js";
import { openDialog } from "../ui/dialog.js";
import { nameField } from "../ui/name-field.js";
import { toast } from "../ui/toast.js";

/** @import { Rules } from "../net/frames" */
/** @import { BotLevel } from "../rules/house-rules.js" */
/** @typedef {{rules: Rules, bot?: BotLevel, name: string, password?: string}} Order */

needs({ strings: ["home"] });

let opening = false;

/** @returns {Rules} */
export function chosenRules() {
  return { ...PRESETS.classic, ...recall("rules", PRESETS.quick) };
}

/** @returns {BotLevel} */
export function chosenLevel() {
  const kept = recall("level", BOT_LEVELS[0]);
  return BOT_LEVELS.includes(kept) ? kept : BOT_LEVELS[0];
}

export function playFriends() {
  const order = { rules: chosenRules(), name: preferences().name };
  return order.name ? openOrAsk(order) : ask(order, false);
}

/**
 * Deals a game against one opponent, whose level becomes the chosen one.
 * @param {BotLevel} level
 */
export function playComputer(level, rules = chosenRules()) {
  remember("level", level);
  return openOrAsk({ rules, bot: level, name: preferences().name || t("name.unnamed") });
}

/**
 * @param {Order} order
 * @throws {Refusal}
 */
async function open({ bot, ...order }) {
  if (opening) return;
  opening = true;
  try {
    const { room, token } = await request("api/rooms", order);
    holdSeat(room, token);
    // The seat also rides in the link, for a browser that stores nothing.
    location.assign(addressOf(`r/${room}#seat=${token}${bot ? `&bot=${bot}` : ""}`));
    // This page lives on until the next has loaded, and again if Back restores it.
    await new Promise((resolve) => {
      addEventListener("pagehide", resolve, { once: true });
      setTimeout(resolve, 5000);
    });
  } finally {
    opening = false;
  }
}

/** @param {unknown} refusal */
const wantsPassword = (refusal) => refusal instanceof Refusal && refusal.code === "password";

/** @param {Order} order */
async function openOrAsk(order) {
  try {
    await open(order);
  } catch (refusal) {
    if (wantsPassword(refusal)) ask(order, true);
    else toast(refusalInWords(refusal), "problem");
  }
}

/**
 * @param {Order} order
 * @param {boolean} locked whether the server is known to want its password
 */
function ask(order, locked) {
  let problem = "";
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const name = order.name || String(form.get("name")).trim();
    if (!order.name) prefer({ name });
    try {
      await open({ ...order, name, password: form.get("password")?.toString() });
      dialog.close();
    } catch (refusal) {
      problem = wantsPassword(refusal) && !locked ? "" : refusalInWords(refusal);
      locked ||= wantsPassword(refusal);
      dialog.redraw();
      focusLastField();
    }
  };
  const password = html`<label class="field">
    ${t("home.password")}
    <input name="password" type="password" required maxlength="256" autocomplete="current-password" />
  </label>`;
  const dialog = openDialog(
    t(order.bot ? "home.computer" : "home.friends"),
    () => html`<form class="stack" @submit=${submit}>
      ${order.name ? nothing : nameField("")} ${locked ? password : nothing}
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <button class="button primary large" data-action="confirm">${t("home.open")}</button>
    </form>`,
  );
  const focusLastField = () => [...dialog.element.querySelectorAll("input")].at(-1)?.focus();
  focusLastField();
}
