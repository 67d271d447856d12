// The room's menu, in the lobby and at the table.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { rulesList } from "../shared/house-rules.js";
import { openSettings } from "../shared/settings.js";
import { closeDialogs, confirmFirst, openDialog, whenLoaded } from "../ui/dialog.js";
import { showLink } from "../ui/links.js";
import { actionButtons, playerList } from "./players.js";

/** @import { Action } from "./players.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function openMenu(session) {
  // A second tap while this module was on its way.
  closeDialogs();
  openDialog(
    t("menu.title"),
    ({ close }) => html`
      <div class="menu">${actionButtons(lookingAround(session), close)}</div>
      <div class="menu">
        ${actionButtons(stopping(session), close)}
        <a class="button" href="./">${t("go_home")}</a>
      </div>`,
  );
}

/**
 * @param {Session} session
 * @returns {Action[]}
 */
function lookingAround(session) {
  const { phase, watchers, rules } = session.state;
  const room = `r/${session.room}`;
  /** @type {(label: string, content: () => unknown) => Action} */
  const page = (label, content) => ({ label, run: () => openDialog(label, content) });
  /** @type {(label: string, text: string, path: string) => Action} */
  const link = (label, text, path) => ({ label, run: () => showLink(label, text, path) });
  const watching = html`<p class="soft">${t("watchers", { count: watchers })}</p>`;
  const atTable = [
    page(t("lobby.players"), () => html`${playerList(session)}${watchers ? watching : nothing}`),
    page(t("rules.title"), () => rulesList(rules)),
    link(t("lobby.invite"), t("menu.invite.text"), room),
  ];
  const seat = link(t("menu.device"), t("menu.device.text"), `${room}#seat=${session.token}`);
  return [
    ...(phase === "lobby" ? [] : atTable),
    { label: t("rules.how"), run: openGuide },
    page(t("menu.controls"), controls),
    link(t("menu.tv"), t("menu.tv.text"), `${room}#tv`),
    ...(session.me ? [seat] : []),
    { label: t("settings.title"), run: openSettings },
  ];
}

/**
 * @param {Session} session
 * @returns {Action[]}
 */
function stopping(session) {
  const { me, state } = session;
  if (!me || state.phase === "over") return [];
  /** @type {(label: string, text: string, run: () => void) => Action} */
  const grave = (label, text, run) => ({ label, run: () => confirmFirst(label, text, label, run) });
  if (state.phase === "lobby") {
    const leave = async () => {
      if ((await session.act({ type: "leave" })) || session.unseated) location.assign("./");
    };
    const company = state.players.some((player) => player !== me && !player.bot);
    return company ? [grave(t("menu.leave"), t("menu.leave.text"), leave)] : [];
  }
  const pause = {
    label: t(state.paused ? "pause.resume" : "menu.pause"),
    run: () => session.act({ type: state.paused ? "resume" : "pause" }),
  };
  if (me.excluded) return [pause];
  return [
    pause,
    grave(t("menu.end"), t("menu.end.text"), () => session.act({ type: "vote_end", agree: true })),
    grave(t("menu.resign"), t("menu.resign.text"), () => session.act({ type: "resign" })),
  ];
}

function controls() {
  /** @param {string} text */
  const list = (text) =>
    html`<ul class="plain-words">${text.split("\n").map((line) => html`<li>${line}</li>`)}</ul>`;
  return html`${list(t("board.help.gestures"))}
    <h3>${t("menu.keys")}</h3>
    ${list(`${t("board.help.keys")}\n${t("menu.keys.turn")}`)}`;
}

function openGuide() {
  whenLoaded(import("../shared/rules-page.js"), ({ guide }) =>
    openDialog(t("rules.how"), guide, { className: "wide" }),
  );
}
