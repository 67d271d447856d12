// Who may do what at a table. The server decides; this keeps the page from offering what it refuses.

/** @import { PlayerInfo, StateFrame } from "../net/frames" */
/**
 * @typedef {"mind" | "resign" | "take_host" | "assist" | "pass_host" | "new_link" | "hand_over"
 *   | "remove" | "put_out"} Power
 */

/** @param {PlayerInfo} player */
export function isAway({ bot, connected }) {
  return !bot && !connected;
}

/** Dealt into this match, and not out of it. @param {PlayerInfo} player */
export function isInPlay({ excluded, sitting_out }) {
  return !excluded && !sitting_out;
}

/** @param {StateFrame} state */
export function isUnderWay({ phase }) {
  return phase === "playing" || phase === "between_deals";
}

/** @param {StateFrame} state */
export function peopleInPlay({ players }) {
  return players.filter((player) => !player.bot && isInPlay(player));
}

/**
 * @param {PlayerInfo} one
 * @param {PlayerInfo} other
 */
function knows(one, other) {
  return one.id <= other.id || one.met.includes(other.id);
}

/** A newcomer who sits out has no say in a match of strangers. @param {StateFrame} state */
export function hasSay(state) {
  const me = state.players[state.you ?? -1];
  if (!me || !isUnderWay(state)) return false;
  return !me.sitting_out || peopleInPlay(state).every((other) => knows(me, other));
}

/** Whether somebody who is not playing may end the match, as no person is. @param {StateFrame} state */
export function mayEndDeserted(state) {
  const holding = peopleInPlay(state).some(
    ({ connected }) => connected || state.rules.correspondence,
  );
  return hasSay(state) && !holding;
}

/** The people whose tick is missing before the next deal or match. @param {StateFrame} state */
export function awaited({ phase, players }) {
  const here = players.filter(({ bot, connected }) => !bot && connected);
  const played = here.filter(({ sitting_out }) => !sitting_out);
  const asked = phase !== "over" ? here.filter(isInPlay) : played.length ? played : here;
  return asked.filter(({ ready }) => !ready);
}

/**
 * What this tab's player may do to a seat.
 * @param {StateFrame} state
 * @param {PlayerInfo} player
 * @param {number} now the server's time
 * @returns {Power[]}
 */
export function powersOver(state, player, now) {
  const { phase, waits, rules } = state;
  const me = state.players[state.you ?? -1];
  if (!me || player.put_out) return [];
  const [hosting, owning] = [me.seat === state.host, me.id === state.owner];
  const standingIn = state.stand_in && !owning;
  const otherPerson = player !== me && !player.bot;
  /** Over days, absence counts for nothing. @param {number} seconds */
  const awayFor = (seconds) =>
    !rules.correspondence && now >= (player.away_since ?? Infinity) + seconds;
  const stalled = player.seat === state.turn && now >= (state.stalled_at ?? Infinity);
  const keepsWaiting = otherPerson && isInPlay(player) && hasSay(state);
  const unseats =
    hosting &&
    player !== me &&
    player.id !== state.owner &&
    !(standingIn && otherPerson && (rules.correspondence || !knows(me, player)));
  /** @type {Record<Power, boolean>} */
  const allowed = {
    mind: keepsWaiting && !player.minded && (stalled || awayFor(waits.mind)),
    resign: keepsWaiting && (stalled || awayFor(waits.resign)),
    take_host: player === me && owning && !hosting,
    assist: hosting && !player.bot,
    pass_host: hosting && otherPerson && player.connected,
    new_link: hosting && otherPerson && knows(me, player) && awayFor(waits.mind),
    hand_over: owning && otherPerson,
    remove: unseats && phase === "lobby",
    put_out: unseats && phase !== "lobby" && otherPerson,
  };
  return /** @type {Power[]} */ (Object.keys(allowed)).filter((power) => allowed[power]);
}
