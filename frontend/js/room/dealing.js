// A table with one person at it, which needs no lobby.

import { noteMatch } from "../me/ladder.js";

/** @import { PlayerInfo, StateFrame } from "../net/frames" */
/** @import { Command } from "../net/connection.js" */
/** @import { Session } from "./session.js" */
/** @typedef {NonNullable<PlayerInfo["bot"]>} Level */

/** @param {StateFrame} state */
export function isAgainstComputer({ players }) {
  return players.filter(({ bot }) => !bot).length === 1;
}

/** The computer, when it is one against one. @param {StateFrame} state */
export function opponentOf({ players }) {
  return players.length === 2 ? players.find(({ bot }) => bot) : undefined;
}

/**
 * Deals a new match at once.
 * @param {Session} session
 * @param {Level} [level] of a new opponent, in place of the present one
 */
export function dealAgain(session, level) {
  const { state } = session;
  const present = level && opponentOf(state);
  /** @type {(Command | false | undefined)[]} */
  const commands = [
    state.phase === "over" && { type: "rematch" },
    present && { type: "remove", player: present.id },
    level && { type: "add_bot", level },
    { type: "start" },
  ];
  return session.actAsOne(commands.filter((command) => typeof command === "object"));
}

/** Adds a finished match to this browser's record against the computer. @param {Session} session */
export function keepRecord({ room, state }) {
  const level = opponentOf(state)?.bot;
  if (!level || state.you === null || state.practice || !state.winners.length) return;
  noteMatch({ room, match: state.match, level, won: state.winners.includes(state.you) });
}
