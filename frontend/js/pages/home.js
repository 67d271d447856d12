// The first screen: what waits for me, or the game's idea; then the ways to play.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { load, needs } from "../base/needs.js";
import { preferences } from "../base/preferences.js";
import { codeInLink, keysInLink } from "../me/addresses.js";
import { onProfile, profileCopy } from "../me/copy.js";
import { streak } from "../me/daily.js";
import { pruneRooms } from "../me/forgetting.js";
import { isSolo, knownTables, peopleWait, waitsForMe } from "../me/my-tables.js";
import {
  hasPast,
  keepInProfile,
  profileTrouble,
  refreshProfile,
  wasSignedOut,
} from "../me/profile.js";
import { progressOf } from "../me/progress.js";
import { whenLoaded } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";
import { iconButton } from "../ui/icons.js";
import { sentence } from "../ui/sentence.js";
import { Idea } from "./idea.js";
import { folded, tableList } from "./table-list.js";
import { ways } from "./ways.js";

/** @import { MyTable } from "../me/types" */

needs({ styles: ["home"], strings: ["home"] });

const REFRESH_MS = 30_000;
const SOON_MS = 1000;
const WORTH_A_PASSKEY = 3;

/** @param {HTMLElement} container */
export function mountHome(container) {
  let asking = true;
  /** Whether the tables may have changed since they were listed. */
  let stale = false;
  /** @type {typeof import("../me/way-back.js") | undefined} */
  let wayBack;
  const idea = new Idea();
  const life = new AbortController();
  const { signal } = life;

  async function refresh() {
    const slow = setTimeout(() => {
      stale = true;
      draw();
    }, 2 * SOON_MS);
    const answered = await refreshProfile();
    clearTimeout(slow);
    stale = !answered;
    if (answered) {
      pruneRooms();
      tellWorker();
      if (needsWayBack()) wayBack = await load(import("../me/way-back.js")).catch(() => undefined);
    }
    asking = false;
    draw();
  }

  function draw() {
    if (signal.aborted) return;
    const tables = knownTables();
    const returning = hasPast() || wasSignedOut();
    const offline = profileTrouble() === "offline";
    const awaited = tables.some(peopleWait);
    const idle = !asking && !stale && !wasSignedOut() && !folded(tables).shown.length;
    const mine = html`${idle ? greeting() : nothing}${tables.length ? tableList(tables, stale) : nothing}`;
    const welcome = html`<h2>${t("home.idea")}</h2><p>${t("home.idea.text")}</p>${idea.element}`;
    const settings = () => whenLoaded(import("../me/settings.js"), (each) => each.openSettings());
    const me = () => whenLoaded(import("../me/menu.js"), (each) => each.openMe());
    render(
      html`<main class="page home ${returning ? "returning" : ""}" aria-busy=${asking}>
        <div class="home-bar">
          <span class="lily"></span>
          <h1 translate="no">Machiavelli</h1>
          ${profileCopy() ? iconButton("person", t("mine.title"), me) : nothing}
          ${iconButton("settings", t("settings.title"), settings)}
        </div>
        <div class="home-lead">${trouble(refresh)}${returning ? mine : welcome}</div>
        <div class="home-ways">
          ${returning ? html`<h2 class="eyebrow">${t("home.new")}</h2>` : nothing}
          ${ways({ offline, awaited, returning, redraw: draw })}
          ${wayBack && !stale && needsWayBack() ? wayBack.wayBackOffer(draw) : nothing}
          ${more()}
        </div>
      </main>`,
      container,
    );
  }

  const refreshIfSeen = () => document.hidden || refresh();
  const timer = setInterval(refreshIfSeen, REFRESH_MS);
  const keeping = setTimeout(keepForOffline, SOON_MS);
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  addEventListener("online", refreshIfSeen, { signal });
  onProfile(draw, signal);
  draw();
  refresh();
  followLink();

  return () => {
    life.abort();
    clearInterval(timer);
    clearTimeout(keeping);
    idea.stop();
  };
}

function keepForOffline() {
  import("../learn/offline.js").then(
    (offline) => offline.keepForOffline(),
    () => {},
  );
}

/** A link to my profile, or to the seats of an earlier release's browser. */
function followLink() {
  const code = codeInLink(location.hash);
  const keys = keysInLink(location.hash);
  // Whoever copies the address bar must not give them away. A reload tries a failed link again.
  const hide = () => history.replaceState(null, "", location.pathname);
  if (code) {
    whenLoaded(import("../me/signing-in.js"), async ({ signInByCode }) => {
      if ((await signInByCode(code)) || !profileTrouble()) hide();
    });
  } else if (keys.length) {
    whenLoaded(import("../me/old-link.js"), async ({ receiveTables }) => {
      if (await receiveTables(keys)) hide();
    });
  }
}

/** Once there is something that it would hurt to lose, and nothing else would bring it back. */
function needsWayBack() {
  const profile = profileCopy();
  if (!profile || profile.passkeys.length || profile.recovery || progressOf("way_back", false)) {
    return false;
  }
  const played = Object.values(profile.levels).reduce((sum, tally) => sum + tally.played, 0);
  /** @param {MyTable} table */
  const lasts = (table) => !isSolo(table) && (table.phase === "over" || table.rules.correspondence);
  return Math.max(streak(), played) >= WORTH_A_PASSKEY || knownTables().some(lasts);
}

/** The app's icon counts the turns that wait. */
function tellWorker() {
  if (!preferences().notify) return;
  const tables = knownTables().map((table) => {
    const { room, deadline, updated } = table;
    return { room, deadline, at: updated, my_turn: waitsForMe(table) && !isSolo(table) };
  });
  load(import("../push/device.js")).then(
    (push) => push.tellWorker({ tables, all: true }),
    () => {},
  );
}

function greeting() {
  const { name } = preferences();
  return html`<h2>${name ? sentence("home.welcome", { name }) : t("home.welcome.unnamed")}</h2>
    <p class="quiet-day">${t("home.nothing_waits")}</p>`;
}

/** @param {string} title */
function signIn(title) {
  return () => whenLoaded(import("../me/signing-in.js"), (each) => each.openSignIn(title));
}

/** @param {() => Promise<void>} refresh */
function trouble(refresh) {
  if (profileTrouble()) {
    const offline = navigator.serviceWorker?.controller ? "home.offline.kept" : "home.offline";
    return html`<div class="surface home-note" role="alert">
      <p>${t(profileTrouble() === "offline" ? offline : "home.unreachable")}</p>
      <div class="row ends"><button class="button" @click=${refresh}>${t("retry")}</button></div>
    </div>`;
  }
  if (!wasSignedOut()) return nothing;
  return html`<div class="surface home-note" role="alert">
    <p>${t("home.signed_out")}</p>
    <div class="row ends">
      <button class="button quiet" data-action="afresh" @click=${() => keepInProfile().then(refresh)}>${t("home.afresh")}</button>
      <button class="button" @click=${signIn(t("home.sign_in"))}>${t("home.sign_in")}</button>
    </div>
  </div>`;
}

function more() {
  const record = () => whenLoaded(import("../me/record.js"), (each) => each.openRecord());
  const label = t(profileCopy() ? "paste.title" : "home.played_before");
  return html`<nav class="home-more">
    ${entry("hint", t("home.learn"), "#/learn")} ${entry("book", t("home.rules"), "#/rules")}
    ${profileCopy() ? entry("trophy", t("mine.record"), record) : nothing}
    ${entry(profileCopy() ? "link" : "key", label, signIn(label))}
  </nav>`;
}
