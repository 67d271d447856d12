// The people round the table, each with the backs of their cards.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openPlayer } from "../room/dialogs/open.js";
import { factsAbout, isAway, seated } from "../room/players.js";
import { shownPoints } from "../rules/words.js";
import { avatar, playerName } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";

/** @import { PlayerInfo, StateFrame } from "../net/frames" */
/** @import { Session } from "../room/session.js" */

const EXACT_BACKS = 6;
const MOST_BACKS = 9;
const APART_DEGREES = 9;
/** How many sit at each end of the cloth, by the number of seats round it. The rest sit across. */
const AT_AN_END = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3];

/** A shared device has none, so that nobody changes place as it is passed round. @param {Session} session */
const ownSeat = ({ shared, state }) => (shared ? null : state.you);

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
  return html`<span class="score">${counted ? t("seat.points", { count: shownPoints(points, rules) }) : nothing} ${penalties ? marks : nothing}</span>`;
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
  return html`<button class="seat ${player.seat === ownSeat(session) ? "mine" : ""} ${idle ? "idle" : ""}" data-player=${player.id}
      data-colour=${player.colour} aria-current=${player.seat === mover} aria-label=${label}
      ?disabled=${bigScreen} @click=${() => openPlayer(session, player.id)}>
      ${avatar(player, { absent })}
      <span class="name">${playerName(player)}${mark}${player.assisted ? icon("hint") : nothing}</span>
      <span class="counts" translate="no">${held(player, state)}</span>
      ${score(player, state)}
    </button>`;
}

/**
 * Clockwise from the near side: up the left end, across, and down the right.
 * @param {number} n among those round the cloth
 * @param {number} count
 * @returns {[side: string, fromMiddle: number]}
 */
function placeOf(n, count) {
  const end = AT_AN_END[Math.min(count, AT_AN_END.length - 1)];
  const middle = (end - 1) / 2;
  if (n < 0) return ["near", 0];
  if (n < end) return ["left", middle - n];
  return n < count - end ? ["across", 0] : ["right", n - (count - end) - middle];
}

/** @type {number | null} */
let lastMover = null;

/** Where the seats are more than a row can show, it turns to each new mover. */
function bringIntoView() {
  const mover = document.querySelector(".seat[aria-current=true]");
  mover?.scrollIntoView({ block: "nearest", inline: "center" });
}

/**
 * In the order of play, from this player on; those who sit out come last.
 * @param {Session} session
 * @param {number | null} mover
 */
export function seats(session, mover) {
  const you = ownSeat(session);
  const passed = (/** @type {PlayerInfo} */ { seat }) => Number(seat < (you ?? 0));
  const round = seated(session.state).sort(
    (a, b) => Number(a.sitting_out) - Number(b.sitting_out) || passed(a) - passed(b),
  );
  const near = Number(round[0].seat === you && !round[0].excluded);
  if (mover !== lastMover) requestAnimationFrame(bringIntoView);
  lastMover = mover;
  return html`<ol class="seats" aria-label=${t("seat.all")}>
    ${round.map((player, n) => {
      const [side, fromMiddle] = placeOf(n - near, round.length - near);
      return html`<li data-side=${side} .style=${`--from-middle: ${fromMiddle}`}>${seat(session, player, mover)}</li>`;
    })}
  </ol>`;
}

/** Whether anybody sits at the ends of the cloth, given the room. @param {Session} session */
export function fillsEnds(session) {
  const me = session.state.players[ownSeat(session) ?? -1];
  return seated(session.state).length - Number(!!me && !me.excluded && !me.sitting_out) > 2;
}
