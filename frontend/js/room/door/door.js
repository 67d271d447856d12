// The way in for somebody without a seat: a new one, or "That's me".

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { prefer, preferences } from "../../base/preferences.js";
import { refusalInWords } from "../../rules/refusals.js";
import { avatar } from "../../ui/avatar.js";
import { openDialog } from "../../ui/dialog.js";
import { nameField, withName } from "../../ui/name-field.js";

/** @import { PlayerInfo } from "../../net/frames" */
/** @import { Session } from "../session.js" */

needs({ styles: ["room"], strings: ["room"] });

/** @param {Session} session */
export function ownClaim({ state }) {
  return state.claims.find(({ id }) => id === state.claim);
}

/** Why no new seat can be had, or "". @param {Session} session */
export function obstacle({ state }) {
  if (state.locked) return t("refusal.locked");
  return state.players.length < state.capacity ? "" : t("refusal.full");
}

export class Door {
  #name = preferences().name;
  #problem = "";
  #choosing = false;
  /** From a press until the state that answers it. */
  #knocking = false;
  /** @type {PlayerInfo | undefined} The player who already has the name that was given. */
  #namesake;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  view() {
    const session = this.#session;
    const claim = ownClaim(session);
    if (claim || session.lost) this.#knocking = false;
    const lost = session.lost && t(`door.lost.${session.lost}`);
    const problem = this.#problem || lost;
    return html`<div class="door stack">
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      ${claim ? this.#waiting(claim) : this.#namesake ? this.#doubt(this.#namesake) : this.#choosing ? this.#people() : this.#form()}
    </div>`;
  }

  #form() {
    const closed = !this.#knocking && obstacle(this.#session);
    const form = html`<form class="stack" @submit=${withName((name) => this.#introduce(name))}>
      ${nameField(this.#name)}
      <button class="button primary large" data-action="join" ?disabled=${this.#knocking}>${t("door.join")}</button>
    </form>`;
    return html`${closed ? html`<p>${closed}</p>` : form}
      <button class="button quiet" data-action="returning" @click=${() => this.#choose(true)}>${t("door.returning")}</button>`;
  }

  #people() {
    const people = this.#session.state.players.filter(({ bot, put_out }) => !bot && !put_out);
    return html`<p>${t("door.who")}</p>
      <div class="regulars">
        ${people.map(
          (
            player,
          ) => html`<button class="button" aria-label=${t("door.me.named", { name: player.name })}
            @click=${() => this.#claim(player)}>
            ${avatar(player)}<bdi>${player.name}</bdi><small>${t("door.me")}</small>
          </button>`,
        )}
      </div>
      <button class="button quiet" @click=${() => this.#choose(false)}>${t("door.new")}</button>`;
  }

  /** @param {PlayerInfo} player */
  #doubt(player) {
    const { name } = player;
    return html`<p>${t("door.namesake", { name })}</p>
      <button class="button primary" data-action="claim" @click=${() => this.#claim(player)}>${t("door.me")}</button>
      <button class="button" @click=${() => this.#sit()}>${t("door.another", { name })}</button>`;
  }

  /** @param {NonNullable<ReturnType<typeof ownClaim>>} claim */
  #waiting({ player, code, admitters }) {
    const session = this.#session;
    const helpers = session.state.players.filter(
      ({ id }) => admitters.includes(id) && id !== player,
    );
    const here = helpers.filter(({ connected }) => connected);
    const names = listOf(here.map(({ name }) => name));
    const name = session.player(player)?.name ?? "";
    return html`<p role="status">${t(here.length ? "door.waiting" : "door.waiting.nobody", { name, names })}</p>
      <p class="code"><small>${t("door.code")}</small> ${code}</p>
      <button class="button quiet" @click=${() => session.adopt(null)}>${t("cancel")}</button>`;
  }

  /** @param {boolean} choosing */
  #choose(choosing) {
    this.#choosing = choosing;
    this.#problem = "";
    this.#step();
  }

  /** The button that was pressed is gone, so the keyboard moves to what took its place. */
  #step() {
    this.#session.redraw();
    document.querySelector(".door")?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {string} name */
  #introduce(name) {
    this.#name = name;
    const alike = new Intl.Collator(undefined, { sensitivity: "base" });
    this.#namesake = this.#session.state.players.find(
      (player) => !player.bot && !player.put_out && alike.compare(player.name, name) === 0,
    );
    if (this.#namesake) this.#step();
    else this.#sit();
  }

  #sit() {
    prefer({ name: this.#name });
    this.#knock(() => this.#session.sitDown(this.#name));
  }

  /** @param {PlayerInfo} player */
  #claim({ id }) {
    this.#knock(() => this.#session.claim(id));
  }

  /** @param {() => Promise<void>} ask */
  async #knock(ask) {
    if (this.#knocking) return;
    this.#session.lost = null;
    this.#knocking = true;
    this.#namesake = undefined;
    this.#choose(false);
    try {
      await ask();
    } catch (refusal) {
      this.#knocking = false;
      this.#problem = refusalInWords(refusal);
      this.#step();
    }
  }
}

/** For somebody who watches a match. It closes when they have a seat. @param {Session} session */
export function openDoor(session) {
  const door = new Door(session);
  openDialog(t("door.title"), ({ close }) => (session.me ? close() : door.view()));
}
