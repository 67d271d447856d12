// Table talk: lines and quick reactions.

import { html, nothing } from "../../vendor/lit-html.js";
import { locale, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { recall, remember } from "../base/storage.js";
import { playerName } from "../ui/avatar.js";
import { openDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { verbatim } from "../ui/sentence.js";
import { toast } from "../ui/toast.js";
import { doorOf, obstacle } from "./door/door.js";

/** @import { ChatLine } from "../net/frames" */
/** @import { Session } from "./session.js" */

needs({ styles: ["room"], strings: ["room"] });

const REACTIONS = ["👏", "😂", "😮", "🤔", "😭", "❤️"];
// Older lines are the backlog that follows a connection.
const NEW_SECONDS = 5;
const LONGEST_PREVIEW = 80;

export class Chat {
  /** Set by a view that keeps the chat on screen. */
  docked = false;
  #opened = false;
  #heard = -1;
  /** Outlives the field, which goes with each change of view. */
  #typed = "";
  /** @type {Set<{text: string}>} */
  #unsent = new Set();
  /** @type {number | undefined} Who is writing, where several people share the device. */
  #writer;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** What others have written since this browser last showed the chat, on any visit. */
  get unread() {
    const session = this.#session;
    const read = recall(`chat.${session.room}`, -1);
    const missed = session.chat.filter(({ n, player }) => n > read && !session.holds(player));
    return this.#inView ? 0 : missed.filter(({ text }) => !REACTIONS.includes(text)).length;
  }

  get #inView() {
    return this.docked || this.#opened;
  }

  /** Shows each new line in passing, unless the chat is in view. */
  received() {
    const { chat } = this.#session;
    const fresh = chat.filter(({ n }) => n > this.#heard);
    this.#heard = chat.at(-1)?.n ?? -1;
    for (const { player, name, text, at } of fresh) {
      const own = this.#session.holds(player);
      const echoed = own && [...this.#unsent].find((line) => line.text === text);
      if (echoed) this.#unsent.delete(echoed);
      if (this.#session.now() - at > NEW_SECONDS) continue;
      const seat = document.querySelector(`:is(.seat, .chair)[data-player="${player}"]`);
      if (seat && REACTIONS.includes(text)) {
        float(text, seat);
      } else if (!own && (!this.#inView || belowTheFold())) {
        const letters = [...text];
        const more = letters.length > LONGEST_PREVIEW ? "…" : "";
        const speaker = { ...this.#session.player(player), name };
        toast(letters.slice(0, LONGEST_PREVIEW).join("") + more, "news", speaker);
      }
    }
  }

  /** @param {() => void} onClose */
  open(onClose) {
    this.#opened = true;
    const closed = () => {
      this.#opened = false;
      onClose();
    };
    openDialog(t("chat.title"), ({ close }) => this.view(close), { onClose: closed });
  }

  /** @param {() => void} [afterReaction] */
  view(afterReaction) {
    const { chat } = this.#session;
    if (this.#inView) this.#markRead();
    const lines = [
      ...chat.map((line, n) => this.#line(line, chat[n - 1])),
      ...[...this.#unsent].map(
        ({ text }) =>
          html`<p class="unsent">${verbatim(text)} <small>${t("chat.unsent")}</small></p>`,
      ),
    ];
    return html`<div class="chat">
      <div class="lines" role="log" tabindex="0" aria-label=${t("chat.title")}><div>${lines}</div></div>
      ${lines.length ? nothing : html`<p class="soft">${t("chat.empty")}</p>`}
      ${this.#session.may("chat") ? this.#controls(afterReaction) : this.#whyNot(afterReaction)}
    </div>`;
  }

  /** Puts the caret after what has been typed. */
  focus() {
    const field = document.querySelector(".say")?.querySelector("input");
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  }

  #markRead() {
    const { chat, room } = this.#session;
    const last = chat.at(-1)?.n ?? -1;
    if (last > recall(`chat.${room}`, -1)) remember(`chat.${room}`, last);
  }

  /**
   * @param {ChatLine} line
   * @param {ChatLine} [previous]
   */
  #line({ player, name, text, at }, previous) {
    const speaker = this.#session.player(player);
    const day = dayOf(at);
    const dated = day !== dayOf(previous?.at ?? this.#session.now());
    return html`${dated ? html`<time>${day}</time>` : nothing}
      <p>${speaker ? playerName(speaker) : html`<b>${verbatim(name)}</b>`} ${verbatim(text)}</p>`;
  }

  /** @param {() => void} [close] */
  #whyNot(close) {
    const session = this.#session;
    const join = () => {
      close?.();
      doorOf(session).open();
    };
    return html`<p class="soft">${t("chat.watching")}</p>
      ${obstacle(session) || !close ? nothing : html`<button class="button" @click=${join}>${t("door.join")}</button>`}`;
  }

  /** The writer's seat: the one chosen, else whoever is in front. */
  get #seat() {
    const seats = this.#session.empowered("chat");
    return seats.find(({ player }) => player?.id === this.#writer) ?? seats[0];
  }

  #writers() {
    const session = this.#session;
    if (!session.shared) return nothing;
    const present = session.people.filter(({ id }) => !session.seatOf(id)?.away);
    const buttons = present.map(({ id, name }) => {
      const choose = () => {
        this.#writer = id;
        session.redraw();
      };
      return html`<button class="button small" aria-pressed=${id === this.#seat.player?.id} @click=${choose}>${verbatim(name)}</button>`;
    });
    return html`<div class="row writers" role="group" aria-label=${t("chat.writer")}>${buttons}</div>`;
  }

  /** @param {() => void} [afterReaction] */
  #controls(afterReaction) {
    /** @param {SubmitEvent} event */
    const submit = async (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      const field = /** @type {HTMLInputElement} */ (form.elements[0]);
      const text = field.value.trim();
      this.#typed = field.value = "";
      if (text && !(await this.#say(text))) field.value = this.#typed ||= text;
    };
    /** @param {{target: HTMLInputElement}} event */
    const type = ({ target }) => {
      this.#typed = target.value;
    };
    /** @param {string} emoji */
    const react = (emoji) => {
      this.#say(emoji);
      afterReaction?.();
    };
    return html`${this.#writers()}<div class="reactions">
        ${REACTIONS.map((emoji) => html`<button class="button quiet" @click=${() => react(emoji)}>${emoji}</button>`)}
      </div>
      <form class="say" @submit=${submit}>
        <input name="say" aria-label=${t("chat.say")} placeholder=${t("chat.say")} value=${this.#typed} @input=${type}
          maxlength="300" dir="auto" autocomplete="off" enterkeyhint="send" />
        <button class="button quiet icon-button" aria-label=${t("chat.send")}>${icon("send")}</button>
      </form>`;
  }

  /** @param {string} text */
  async #say(text) {
    const line = { text };
    this.#unsent.add(line);
    this.#session.redraw();
    const answer = await this.#session.act({ type: "chat", text }, this.#seat);
    if (this.#unsent.delete(line)) this.#session.redraw();
    return answer;
  }
}

function belowTheFold() {
  return (document.querySelector(".lines")?.getBoundingClientRect().bottom ?? 0) > innerHeight;
}

const DAYS = new Intl.DateTimeFormat(locale(), { weekday: "long", day: "numeric", month: "long" });

/** @param {number} time in Unix seconds */
function dayOf(time) {
  return DAYS.format(time * 1000);
}

/**
 * @param {string} emoji
 * @param {Element} seat
 */
function float(emoji, seat) {
  const bubble = document.createElement("span");
  bubble.className = "reaction";
  bubble.textContent = emoji;
  bubble.onanimationend = () => bubble.remove();
  seat.append(bubble);
}
