// The people round the table, each with the backs of their cards.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openPlayer } from "../room/extras.js";
import { factsAbout } from "../room/players.js";
import { isAway } from "../room/powers.js";
import { avatar, playerName } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";

/** @import { PlayerInfo, StateFrame } from "../net/frames" */
/** @import { Session } from "../room/session.js" */

const EXACT_BACKS = 6;
const MOST_BACKS = 9;
const APART_DEGREES = 9;

/** A short hand can be counted at a glance; a long one only looks thick. @param {number} cards */
function fan(cards) {
  const count = Math.min(cards, MOST_BACKS, EXACT_BACKS + Math.ceil((cards - EXACT_BACKS) / 3));
  const turned = (/** @type {number} */ n) =>
    `transform: rotate(${(n - (count - 1) / 2) * APART_DEGREES}deg)`;
  return html`<span class="fan">${Array.from({ length: count }, (_, n) => html`<i .style=${turned(n)}></i>`)}</span>`;
}

/** A mover's fan thins as they lay. @param {PlayerInfo} player @param {StateFrame} state */
function held({ seat, cards, excluded, sitting_out }, { turn, draft, table }) {
  if (excluded || sitting_out) return t(excluded ? "seat.out" : "seat.sitting_out");
  const count = seat === turn && draft ? cards + table.flat().length - draft.flat().length : cards;
  return html`${fan(count)}<b>${count}</b>`;
}

/** @param {PlayerInfo} player @param {StateFrame} state */
function score({ points, penalties, excluded, sitting_out }, { rules }) {
  const counted = rules.victory === "points";
  if (excluded || sitting_out || !(counted || penalties)) return nothing;
  const marks = html`<b class="penalties">✕${penalties}<span>/${rules.max_penalties}</span></b>`;
  return html`<span class="score">${counted ? t("seat.points", { count: points }) : nothing} ${penalties ? marks : nothing}</span>`;
}

/**
 * @param {Session} session
 * @param {PlayerInfo} player
 * @param {number | null} mover
 */
function seat(session, player, mover) {
  const { state, bigScreen } = session;
  const idle = player.excluded || player.sitting_out;
  const absent = isAway(player);
  const label = [player.name, ...factsAbout(session, player)].join(", ");
  const mark = player.minded ? icon("bot") : absent ? icon("away") : nothing;
  return html`<li class=${player.seat === state.you && !idle ? "near" : ""}>
    <button class="seat ${player.seat === state.you ? "mine" : ""} ${idle ? "idle" : ""}" data-player=${player.id}
      data-colour=${player.colour} aria-current=${player.seat === mover} title=${label} aria-label=${label}
      ?disabled=${bigScreen} @click=${() => openPlayer(session, player.id)}>
      ${avatar(player, { absent })}
      <span class="name">${playerName(player)}${mark}${player.assisted ? icon("hint") : nothing}</span>
      <span class="counts">${held(player, state)}</span>
      ${score(player, state)}
    </button>
  </li>`;
}

/**
 * In the order of play, from this player on; those who sit out come last.
 * @param {Session} session
 * @param {number | null} mover
 */
export function seats(session, mover) {
  const { players, you } = session.state;
  const round = [...players.slice(you ?? 0), ...players.slice(0, you ?? 0)].sort(
    (a, b) => Number(a.sitting_out) - Number(b.sitting_out),
  );
  return html`<ol class="seats" aria-label=${t("seat.all")}>
    ${round.map((player) => seat(session, player, mover))}
  </ol>`;
}
