// Before a match: people round a table, the invitation, the rules, and Start.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { request } from "../net/api.js";
import { lobbyBanners } from "../room/banners/strip.js";
import { menuButton } from "../room/dialogs/menu.js";
import { openScorebook, withDialogs, withExtra } from "../room/dialogs/open.js";
import { Door } from "../room/door/door.js";
import { study } from "../room/learning.js";
import { tableName } from "../room/players.js";
import { presetOf, rulesSummary } from "../rules/house-rules.js";
import { entry } from "../ui/entry.js";
import { icon } from "../ui/icons.js";
import { SharedLink } from "../ui/links.js";
import { roundTable } from "./chairs.js";
import { starting } from "./starting.js";

/** @import { Chat } from "../room/chat.js" */
/** @import { Scorebook } from "../room/scorebook/types" */
/** @import { Session, View } from "../room/session.js" */
/** @import { EmptyChair } from "./chairs.js" */

needs({ styles: ["lobby"], strings: ["lobby"] });

const importQuestions = () => import("./dialogs.js");

/**
 * @param {HTMLElement} container
 * @param {Session} session
 * @param {Chat} chat
 * @returns {View}
 */
export function mountLobby(container, session, chat) {
  const door = new Door(session);
  const roomy = matchMedia("(min-width: 700px)");
  /** @type {SharedLink | undefined} */
  let link;
  let lastWinners = "";

  /** For whoever did not see the last match end. The lobby stands without it. */
  async function readLastResult() {
    /** @type {Scorebook | null} */
    const book = await request(`api/rooms/${session.room}/scorebook?limit=1`).catch(() => null);
    const { players = [], winners = [] } = book?.matches[0] ?? {};
    const names = players.filter(({ player }) => winners.includes(player)).map(({ name }) => name);
    if (names.length) lastWinners = t("lobby.last", { names: listOf(names) });
    draw();
  }

  /** @param {keyof typeof import("./dialogs.js")} name */
  function opener(name) {
    return () =>
      withExtra(session, importQuestions, (dialogs) => {
        // A second tap while the module was on its way.
        if (!document.querySelector("dialog[open]")) dialogs[name](session);
      });
  }

  function bar() {
    const name = html`<bdi>${tableName(session)}</bdi>`;
    if (session.bigScreen) return html`<h1>${name}</h1>`;
    const rename = () => withDialogs(session, (dialogs) => dialogs.showTitle(session));
    return html`<a class="button quiet icon-button" href="./" aria-label=${t("go_home")}><span class="lily"></span></a>
      <h1>${session.owning ? html`<button title=${t("table.rename")} @click=${rename}>${name}${icon("edit")}</button>` : name}</h1>
      ${menuButton(session)}`;
  }

  /** @param {boolean} leading */
  function invitation(leading) {
    link ??= new SharedLink(`r/${session.room}`, draw);
    return html`<section class="invitation stack ${leading ? "panel leading" : "surface"}">
      <h2>${t(session.bigScreen ? "tv.scan" : "lobby.invite")}</h2>
      ${session.bigScreen ? link.qr() : link.view()}
    </section>`;
  }

  function welcome() {
    const { players, host } = session.state;
    return html`<section class="invitation leading panel stack">
      <h2>${t("lobby.invited", { name: players[host].name })}</h2>
      ${door.view()}
    </section>`;
  }

  /** @param {boolean} inviting whether the link is on screen already */
  function emptyChairs(inviting) {
    const { players, capacity, phase, locked } = session.state;
    const invite = () => withDialogs(session, (dialogs) => dialogs.showInvitation(session));
    /** @type {EmptyChair[]} */
    const chairs = [];
    if (session.me && !inviting && !locked) {
      chairs.push({ picture: "invite", action: "invite", label: t("menu.invite"), run: invite });
    }
    if (session.hosting && phase === "lobby") {
      const run = opener("chooseBot");
      chairs.push({ picture: "add", action: "add_bot", label: t("lobby.bot"), run });
    }
    return players.length < capacity ? chairs : [];
  }

  function rules() {
    const { rules, practice, phase } = session.state;
    const preset = t(`preset.${presetOf(rules)}`);
    const note = practice ? t("practice.text") : rulesSummary(rules);
    const words = html`<span><b>${preset}</b><small>${note}</small></span>`;
    if (session.bigScreen) return html`<p class="game-name">${words}</p>`;
    const editable = session.hosting && phase === "lobby";
    return html`<button class="button ${roomy.matches ? "game-name" : "entry"}" data-action="rules"
      @click=${opener(editable ? "editRules" : "showRules")}>
      ${roomy.matches ? nothing : icon("cards")}${words}
      <em>${t(editable ? "lobby.change_rules" : "lobby.read_rules")}</em>
    </button>`;
  }

  function pastimes() {
    const { match } = session.state;
    const note = lastWinners || t("lobby.played", { count: match });
    return [
      match > 0
        ? entry("book", t("menu.scorebook"), () => openScorebook(session), { note })
        : nothing,
      session.me?.wins
        ? nothing
        : entry("play", t("lobby.learn"), () => study(session, "tutorial")),
    ];
  }

  function draw() {
    if (!container.isConnected) return;
    const { state, status, me, bigScreen, hosting, troubled } = session;
    const alone = state.players.length === 1;
    // Given room it stays through the first lobby, as a friend may be scanning when another sits down.
    const early = alone || (state.match === 0 && roomy.matches);
    const inviting = bigScreen || (hosting && early && state.players.length < state.capacity);
    const cloth = [roomy.matches ? rules() : nothing, starting(session, opener)];
    const offline = html`<div class="banner offline"><p>${t(`status.${status}`)}. ${t(`status.${status}.text`)}</p></div>`;
    render(
      html`<main class="lobby ${bigScreen ? "big-screen" : ""}">
        <div class="bar" data-above-toasts>${bar()}</div>
        <div class="lobby-banners" role="status">${troubled ? offline : nothing}${lobbyBanners(session)}</div>
        ${inviting ? invitation(alone || bigScreen) : me ? nothing : welcome()}
        ${roundTable(session, emptyChairs(inviting), cloth)}
        <div class="lobby-facts">${roomy.matches ? nothing : rules()}${bigScreen ? nothing : pastimes()}</div>
        ${bigScreen || !(me || session.chat.length) ? nothing : html`<section class="lobby-chat surface" aria-label=${t("chat.title")}>${chat.view()}</section>`}
      </main>`,
      container,
    );
  }

  if (session.state.match > 0 && !session.bigScreen) readLastResult();
  chat.docked = !session.bigScreen;
  roomy.addEventListener("change", draw);
  return {
    update: draw,
    destroy() {
      roomy.removeEventListener("change", draw);
      chat.docked = false;
    },
  };
}
