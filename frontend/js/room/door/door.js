// The way in for somebody without a seat: a new one, or "That's me".

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { prefer, preferences } from "../../base/preferences.js";
import { holdSeat } from "../../base/seats.js";
import { request } from "../../net/api.js";
import { refusalInWords } from "../../rules/refusals.js";
import { avatar } from "../../ui/avatar.js";
import { openDialog } from "../../ui/dialog.js";
import { nameField, withName } from "../../ui/name-field.js";
import { sentence, verbatim } from "../../ui/sentence.js";
import { freeSeats, seated } from "../players.js";
import { askForSeat, awaitsSeat } from "./joining.js";

/** @import { ClaimInfo, PlayerInfo } from "../../net/frames" */
/** @import { Session } from "../session.js" */

needs({ styles: ["room"], strings: ["room"] });

/** @param {Session} session */
export function ownClaim({ state }) {
  return state.claims.find(({ id }) => id === state.claim);
}

/** Why no new seat can be had, or "". @param {Session} session */
export function obstacle({ state, room }) {
  // The seat that was last to go may be this tab's own.
  if (awaitsSeat(room)) return "";
  if (state.locked) return t("refusal.locked");
  return freeSeats(state) ? "" : t("refusal.full");
}

/** @type {WeakMap<Session, Door>} */
const doors = new WeakMap();

/** One for the whole visit, so that what is typed outlives the view. @param {Session} session */
export function doorOf(session) {
  const door = doors.get(session) ?? new Door(session);
  doors.set(session, door);
  return door;
}

class Door {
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
    if (claim || session.device.lost) this.#knocking = false;
    const problem = this.#problem || (session.device.lost && t(`door.lost.${session.device.lost}`));
    return html`<div class="door stack">
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      ${claim ? this.#waiting(claim) : this.#namesake ? this.#doubt(this.#namesake) : this.#choosing ? this.#people() : this.#form()}
    </div>`;
  }

  /** For somebody who watches a match. It closes when they have a seat. */
  open() {
    const holds = () => !this.#session.me;
    openDialog(t("door.title"), () => this.view(), { holds });
  }

  /** Lets somebody go on typing their name, after the view has changed under them. */
  focus() {
    if (!document.querySelector(".door")) this.open();
    const field = document.querySelector(".door")?.querySelector("input");
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  }

  /** Asks to be let into a player's seat. The token opens it once somebody agrees. @param {PlayerInfo} player */
  claim({ id }) {
    const { room } = this.#session;
    this.#knock(async () => (await request(`api/rooms/${room}/claims`, { player: id })).token);
  }

  #form() {
    const closed = !this.#knocking && obstacle(this.#session);
    /** @param {{target: HTMLInputElement}} event */
    const type = ({ target }) => {
      this.#name = target.value;
    };
    const form = html`<form class="stack" @input=${type} @submit=${withName((name) => this.#introduce(name))}>
      ${nameField(this.#name)}
      <button class="button primary large" data-action="join" ?disabled=${this.#knocking}>${t("door.join")}</button>
    </form>`;
    return html`${closed ? html`<p>${closed}</p>` : form}
      <button class="button quiet" data-action="returning" @click=${() => this.#choose(true)}>${t("door.returning")}</button>`;
  }

  #people() {
    const people = seated(this.#session.state).filter(({ bot }) => !bot);
    /** @param {PlayerInfo} player */
    const line = (
      player,
    ) => html`<button class="button" aria-label=${t("door.me.named", { name: player.name })}
      @click=${() => this.claim(player)}>${avatar(player)}${verbatim(player.name)}<small>${t("door.me")}</small></button>`;
    return html`<p>${t("door.who")}</p>
      <div class="regulars">${people.map(line)}</div>
      <button class="button quiet" @click=${() => this.#choose(false)}>${t("door.new")}</button>`;
  }

  /** @param {PlayerInfo} player */
  #doubt(player) {
    const { name } = player;
    return html`<p>${sentence("door.namesake", { name })}</p>
      <button class="button primary" data-action="claim" @click=${() => this.claim(player)}>${t("door.me")}</button>
      <button class="button" @click=${() => this.#sit()}><span>${sentence("door.another", { name })}</span></button>`;
  }

  /** @param {ClaimInfo} claim */
  #waiting({ player, code, admitters, held_until: held }) {
    const session = this.#session;
    const helpers = session.state.players.filter(
      ({ id }) => admitters.includes(id) && id !== player,
    );
    const here = helpers.filter(({ connected }) => connected);
    const names = listOf((here.length ? here : helpers).map(({ name }) => name));
    const { name = "", connected } = session.player(player) ?? {};
    const answering = (held ?? 0) > session.now() || (connected && !helpers.length);
    const who = answering ? "own" : here.length ? "here" : helpers.length ? "away" : "nobody";
    return html`<p role="status">${sentence(`door.waiting.${who}`, { name, names })}</p>
      <p class="code"><small>${t("door.code")}</small> ${code}</p>
      ${who === "nobody" ? html`<a class="button" href="./">${t("go_home")}</a>` : nothing}
      <button class="button quiet" data-action="withdraw" @click=${() => this.#withdraw()}>${t("cancel")}</button>`;
  }

  /** Off the line the claim would stay on the others' screens, so it stays on this one too. */
  async #withdraw() {
    const session = this.#session;
    const { room, token } = session;
    if (!token) return;
    session.front.setAway(true);
    const refusal = await request(`api/rooms/${room}/claims`, undefined, {
      method: "DELETE",
      token,
    }).catch((why) => why);
    // A claim that has just been answered is no longer there to withdraw.
    this.#problem = refusal?.code === "offline" ? refusalInWords(refusal) : "";
    if (refusal) session.device.connect();
    else session.device.letGo(token);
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
    const { room, state } = this.#session;
    this.#name = name;
    const alike = new Intl.Collator(undefined, { sensitivity: "base" });
    const namesake = seated(state).find((each) => !each.bot && !alike.compare(each.name, name));
    this.#namesake = awaitsSeat(room) ? undefined : namesake;
    if (this.#namesake) this.#step();
    else this.#sit();
  }

  #sit() {
    prefer({ name: this.#name });
    this.#knock(() => askForSeat(this.#session.room, this.#name));
  }

  /** @param {() => Promise<string>} askForToken */
  async #knock(askForToken) {
    if (this.#knocking) return;
    const session = this.#session;
    session.device.lost = null;
    this.#knocking = true;
    this.#namesake = undefined;
    this.#choose(false);
    try {
      holdSeat(session.room, await askForToken());
      session.device.connect();
    } catch (refusal) {
      this.#knocking = false;
      this.#problem = refusalInWords(refusal);
      this.#step();
    }
  }
}
