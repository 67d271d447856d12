// The line between the cloth and the hand: what to do next, and each rule where it bites.

import { t } from "../base/i18n.js";
import { mustOpen, pointsOf } from "../model/judge.js";
import { tailFrom } from "../model/moves.js";
import { describeFault } from "./words.js";

/** @import { Rules } from "../model/melds.js" */
/** @import { Workspace } from "../model/workspace.js" */
/** @import { Status } from "./types.js" */

/**
 * Why Play would be refused, or "".
 * @param {Status} status
 * @param {Rules} rules
 */
export function describeRefusal({ refusal, faults, laid }, rules) {
  if (faults.length) return describeFault(faults[0].cards, rules);
  const limit = rules.lay_limit ?? 0;
  return refusal ? t(`board.refusal.${refusal}`, { limit, count: laid - limit }) : "";
}

/**
 * @param {Workspace} workspace
 * @param {boolean} scrolls whether the cloth does
 */
export function adviceFor(workspace, scrolls) {
  const { selected, table, rules, work, looking, planning, canLay, offer, turn } = workspace;
  if (looking) return t("board.advice.look");
  if (selected.length && canLay) {
    const tail = tailFrom(table, selected[0], rules);
    if (selected.length === 1 && tail.length > 1) return t("board.advice.tail");
    return t("board.advice.selected", { count: selected.length });
  }
  if (offer) return t(planning ? "board.advice.plan_due" : "board.advice.plan_fits");
  if (planning) return t("board.advice.plan");
  const points = rules.victory === "points" ? pointsOf(workspace.hand) : 0;
  const worth = points ? t("board.advice.points", { count: points }) : "";
  if (!work) return worth;

  const { status } = workspace;
  const limit = rules.lay_limit ?? 0;
  const limited = limit > 0 && turn.hand.length > limit;
  if (status.changed && status.refusal) return describeRefusal(status, rules);
  if (status.laid) {
    const laid = t("board.advice.laid", { count: status.laid });
    const count = limit - status.laid;
    if (!limited) return worth ? `${laid} ${worth}` : laid;
    return `${laid} ${count > 0 ? t("board.advice.more", { count }) : t("board.advice.no_more")}`;
  }
  if (mustOpen(turn, rules)) return t("board.refusal.own_meld_first");
  if (scrolls && matchMedia("(pointer: coarse)").matches) return t("board.advice.scrolls");
  if (limited) return t("board.advice.limit", { count: limit });
  return worth || t("board.advice.start");
}
