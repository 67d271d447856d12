// A link to a seat, opened in a browser that has a seat of its own at that table.

import { html, render } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { keepSeat, tryKeys } from "../../me/seats.js";
import { masthead } from "../../ui/message.js";

needs({ strings: ["room-dialogs"] });

/**
 * Asks before connecting, so that a friend's cards are not seen by accident.
 * @param {HTMLElement} container
 * @param {string} room
 * @param {string} own this browser's token
 * @param {string} linked
 * @returns {Promise<string>} the token for this tab
 * @throws {import("../../net/api.js").Refusal}
 */
export async function chooseSeat(container, room, own, linked) {
  const [mine, theirs] = await tryKeys([own, linked].map((token) => ({ room, token })));
  if (theirs.status !== "seated") return own;
  if (mine.status !== "seated" || mine.seat === theirs.seat) return linked;
  const names = {
    mine: mine.table.players[mine.seat].name,
    name: theirs.table.players[theirs.seat].name,
  };
  return new Promise((resolve) => {
    const replace = async () => {
      await keepSeat(room, linked, theirs.table.players[theirs.seat].id, { replace: true });
      resolve(linked);
    };
    render(
      html`<main class="page narrow stack">
        ${masthead()}
        <section class="panel stack">
          <h2>${t("seat_link.title", names)}</h2>
          <p>${t("seat_link.text", names)}</p>
          <button class="button primary" @click=${() => resolve(own)}>${t("seat_link.keep", names)}</button>
          <button class="button" @click=${() => resolve(linked)}>${t("seat_link.borrow", names)}</button>
          <button class="button quiet" @click=${replace}>${t("seat_link.replace", names)}</button>
        </section>
      </main>`,
      container,
    );
  });
}
