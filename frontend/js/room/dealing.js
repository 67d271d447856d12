// Starting a match, from the lobby or straight from the last one.

import { DAY, fitted, HOUR } from "../rules/games.js";
import { seated } from "./players.js";

/** @import { StateFrame } from "../net/frames" */
/** @import { Command } from "../net/connection.js" */
/** @import { BotLevel } from "../rules/games.js" */
/** @import { Session } from "./session.js" */

const RESULT_SECONDS = 6 * HOUR;
// Over days the losers were not there, and may take a while to come and look.
const RESULT_SECONDS_OVER_DAYS = 5 * DAY;

/** Whether the match ended so long ago that whoever comes has come for the next. @param {Session} session */
export function isResultOld(session) {
  const { phase, result, rules } = session.state;
  const lasting = rules.correspondence ? RESULT_SECONDS_OVER_DAYS : RESULT_SECONDS;
  return phase === "over" && session.now() > (result?.at ?? Infinity) + lasting;
}

/** Whether every person at the table is at this device, so that no lobby is needed. @param {Session} session */
export function isEverybodyHere(session) {
  return seated(session.state).every(({ id, bot }) => bot || session.holds(id));
}

/** The computer, when it is one against one. @param {StateFrame} state */
export function opponentOf({ players }) {
  return players.length === 2 ? players.find(({ bot }) => bot) : undefined;
}

/**
 * Lowers the hand, if so many players would leave no stock.
 * @param {StateFrame} state
 * @param {number} players
 * @returns {Command[]}
 */
export function fitting({ rules: chosen }, players) {
  const rules = fitted(chosen, players);
  return rules === chosen ? [] : [{ type: "set_rules", rules }];
}

/**
 * @param {Session} session
 * @param {{without?: number[], level?: BotLevel}} [options] who sits out; the level of a new
 *   opponent, in place of any present one
 */
export function deal(session, { without = [], level } = {}) {
  const { state } = session;
  const present = level && opponentOf(state);
  /** @type {(Command | false | undefined)[]} */
  const commands = [
    state.phase === "over" && { type: "rematch" },
    present && { type: "remove", player: present.id },
    level && { type: "add_bot", level },
    ...fitting(state, seated(state).length - without.length),
    { type: "start", without },
  ];
  return session.actAsOne(commands.filter((command) => typeof command === "object"));
}

/** One press speaks for everybody at the device. @param {Session} session @param {boolean} on */
export function sayReady(session, on) {
  for (const seat of session.empowered("ready")) session.act({ type: "ready", on }, seat);
}
