// Opening a table, for friends, against the computer or for this device. It asks only for what is missing.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { holdGuest, holdSeat } from "../base/seats.js";
import { recall, remember } from "../base/storage.js";
import { addressOf, Refusal, request } from "../net/api.js";
import { BOT_LEVELS, completed, FIRST_RULES, withChoice } from "../rules/games.js";
import { refusalInWords } from "../rules/refusals.js";
import { openDialog } from "../ui/dialog.js";
import { nameField } from "../ui/name-field.js";
import { toast } from "../ui/toast.js";
import { keepInProfile } from "./profile.js";

/** @import { Rules } from "../net/frames" */
/** @import { BotLevel } from "../rules/games.js" */
/**
 * @typedef {object} Order
 * @property {Rules} rules
 * @property {string} name
 * @property {BotLevel} [bot]
 * @property {string} [guest] the name of a second player at this device
 * @property {string} [password]
 */

needs({ strings: ["home"] });

let opening = false;

/** The last that were chosen here, for a game that is played at one sitting. */
export function chosenRules() {
  const rules = completed(recall("rules", FIRST_RULES));
  return rules.correspondence ? withChoice(rules, { pace: "quick" }) : rules;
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
 * Deals a game for two at this device.
 * @param {string} name
 * @param {string} guest
 */
export function playTogether(name, guest) {
  if (!preferences().name) prefer({ name });
  return openOrAsk({ rules: chosenRules(), name, guest });
}

/**
 * @param {string} room
 * @param {string} token the first seat's, which is a guest's too unless it has my name
 * @param {string} name
 * @param {string} guest
 * @returns {Promise<string>} the rest of the table's link
 */
async function seatGuest(room, token, name, guest) {
  const second = await request(`api/rooms/${room}/seats`, { name: guest });
  /** @param {string} each */
  const isMine = (each) =>
    !each.localeCompare(preferences().name, undefined, { sensitivity: "base" });
  (isMine(name) ? holdSeat : holdGuest)(room, token);
  (isMine(guest) && !isMine(name) ? holdSeat : holdGuest)(room, second.token);
  // Where storage is blocked, only the profile can tell the next page whose seat is whose.
  await keepInProfile();
  return `&seat=${second.token}&deal`;
}

/**
 * @param {Order} order
 * @throws {Refusal}
 */
async function open({ bot, guest, ...order }) {
  if (opening) return;
  opening = true;
  try {
    const { room, token } = await request("api/rooms", order);
    let rest = bot ? `&bot=${bot}` : "";
    if (guest) rest = await seatGuest(room, token, order.name, guest);
    else holdSeat(room, token);
    // The seat also rides in the link, for a browser that stores nothing.
    location.assign(addressOf(`r/${room}#seat=${token}${rest}`));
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
    t(order.bot ? "home.computer" : order.guest ? "home.together" : "home.friends"),
    () => html`<form class="stack" @submit=${submit}>
      ${order.name ? nothing : nameField("")} ${locked ? password : nothing}
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <button class="button primary large" data-action="confirm">${t("home.open")}</button>
    </form>`,
  );
  const focusLastField = () => [...dialog.element.querySelectorAll("input")].at(-1)?.focus();
  focusLastField();
}
