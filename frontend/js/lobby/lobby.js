// Before a match: the link, who is in, the rules, and Start.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { stopWaiting, waitingAs } from "../room/latecomer.js";
import { menuButton } from "../room/menu-button.js";
import { playerList } from "../room/players.js";
import { afterDealLinks } from "../room/result.js";
import { presetOf, rulesList } from "../shared/house-rules.js";
import { refusalInWords } from "../shared/refusals.js";
import { whenLoaded } from "../ui/dialog.js";
import { SharedLink } from "../ui/links.js";
import { nameField, withName } from "../ui/name-field.js";

/** @import { Chat } from "../room/chat.js" */
/** @import { View } from "../room/session.js" */
/** @import { Session } from "../room/session.js" */

needs({ styles: ["lobby"] });

/**
 * @param {HTMLElement} container
 * @param {Session} session
 * @param {Chat} chat
 * @returns {View}
 */
export function mountLobby(container, session, chat) {
  const link = new SharedLink(`r/${session.room}`, draw);
  const firstName = preferences().name;
  let joining = false;
  let problem = "";

  /** @param {string} name */
  async function join(name) {
    prefer({ name });
    joining = true;
    problem = "";
    draw();
    try {
      await session.sitDown(name);
    } catch (refusal) {
      problem = refusalInWords(refusal);
      joining = false;
      draw();
    }
  }

  /** @param {keyof typeof import("./dialogs.js")} dialog */
  function opener(dialog) {
    return () => whenLoaded(import("./dialogs.js"), (dialogs) => dialogs[dialog](session));
  }

  function invitation() {
    const { players, host, capacity } = session.state;
    const form = html`${nameField(firstName)}
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <button class="button primary large" data-action="join" ?disabled=${joining}>${t("lobby.join")}</button>`;
    return html`<form class="panel stack" @submit=${withName(join)}>
      <h2>${t("lobby.invited", { name: players[host].name })}</h2>
      ${session.unseated ? html`<p class="problem" role="alert">${t("lobby.unseated")}</p>` : nothing}
      ${players.length < capacity || joining ? form : html`<p>${t("refusal.full")}</p>`}
    </form>`;
  }

  function sharing() {
    return html`<section class="panel stack">
      <h2>${t(session.bigScreen ? "tv.scan" : "lobby.invite")}</h2>
      ${link.view()}
    </section>`;
  }

  function starting() {
    const { players, host, capacity, practice } = session.state;
    if (!session.me && !session.bigScreen) return nothing;
    if (!session.hosting) {
      return html`<p class="waiting">${t("lobby.waiting", { name: players[host].name })}</p>`;
    }
    const missing = (practice ? capacity : 2) - players.length;
    const addBot = html`<button class="button" data-action="add_bot" @click=${opener("openBotChoice")}>${t("lobby.add_bot")}</button>`;
    return html`${players.length < capacity ? addBot : nothing}
      <button class="button primary large" data-action="start" ?disabled=${missing > 0}
        @click=${() => session.act({ type: "start" })}>${t("lobby.start")}</button>
      ${missing > 0 ? html`<p class="waiting">${t("lobby.missing", { count: missing })}</p>` : nothing}`;
  }

  function draw() {
    const { state, status, me, bigScreen } = session;
    const { rules, players, result } = state;
    const edit = html`<button class="button" @click=${opener("openRulesEditor")}>${t("lobby.change_rules")}</button>`;
    const learn = html`<button class="button" @click=${opener("openTutorial")}>${t("lobby.learn")}</button>`;
    const trouble = status === "lost" || status === "crowded";
    render(
      html`<main class="page lobby ${bigScreen ? "big-screen" : ""}">
        <div class="bar">
          <a class="button quiet icon-button" href="./" aria-label=${t("go_home")}><span class="lily"></span></a>
          <h1>${state.practice ? t("practice") : "Machiavelli"}</h1>
          ${menuButton(session)}
        </div>
        <p class="offline" role="status">${trouble ? `${t(`status.${status}`)}. ${t(`status.${status}.text`)}` : nothing}</p>
        ${me || bigScreen ? sharing() : invitation()}
        <section class="panel stack">
          <h2>${t("lobby.players")} <small>${players.length}/${state.capacity}</small></h2>
          ${playerList(session)}
          ${players.some(({ bot }) => bot === "prince") ? html`<p class="soft">${t("bot.prince.note")}</p>` : nothing}
          ${starting()}
        </section>
        <section class="panel stack">
          <h2>${t(`preset.${presetOf(rules)}`)}</h2>
          ${state.practice ? html`<p>${t("practice.text")}</p>` : nothing}
          ${rulesList(rules)}
          ${bigScreen ? nothing : html`<div class="row filled">${session.hosting ? edit : nothing}${learn}</div>`}
          ${result && !bigScreen ? html`<h3>${t("lobby.last_deal")}</h3>${afterDealLinks(session.room, result)}` : nothing}
        </section>
        <section class="panel stack"><h2>${t("chat.title")}</h2>${chat.view()}</section>
      </main>`,
      container,
    );
  }

  return {
    update() {
      if (session.me) joining = false;
      const name = waitingAs(session.room);
      stopWaiting(session.room);
      if (name && !session.me && !session.bigScreen) join(name);
      draw();
    },
    destroy() {},
  };
}
