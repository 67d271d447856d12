// The room's menu, in the lobby and at the table.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openNotifications } from "../shared/attention.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";
import { iconButton } from "../ui/icons.js";
import { openScorebook, withDialogs } from "./extras.js";
import { tableName } from "./players.js";
import { isInPlay, isUnderWay } from "./powers.js";

/** @import { IconName } from "../ui/icons.js" */
/** @import { Dialogs } from "./extras.js" */
/** @import { Session } from "./session.js" */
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
    const leaving = waysOut(session);
    return html`<div class="menu tiles">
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
          me && ["bell", t("menu.notifications"), openNotifications],
        ])}
        ${entry("home", t("go_home"), "./")}
      </div>
      ${leaving.length ? html`<div class="menu entries">${group(leaving, true)}</div>` : nothing}`;
  });
}

/**
 * @param {Session} session
 * @returns {Item[]}
 */
function waysOut(session) {
  const { me, state } = session;
  /** @type {(picture: IconName, label: string, text: string, run: () => void) => Item} */
  const grave = (picture, label, text, run) => [
    picture,
    label,
    () => confirmFirst(label, text, label, run),
  ];
  if (me && state.phase === "lobby") {
    const leave = async () => {
      if ((await session.act({ type: "leave" })) || session.lost) location.assign("./");
    };
    const company = state.players.some((player) => player !== me && !player.bot);
    const text = t(session.owning ? "menu.leave.owner" : "menu.leave.text");
    return company ? [grave("leave", t("menu.leave"), text, leave)] : [];
  }
  if (!me || !isInPlay(me) || !isUnderWay(state)) return [];
  const propose = () => session.act({ type: "vote_end", agree: true });
  const resign = () => session.act({ type: "resign" });
  return [
    grave("leave", t("menu.end"), t(`menu.end.${state.rules.victory}`), propose),
    grave("flag", t("menu.resign"), t("menu.resign.text"), resign),
  ];
}
