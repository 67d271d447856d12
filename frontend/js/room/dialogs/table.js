// The table itself: its link, people, rules and title, and what its host and owner may do to it.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { dropSeat } from "../../base/seats.js";
import { request } from "../../net/api.js";
import { presetOf, rulesList } from "../../rules/house-rules.js";
import { refusalInWords } from "../../rules/refusals.js";
import { avatar } from "../../ui/avatar.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { entry } from "../../ui/entry.js";
import { showLink } from "../../ui/links.js";
import { toast } from "../../ui/toast.js";
import { factsAbout, tableName } from "../players.js";
import { isAway } from "../powers.js";
import { showPlayer } from "./player.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function showInvitation({ room, state }) {
  const moment = state.locked ? "locked" : state.phase === "lobby" ? "now" : "next";
  showLink(t("lobby.invite"), t(`invitation.${moment}`), `r/${room}`);
}

/** @param {Session} session */
export function showTable(session) {
  openDialog(t("menu.table"), ({ close }) => {
    const { rules, players, watchers, practice } = session.state;
    /** @param {() => void} next */
    const instead = (next) => () => {
      close();
      next();
    };
    const tv = () => showLink(t("table.tv"), t("table.tv.text"), `r/${session.room}#tv`);
    const remove = instead(() => askToDelete(session));
    return html`<div class="people">
        ${players.map(
          (
            player,
          ) => html`<button class="button entry" @click=${instead(() => showPlayer(session, player.id))}>
            ${avatar(player, { absent: isAway(player) })}
            <span><bdi>${player.name}</bdi><small>${factsAbout(session, player).join(" · ")}</small></span>
          </button>`,
        )}
      </div>
      ${watchers ? html`<p class="soft">${t("watchers", { count: watchers })}</p>` : nothing}
      <details>
        <summary>${t("table.rules", { preset: t(`preset.${presetOf(rules)}`) })}</summary>
        ${practice ? html`<p>${t("practice.text")}</p>` : nothing}${rulesList(rules)}
      </details>
      <div class="entries">
        ${session.hosting ? lockSwitch(session) : nothing}
        ${
          session.owning
            ? entry(
                "edit",
                t("table.rename"),
                instead(() => showTitle(session)),
              )
            : nothing
        }
        ${entry("tv", t("table.tv"), instead(tv))}
        ${session.owning ? entry("trash", t("table.delete"), remove, { danger: true }) : nothing}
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
  const { room, token } = session;
  const text = t("table.delete.text", { title: tableName(session) });
  confirmFirst(t("table.delete"), text, t("table.delete.yes"), async () => {
    try {
      await request(`api/rooms/${room}`, undefined, { method: "DELETE", token });
    } catch (refusal) {
      return toast(refusalInWords(refusal), "problem");
    }
    if (token) dropSeat(room, token);
    location.assign("./");
  });
}
