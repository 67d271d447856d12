// Before a match: people round a table, the invitation, the rules, and Start.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { steadyButtons } from "../board/steady.js";
import { request } from "../net/api.js";
import { lobbyBanners } from "../room/banners/strip.js";
import { menuButton } from "../room/dialogs/menu.js";
import { opener, openScorebook, withExtra } from "../room/dialogs/open.js";
import { doorOf } from "../room/door/door.js";
import { study } from "../room/learning.js";
import { freeSeats, hasFamily, isOpen, seated, tableName } from "../room/players.js";
import { fitted } from "../rules/games.js";
import { rulesName, rulesSummary } from "../rules/words.js";
import { entry } from "../ui/entry.js";
import { icon } from "../ui/icons.js";
import { SharedLink } from "../ui/links.js";
import { sentence, verbatim } from "../ui/sentence.js";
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
  const life = new AbortController();
  const opening = opener(session);
  const roomy = matchMedia("(min-width: 700px)");
  /** @type {SharedLink | undefined} */
  let link;
  let lastWinners = "";

  /** For whoever did not see the last match end. The lobby stands without it. */
  async function readLastResult() {
    /** @type {Scorebook | null} */
    const book = await request(`api/rooms/${session.room}/scorebook?only=matches&limit=1`).catch(
      () => null,
    );
    const { players = [], winners = [], struck } = book?.matches[0] ?? {};
    const names = players.filter(({ player }) => winners.includes(player)).map(({ name }) => name);
    if (names.length && !struck) lastWinners = t("lobby.last", { names: listOf(names) });
    draw();
  }

  /** @param {keyof typeof import("./dialogs.js")} name */
  function asking(name) {
    return () =>
      withExtra(session, importQuestions, (dialogs) => {
        // A second tap while the module was on its way.
        if (!document.querySelector("dialog[open]")) dialogs[name](session);
      });
  }

  function bar() {
    const name = verbatim(tableName(session));
    if (session.bigScreen) return html`<h1>${name}</h1>`;
    return html`<a class="button quiet icon-button" href="./" aria-label=${t("go_home")}><span class="lily"></span></a>
      <h1>${session.may("set_title") ? html`<button title=${t("table.rename")} @click=${opening("showTitle")}>${name}${icon("edit")}</button>` : name}</h1>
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
    const { name } = players[host];
    return html`<section class="invitation leading panel stack">
      <h2>${isOpen(session.state) ? sentence("lobby.invited", { name }) : t("door.title")}</h2>
      ${doorOf(session).view()}
    </section>`;
  }

  /** @param {boolean} inviting whether the link is on screen already */
  function emptyChairs(inviting) {
    const { me, state } = session;
    const open = me && isOpen(state);
    /** @type {(picture: EmptyChair["picture"], action: string, run: () => void) => EmptyChair} */
    const chair = (picture, action, run) => ({ picture, action, run, label: t(`chair.${action}`) });
    return [
      open && !inviting && chair("invite", "invite", opening("showInvitation")),
      open && chair("device", "add_guest", opening("addGuest")),
      freeSeats(state) && session.may("add_bot") && chair("add", "add_bot", asking("chooseBot")),
    ].filter((each) => typeof each === "object");
  }

  function rules() {
    const { rules, practice } = session.state;
    const players = seated(session.state).length;
    const fit = fitted(rules, players);
    const note = practice ? t("practice.text") : rulesSummary(rules);
    const smaller = fit !== rules && t("words.fitted", { players, count: fit.hand_size ?? 0 });
    const words = html`<span><b>${rulesName(rules)}</b><small>${note}</small>${smaller ? html`<small>${smaller}</small>` : nothing}</span>`;
    if (session.bigScreen) return html`<p class="game-name">${words}</p>`;
    const editable = session.may("set_rules");
    return html`<button class="button ${roomy.matches ? "game-name" : "entry"}" data-action="rules"
      @click=${asking(editable ? "editRules" : "showRules")}>
      ${roomy.matches ? nothing : icon("cards")}${words}
      <em>${t(editable ? "lobby.change_rules" : "lobby.read_rules")}</em>
    </button>`;
  }

  function pastimes() {
    const { match, locked } = session.state;
    const note = lastWinners || t("lobby.played", { count: match });
    return [
      locked && session.me
        ? entry("lock", t("lobby.locked"), opening("showTable"), { note: t("lobby.locked.note") })
        : nothing,
      match > 0
        ? entry("book", t("menu.scorebook"), () => openScorebook(session), { note })
        : nothing,
      match > 0 && hasFamily(session)
        ? entry("calendar", t("menu.daily"), opening("showDaily"), { note: t("lobby.daily") })
        : nothing,
      session.me?.wins || match > 2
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
    const inviting = isOpen(state) && (bigScreen || (hosting && early));
    const cloth = [roomy.matches ? rules() : nothing, starting(session, asking)];
    const offline = html`<div class="banner offline"><p>${t(`status.${status}`)}. ${t(`status.${status}.text`)}</p></div>`;
    render(
      html`<main class="lobby ${bigScreen ? "big-screen" : ""}">
        <div class="bar" data-above-toasts>${bar()}</div>
        <div class="lobby-banners" role="status">${troubled ? offline : nothing}${lobbyBanners(session)}</div>
        ${inviting ? invitation(alone || bigScreen) : me || bigScreen ? nothing : welcome()}
        ${roundTable(session, emptyChairs(inviting), cloth)}
        <div class="lobby-facts">${roomy.matches ? nothing : rules()}${bigScreen ? nothing : pastimes()}</div>
        ${bigScreen || !(me || session.chat.length) ? nothing : html`<section class="lobby-chat surface" aria-label=${t("chat.title")}>${chat.view()}</section>`}
      </main>`,
      container,
    );
  }

  if (session.state.match > 0 && !session.bigScreen) readLastResult();
  chat.docked = !session.bigScreen;
  roomy.addEventListener("change", draw, { signal: life.signal });
  steadyButtons(container, life.signal);
  return {
    update: draw,
    destroy() {
      life.abort();
      chat.docked = false;
    },
  };
}
