// The first screen: my tables, or the game's idea; then friends, the computer and today's puzzle.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { load, needs } from "../base/needs.js";
import { preferences } from "../base/preferences.js";
import { heldSeats } from "../base/seats.js";
import { keysInLink } from "../me/addresses.js";
import { addDays, dailyStatus, isOnStreak } from "../me/daily.js";
import { nextLevel, recordAgainst } from "../me/ladder.js";
import {
  byUrgency,
  isSolo,
  myTables,
  peopleWait,
  tablesWithPeople,
  waitsForMe,
} from "../me/my-tables.js";
import { chosenLevel, chosenRules, playComputer, playFriends } from "../me/new-table.js";
import { Refusal } from "../net/api.js";
import { presetOf } from "../rules/house-rules.js";
import { whenLoaded } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";
import { icon, iconButton } from "../ui/icons.js";
import { Idea } from "./idea.js";
import { folded, tableList } from "./table-list.js";

/** @import { MyTable } from "../me/my-tables.js" */
/** @import { IconName } from "../ui/icons.js" */

needs({ styles: ["home"], strings: ["home"] });

const REFRESH_MS = 30_000;

/** @param {HTMLElement} container */
export function mountHome(container) {
  /** Null until the server has answered. @type {MyTable[] | null} */
  let tables = null;
  let unreachable = false;
  let asked = 0;
  const idea = new Idea();
  const life = new AbortController();

  const refresh = () => show(myTables());

  /** What others have done meanwhile. */
  async function latest() {
    const known = tables?.filter(isSolo) ?? [];
    const fresh = await tablesWithPeople();
    const rest = known.filter(({ room }) => !fresh.some((table) => table.room === room));
    return [...fresh, ...rest].sort(byUrgency);
  }

  /** @param {Promise<MyTable[]>} coming */
  async function show(coming) {
    const asking = ++asked;
    try {
      const found = await coming;
      if (asking !== asked) return;
      tables = found;
      unreachable = false;
      tellPush(found);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      unreachable ||= asking === asked;
    }
    draw();
  }

  function draw() {
    if (life.signal.aborted) return;
    const returning = tables
      ? folded(tables).shown.length > 0
      : Object.keys(heldSeats()).length > 0;
    const list = tables?.length ? tableList(tables, refresh) : nothing;
    const trouble = html`<div class="surface stack" role="alert">
      <p>${t("home.unreachable")}</p>
      <button class="button" @click=${refresh}>${t("retry")}</button>
    </div>`;
    const welcome = html`<h2>${t("home.idea")}</h2><p>${t("home.idea.text")}</p>${idea.element}`;
    const settings = () => whenLoaded(import("../me/settings.js"), (each) => each.openSettings());
    render(
      html`<main class="page home ${returning ? "returning" : ""}" aria-busy=${!tables && !unreachable}>
        <div class="home-bar">
          <span class="lily"></span>
          <h1>Machiavelli</h1>
          ${iconButton("settings", t("settings.title"), settings)}
        </div>
        <div class="home-lead">${unreachable ? trouble : nothing}${returning ? list : welcome}</div>
        <div class="home-ways">
          ${returning ? html`<h2 class="eyebrow">${t("home.new")}</h2>` : nothing}
          ${friends(!tables?.some(peopleWait))} ${computer(draw)} ${daily()}
          ${returning ? nothing : list}
          ${more(Boolean(tables?.length), refresh)}
        </div>
      </main>`,
      container,
    );
  }

  const refreshIfSeen = () => document.hidden || refresh();
  const timer = setInterval(
    () => document.hidden || show(unreachable ? myTables() : latest()),
    REFRESH_MS,
  );
  document.addEventListener("visibilitychange", refreshIfSeen, { signal: life.signal });
  addEventListener("online", refreshIfSeen, { signal: life.signal });
  draw();
  const keys = keysInLink(location.hash);
  if (keys.length) {
    whenLoaded(import("../me/devices.js"), async ({ receiveTables }) => {
      // Whoever copies the address bar must not give their seats away.
      if (await receiveTables(keys, refresh)) history.replaceState(null, "", location.pathname);
      else refresh();
    });
  } else {
    refresh();
  }

  return () => {
    life.abort();
    clearInterval(timer);
    idea.stop();
  };
}

/** The subscription is sent again at each opening, and the app's icon counts the turns. @param {MyTable[]} tables */
function tellPush(tables) {
  if (!preferences().notify) return;
  const turns = tables.map((table) => ({ ...table, myTurn: waitsForMe(table) }));
  load(import("../push/device.js")).then(
    (push) => push.homeOpened(turns),
    () => {},
  );
}

/**
 * @param {IconName} picture
 * @param {string} title
 * @param {string} note
 */
function way(picture, title, note) {
  return html`${icon(picture)}<span><strong>${title}</strong><small>${note}</small></span>`;
}

/** @param {boolean} leading whether it is the best thing to do here */
function friends(leading) {
  return html`<div class="way ${leading ? "leading" : ""}">
    <button data-action="create" @click=${playFriends}>${way("people", t("home.friends"), t("home.friends.note"))}</button>
  </div>`;
}

/** @param {() => void} redraw */
function computer(redraw) {
  const level = chosenLevel();
  const { won, played } = recordAgainst(level);
  const facts = [t(`bot.${level}`), t(`preset.${presetOf(chosenRules())}`)];
  if (played) facts.push(t("home.record", { won, played }));
  const choose = () => whenLoaded(import("./opponent.js"), (each) => each.openOpponent(redraw));
  const next = nextLevel(level);
  const offer =
    next && !recordAgainst(next).played
      ? html`<button class="button small" data-action="next_level" @click=${() => playComputer(next)}>${t("home.next_level", { level: t(`bot.${next}`) })}${icon("next")}</button>`
      : nothing;
  return html`<div class="way">
    <button data-action="computer" @click=${() => playComputer(level)}>${way("bot", t("home.computer"), facts.join(" · "))}</button>
    ${iconButton("edit", t("home.opponent"), choose)} ${offer}
  </div>`;
}

function daily() {
  const { date, number, state, streak } = dailyStatus();
  const week = Array.from({ length: 7 }, (_, n) => isOnStreak(addDays(date, n - 6)));
  const flame = html`<span class="streak" role="img" aria-label=${t("home.streak", { count: streak })}>
    <span>${icon("flame")}${streak}</span>
    <span>${week.map((solved) => html`<i class=${solved ? "solved" : ""}></i>`)}</span>
  </span>`;
  return html`<div class="way">
    <a href="#/learn/daily" data-action="daily">
      ${way(state === "solved" ? "check" : "calendar", t("home.daily"), t(`home.daily.${state}`, { number }))}
      ${week.includes(true) ? flame : nothing}
    </a>
  </div>`;
}

/**
 * @param {boolean} seated whether this browser has tables
 * @param {() => void} onChange
 */
function more(seated, onChange) {
  const devices = () => import("../me/devices.js");
  const paste = () => whenLoaded(devices(), (each) => each.openPaste(onChange));
  const carry = () => whenLoaded(devices(), (each) => each.openDeviceLink());
  return html`<nav class="home-more">
    ${entry("hint", t("home.learn"), "#/learn")} ${entry("book", t("home.rules"), "#/rules")}
    ${entry("link", t("paste.title"), paste)}
    ${seated ? entry("device", t("home.devices"), carry) : nothing}
  </nav>`;
}
