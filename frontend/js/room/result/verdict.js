import { listOf, t } from "../../base/i18n.js";

/** @import { StateFrame } from "../../net/frames" */

/** The seats that won the match, or else the deal. @param {StateFrame} state */
export function winnersOf({ phase, winners, result }) {
  return phase === "over" ? winners : (result?.winners ?? []);
}

/**
 * @template Words
 * @param {(key: string, params: {names: string, count: number}) => Words} named writes a line with names
 * @param {StateFrame} state
 * @param {boolean} shared on a shared device nobody is "you"
 */
export function verdictIn(named, state, shared) {
  const winners = winnersOf(state);
  const prize = state.phase === "over" ? "match" : "deal";
  if (!winners.length) return t("result.nobody");
  if (winners.length === 1 && winners[0] === state.you && !shared) return t(`result.${prize}.you`);
  const names = listOf(winners.map((seat) => state.players[seat].name));
  return named(`result.${prize}`, { names, count: winners.length });
}

/** @param {StateFrame} state @param {boolean} shared */
export const verdict = (state, shared) => verdictIn(t, state, shared);
