// The people at a table, and what is said of them.

import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { shownPoints } from "../rules/words.js";

/** @import { PlayerInfo, StateFrame } from "../net/frames" */
/** @import { Session } from "./session.js" */

needs({ styles: ["room"], strings: ["room"] });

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

/** Those who have gone stay among the players until the match is over. @param {StateFrame} state */
export function seated({ players }) {
  return players.filter(({ put_out }) => !put_out);
}

/** @param {StateFrame} state */
export function freeSeats(state) {
  return Math.max(0, state.capacity - seated(state).length);
}

/** Whether the table takes newcomers now. @param {StateFrame} state */
export function isOpen(state) {
  return !state.locked && freeSeats(state) > 0;
}

/** Whether this device's player has anybody elsewhere to compare results with. @param {Session} session */
export function hasFamily(session) {
  const others = seated(session.state).filter(({ id, bot }) => !bot && !session.holds(id));
  return session.me !== undefined && others.length > 0;
}

/** Those elsewhere whose Ready is missing. @param {Session} session */
export function awaited(session) {
  const elsewhere = session.state.waiting_for.filter((id) => !session.holds(id));
  return elsewhere.flatMap((id) => session.player(id) ?? []);
}

/** "you", or "on this device", or false. @param {Session} session @param {PlayerInfo} player */
export function nearness(session, { id }) {
  return session.holds(id) && t(session.shared ? "player.here" : "player.you");
}

/**
 * A player's state in a few words each.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {string[]}
 */
export function factsAbout(session, player) {
  const { state } = session;
  const dealt = state.phase !== "lobby" && !player.sitting_out;
  const hosting =
    player.seat === state.host && t(state.stand_in ? "player.stand_in" : "player.host");
  const points = { count: shownPoints(player.points, state.rules) };
  return [
    nearness(session, player),
    hosting || (player.id === state.owner && t("player.owner")),
    player.bot && t("player.bot", { level: t(`bot.${player.bot}`) }),
    player.minded ? t("player.minded") : isAway(player) && t("player.away"),
    player.assisted && t("player.assisted"),
    player.sitting_out && t("player.sitting_out"),
    dealt && (player.excluded ? t("player.out") : t("cards", { count: player.cards })),
    dealt && !player.excluded && state.rules.victory === "points" && t("points", points),
    dealt && player.penalties > 0 && t("penalties", { count: player.penalties }),
    player.wins > 0 && t("wins", { count: player.wins }),
  ].filter((fact) => typeof fact === "string");
}

/** The table's title, or else whose it is. @param {Session} session */
export function tableName(session) {
  const { title, practice, owner } = session.state;
  const name = session.player(owner)?.name ?? "";
  return title ?? (practice ? t("practice") : t("table.untitled", { name }));
}
