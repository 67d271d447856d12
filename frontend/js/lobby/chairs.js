// People round a table, clockwise from this player at its foot.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openPlayer } from "../room/dialogs/open.js";
import { factsAbout, isAway, nearness, seated } from "../room/players.js";
import { avatar } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";

/** @import { PlayerInfo } from "../net/frames" */
/** @import { Session } from "../room/session.js" */
/** @import { IconName } from "../ui/icons.js" */
/** @typedef {{picture: IconName, action: string, label: string, run: () => void}} EmptyChair */

// Under 1, it pushes the chairs of an ellipse out towards the corners of its box.
const ROUNDNESS = 0.85;
const MOST_IN_A_SMALL_RING = 8;
const SHORT_NAME = 9;

/**
 * @param {unknown} chair
 * @param {number} n from the foot
 * @param {number} count
 */
function placed(chair, n, count) {
  const angle = (2 * Math.PI * n) / count;
  /** @param {number} along from -1 to 1 */
  const percent = (along) => 50 + 50 * Math.sign(along) * Math.abs(along) ** ROUNDNESS;
  const [left, top] = [-Math.sin(angle), Math.cos(angle)].map((along) =>
    Math.round(percent(along)),
  );
  return html`<li class=${top < 25 ? "far" : ""} .style=${`left: ${left}%; top: ${top}%`}>${chair}</li>`;
}

/**
 * @param {Session} session
 * @param {PlayerInfo} player
 */
function sitter(session, player) {
  const { state } = session;
  const away = isAway(player);
  const note = [
    nearness(session, player),
    away && t("player.away"),
    player.wins > 0 && t("wins", { count: player.wins }),
  ].filter(Boolean);
  const host =
    player.seat === state.host ? html`<span class="host">${icon("crown")}</span>` : nothing;
  return html`<button class="chair ${player.name.length > SHORT_NAME ? "long" : ""}" data-player=${player.id} @click=${() => openPlayer(session, player.id)}
    aria-label=${[player.name, ...factsAbout(session, player)].join(", ")}>
    <span class="face">${avatar(player, { absent: away })}${host}</span>
    <bdi translate="no">${player.name}</bdi><small>${note.join(" · ")}</small>
  </button>`;
}

/** @param {EmptyChair} chair */
function vacancy({ picture, action, label, run }) {
  return html`<button class="chair empty" data-action=${action} @click=${run}>
    <span class="face"><span class="avatar absent">${icon(picture)}</span></span><span>${label}</span>
  </button>`;
}

/**
 * @param {Session} session
 * @param {EmptyChair[]} empty
 * @param {unknown} centre what lies on the cloth
 */
export function roundTable(session, empty, centre) {
  const { players, you } = session.state;
  const sitters = seated(session.state);
  const chairs = [...sitters.map((player) => sitter(session, player)), ...empty.map(vacancy)];
  // A visitor sees the host across the table.
  const foot = you === null ? chairs.length / 2 : sitters.indexOf(players[you]);
  const squeezed = chairs.length > MOST_IN_A_SMALL_RING || matchMedia("(max-width: 21em)").matches;
  return html`<section class="round-table ${chairs.length > 6 ? "crowded" : ""} ${squeezed ? "squeezed" : ""}" aria-label=${t("lobby.players")}>
    <ol>${chairs.map((chair, n) => placed(chair, n - foot, chairs.length))}</ol>
    <div class="cloth">${centre}</div>
  </section>`;
}
