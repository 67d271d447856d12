// Table talk: lines and quick reactions.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";

/** @import { Session } from "./session.js" */

const REACTIONS = ["👏", "😂", "😮", "🤔", "😭", "❤️"];
// Older lines are the backlog that follows a connection.
const NEW_SECONDS = 5;
const LONGEST_PREVIEW = 80;

export class Chat {
  unread = 0;
  #heard = -1;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Shows each new line in passing, unless the chat is in view. */
  received() {
    const { chat, me } = this.#session;
    const fresh = chat.filter(
      ({ n, at }) => n > this.#heard && this.#session.now() - at < NEW_SECONDS,
    );
    this.#heard = chat.at(-1)?.n ?? -1;
    for (const { player, name, text } of fresh) {
      const seat = document.querySelector(`.seat[data-player="${player}"]`);
      if (seat && REACTIONS.includes(text)) {
        float(text, seat);
      } else if (player !== me?.id && !document.querySelector(".chat")) {
        this.unread += 1;
        const letters = [...text];
        const more = letters.length > LONGEST_PREVIEW ? "…" : "";
        toast(`${name}: ${letters.slice(0, LONGEST_PREVIEW).join("")}${more}`);
      }
    }
  }

  /** @param {() => void} onClose */
  open(onClose) {
    this.unread = 0;
    openDialog(t("chat.title"), ({ close }) => this.view(close), { onClose });
  }

  /** @param {() => void} [afterReaction] */
  view(afterReaction) {
    const session = this.#session;
    /** @param {SubmitEvent} event */
    const say = async (event) => {
      event.preventDefault();
      const form = /** @type {HTMLFormElement} */ (event.target);
      const field = /** @type {HTMLInputElement} */ (form.elements[0]);
      const text = field.value.trim();
      field.value = "";
      if (text && !(await session.act({ type: "chat", text }))) field.value ||= text;
    };
    /** @param {string} text */
    const react = (text) => {
      session.act({ type: "chat", text });
      afterReaction?.();
    };
    const lines = session.chat.map(
      ({ name, text }) => html`<p><b><bdi>${name}</bdi></b> <bdi>${text}</bdi></p>`,
    );
    const controls = html`<div class="reactions">
        ${REACTIONS.map((emoji) => html`<button class="button quiet" @click=${() => react(emoji)}>${emoji}</button>`)}
      </div>
      <form class="joined" @submit=${say}>
        <input name="say" aria-label=${t("chat.say")} placeholder=${t("chat.say")} maxlength="300" dir="auto" autocomplete="off" enterkeyhint="send" />
        <button class="button">${t("chat.send")}</button>
      </form>`;
    return html`<div class="chat">
      <div class="lines" role="log" tabindex="0" aria-label=${t("chat.title")}>
        <div>${lines.length ? lines : html`<p class="soft">${t("chat.empty")}</p>`}</div>
      </div>
      ${session.me ? controls : nothing}
    </div>`;
  }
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
