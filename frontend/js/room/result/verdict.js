import { listOf, t } from "../../base/i18n.js";

/** @import { StateFrame } from "../../net/frames" */

/** The seats that won the match, or else the deal. @param {StateFrame} state */
export function winnersOf({ phase, winners, result }) {
  return phase === "over" ? winners : (result?.winners ?? []);
}

/** On a shared device nobody is "you". @param {StateFrame} state */
export function verdict(state, shared = false) {
  const winners = winnersOf(state);
  const prize = state.phase === "over" ? "match" : "deal";
  if (!winners.length) return t("result.nobody");
  if (winners.length === 1 && winners[0] === state.you && !shared) return t(`result.${prize}.you`);
  const names = listOf(winners.map((seat) => state.players[seat].name));
  return t(`result.${prize}`, { names, count: winners.length });
}
