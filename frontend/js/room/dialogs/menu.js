// The room's menu, in the lobby and at the table.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { openDialog } from "../../ui/dialog.js";
import { entry } from "../../ui/entry.js";
import { iconButton } from "../../ui/icons.js";
import { hasFamily, isOpen, tableName } from "../players.js";
import { opener, openScorebook } from "./open.js";

/** @import { IconName } from "../../ui/icons.js" */
/** @import { Session } from "../session.js" */
/** @typedef {[picture: IconName, label: string, run: () => void] | false | undefined} Item */

/** A big screen has none: nothing on it may lead to a hand. @param {Session} session */
export function menuButton(session) {
  return session.bigScreen ? nothing : iconButton("menu", t("menu.title"), () => openMenu(session));
}

/** @param {Session} session */
function openMenu(session) {
  const opening = opener(session);
  openDialog(tableName(session), ({ close }) => {
    const { me, state, sharing } = session;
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
    const pause = t(state.rules.correspondence ? "menu.holiday" : "menu.pause");
    const pausable = session.may("pause") && !state.paused;
    const leaving = wayOut(session);
    return html`<div class="menu shortcuts">
        ${group([
          isOpen(state) && ["invite", t("menu.invite"), opening("showInvitation")],
          ["book", t("menu.scorebook"), () => openScorebook(session)],
          ["people", t("menu.table"), opening("showTable")],
        ])}
      </div>
      <div class="menu entries">
        ${group([
          sharing?.lifted && ["eye", t("sharing.cover"), () => sharing.lower()],
          pausable && ["pause", pause, () => session.act({ type: "pause" })],
          me && isOpen(state) && ["device", t("menu.add_guest"), opening("addGuest")],
          hasFamily(session) && ["calendar", t("menu.daily"), opening("showDaily")],
          ["help", t("help.title"), opening("showHelp")],
          ["settings", t("settings.title"), opening("openSettings")],
        ])}
        ${state.phase === "lobby" ? nothing : entry("home", t("go_home"), "./")}
      </div>
      ${leaving ? html`<div class="menu entries">${group([leaving], true)}</div>` : nothing}`;
  });
}

/**
 * Where a device is shared, leaving the table is under each player's own name.
 * @param {Session} session
 * @returns {Item}
 */
function wayOut(session) {
  if (session.people.some(({ id }) => session.may("resign", id))) {
    return ["leave", t("menu.quit"), () => askHowToQuit(session)];
  }
  const leaving = session.may("leave") && !session.shared;
  return leaving && ["leave", t("menu.leave"), opener(session)("askToLeave")];
}

/** @param {Session} session */
function askHowToQuit(session) {
  const { rules, match } = session.state;
  const resigners = () => session.people.filter(({ id }) => session.may("resign", id));
  const holds = () => session.state.match === match && resigners().length > 0;
  const content = (/** @type {{close: () => void}} */ { close }) => {
    /** @type {(label: string, text: string, command: import("../../net/connection.js").Command) => unknown} */
    const way = (label, text, command) => {
      const press = () => {
        close();
        session.act(command);
      };
      return html`<button class="button described" data-action=${command.type} @click=${press}>${label}<small>${text}</small></button>`;
    };
    const resignations = resigners().map(({ id, name }) => {
      const label = session.shared ? t("menu.resign.named", { name }) : t("menu.resign");
      return way(label, t("menu.resign.text"), { type: "resign", player: id });
    });
    return [
      way(t("menu.end"), t(`menu.end.${rules.victory}`), { type: "vote_end", agree: true }),
      resignations,
      // Last, where a second tap on the menu's last line would land.
      html`<button class="button quiet" @click=${close}>${t("end.no")}</button>`,
    ];
  };
  openDialog(t("menu.quit"), content, { holds });
}
