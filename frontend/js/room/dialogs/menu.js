// The room's menu, in the lobby and at the table.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { entry } from "../../ui/entry.js";
import { iconButton } from "../../ui/icons.js";
import { tableName } from "../players.js";
import { isInPlay, isUnderWay } from "../powers.js";
import { openScorebook, withDialogs } from "./open.js";

/** @import { Command } from "../../net/connection.js" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Dialogs } from "./open.js" */
/** @import { Session } from "../session.js" */
/** @typedef {[picture: IconName, label: string, run: () => void] | false | undefined} Item */

/** A big screen has none: nothing on it may lead to a hand. @param {Session} session */
export function menuButton(session) {
  return session.bigScreen ? nothing : iconButton("menu", t("menu.title"), () => openMenu(session));
}

/** @param {Session} session */
function openMenu(session) {
  /** @param {Exclude<keyof Dialogs, "showPlayer">} name */
  const opening = (name) => () => withDialogs(session, (dialogs) => dialogs[name](session));

  openDialog(tableName(session), ({ close }) => {
    const { me, state } = session;
    /** @param {Item[]} items */
    const group = (items, danger = false) =>
      items.map((item) => {
        if (!item) return nothing;
        const [picture, label, run] = item;
        const press = () => {
          close();
          run();
        };
        return entry(picture, label, press, { danger });
      });
    const pausable = me && isInPlay(me) && isUnderWay(state) && !state.paused;
    const pause = t(state.rules.correspondence ? "menu.holiday" : "menu.pause");
    const leaving = wayOut(session);
    return html`<div class="menu shortcuts">
        ${group([
          ["invite", t("menu.invite"), opening("showInvitation")],
          ["book", t("menu.scorebook"), () => openScorebook(session)],
          ["people", t("menu.table"), opening("showTable")],
        ])}
      </div>
      <div class="menu entries">
        ${group([
          pausable && ["pause", pause, () => session.act({ type: "pause" })],
          ["help", t("help.title"), opening("openHelp")],
          ["settings", t("settings.title"), opening("openSettings")],
        ])}
        ${state.phase === "lobby" ? nothing : entry("home", t("go_home"), "./")}
      </div>
      ${leaving ? html`<div class="menu entries">${group([leaving], true)}</div>` : nothing}`;
  });
}

/**
 * @param {Session} session
 * @returns {Item}
 */
function wayOut(session) {
  const { me, state } = session;
  if (me && isInPlay(me) && isUnderWay(state)) {
    return ["leave", t("menu.quit"), () => askHowToQuit(session)];
  }
  const company = state.players.some((player) => player !== me && !player.bot);
  if (!me || state.phase !== "lobby" || !company) return undefined;
  const leave = async () => {
    if ((await session.act({ type: "leave" })) || session.lost) location.assign("./");
  };
  const [label, text] = [
    t("menu.leave"),
    t(session.owning ? "menu.leave.owner" : "menu.leave.text"),
  ];
  return ["leave", label, () => confirmFirst(label, text, label, leave)];
}

/** @param {Session} session */
function askHowToQuit(session) {
  const { victory } = session.state.rules;
  openDialog(t("menu.quit"), ({ close }) => {
    /** @type {(label: string, text: string, command: Command) => unknown} */
    const way = (label, text, command) => {
      const press = () => {
        close();
        session.act(command);
      };
      return html`<button class="button described" data-action=${command.type} @click=${press}>${label}<small>${text}</small></button>`;
    };
    return [
      way(t("menu.end"), t(`menu.end.${victory}`), { type: "vote_end", agree: true }),
      way(t("menu.resign"), t("menu.resign.text"), { type: "resign" }),
      // Last, where a second tap on the menu's last line would land.
      html`<button class="button quiet" @click=${close}>${t("end.no")}</button>`,
    ];
  });
}
