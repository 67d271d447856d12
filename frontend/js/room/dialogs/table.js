// The table itself: its link, people, rules and title, and what its host and owner may do to it.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { dropSeat } from "../../base/seats.js";
import { request } from "../../net/api.js";
import { openHelp } from "../../rules/help.js";
import { refusalInWords } from "../../rules/refusals.js";
import { rulesList, rulesName } from "../../rules/words.js";
import { avatar } from "../../ui/avatar.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { entry } from "../../ui/entry.js";
import { showLink } from "../../ui/links.js";
import { verbatim } from "../../ui/sentence.js";
import { toast } from "../../ui/toast.js";
import { study } from "../learning.js";
import { factsAbout, isAway, seated, tableName } from "../players.js";
import { showPlayer } from "./player.js";

/** @import { PlayerInfo } from "../../net/frames" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function showInvitation({ room, state }) {
  const moment = state.phase === "lobby" ? "now" : "next";
  showLink(t("lobby.invite"), t(`invitation.${moment}`), `r/${room}`);
}

/** @param {Session} session */
export function showHelp(session) {
  const players = seated(session.state).filter(({ sitting_out }) => !sitting_out);
  openHelp(session.state.rules, players.length, (route) => study(session, route));
}

/** @param {Session} session */
export function showTable(session) {
  openDialog(t("menu.table"), ({ close }) => {
    const { state, room } = session;
    const { rules, watchers, practice, locked } = state;
    /** @param {(session: Session) => void} next */
    const instead = (next) => () => {
      close();
      next(session);
    };
    /** @param {PlayerInfo} player */
    const person = (
      player,
    ) => html`<button class="button entry" @click=${instead(() => showPlayer(session, player.id))}>
      ${avatar(player, { absent: isAway(player) })}
      <span>${verbatim(player.name)}<small>${factsAbout(session, player).join(" · ")}</small></span>
    </button>`;
    const tv = () => showLink(t("table.tv"), t("table.tv.text"), `r/${room}#tv`);
    return html`<div class="people">${seated(state).map(person)}</div>
      ${watchers ? html`<p class="soft">${t("watchers", { count: watchers })}</p>` : nothing}
      ${state.unconfirmed ? html`<p class="soft">${t("unconfirmed.text")}</p>` : nothing}
      <details>
        <summary>${t("table.rules", { rules: rulesName(rules) })}</summary>
        ${practice ? html`<p>${t("practice.text")}</p>` : nothing}${rulesList(rules, seated(state).length)}
      </details>
      <div class="entries">
        ${session.may("lock") ? lockSwitch(session) : locked ? html`<p class="soft">${t("announce.locked")}</p>` : nothing}
        ${session.may("set_title") ? entry("edit", t("table.rename"), instead(showTitle)) : nothing}
        ${entry("tv", t("table.tv"), instead(tv))}
        ${session.may("delete") ? entry("trash", t("table.delete"), instead(askToDelete), { danger: true }) : nothing}
      </div>`;
  });
}

/** @param {Session} session */
export function showTitle(session) {
  const current = session.state.title ?? "";
  /** @param {SubmitEvent} event */
  const save = async (event) => {
    event.preventDefault();
    const typed = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("title");
    if (await session.act({ type: "set_title", title: String(typed).trim() || null }))
      dialog.close();
  };
  const form = html`<form class="stack" @submit=${save}>
    <label class="field">
      ${t("table.title")}
      <input name="title" value=${current} placeholder=${t("table.title.example")} maxlength="40" dir="auto" autocomplete="off" />
    </label>
    <button class="button primary" data-action="confirm">${t("save")}</button>
  </form>`;
  const dialog = openDialog(t("table.rename"), () => form);
  dialog.element.querySelector("input")?.select();
}

/** @param {Session} session */
function lockSwitch(session) {
  /** @param {{target: HTMLInputElement}} event */
  const flip = async ({ target }) => {
    await session.act({ type: "lock", on: target.checked });
    target.checked = session.state.locked;
  };
  return html`<label class="option">
    <span>${t("table.lock")}<small>${t("table.lock.note")}</small></span>
    <input type="checkbox" name="lock" .checked=${session.state.locked} @change=${flip} />
  </label>`;
}

/** @param {Session} session */
function askToDelete(session) {
  const { room } = session;
  const text = t("table.delete.text", { title: tableName(session) });
  const erase = async () => {
    const token = session.empowered("delete")[0]?.token;
    try {
      await request(`api/rooms/${room}`, undefined, { method: "DELETE", token });
    } catch (refusal) {
      return toast(refusalInWords(refusal), "problem");
    }
    for (const seat of session.seats) if (seat.token) dropSeat(room, seat.token);
    location.assign("./");
  };
  confirmFirst(t("table.delete"), text, t("table.delete.yes"), erase, () => session.may("delete"));
}
