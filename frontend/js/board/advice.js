// The line between the cloth and the hand: what to do next, and each rule where it bites.

import { t } from "../base/i18n.js";
import { among } from "../model/cards.js";
import { owedFaces } from "../model/house/joker-swap.js";
import { beyondOneMeld } from "../model/house/lay-limit.js";
import { openingNeeded, openingOf } from "../model/house/opening.js";
import { owesOwnMeld } from "../model/house/own-meld.js";
import { pointsOf, statusOf } from "../model/judge.js";
import { isMeld } from "../model/melds.js";
import { tailFrom } from "../model/moves.js";
import { describeFault, eitherOf, shortNames } from "./words.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Turn } from "../model/judge.js" */
/** @import { Rules } from "../model/melds.js" */
/** @import { Workspace } from "../model/workspace.js" */

/**
 * Why Play would be refused, or "".
 * @param {Table} table
 * @param {Turn} turn
 * @param {Rules} rules
 */
export function describeRefusal(table, turn, rules) {
  const { refusal, faults } = statusOf(table, turn, rules);
  if (faults.length) return describeFault(faults[0].cards, rules);
  if (refusal === "joker_bound") {
    const [faces] = owedFaces(table, turn.found, rules).values();
    return t("board.refusal.joker_bound", { cards: eitherOf(faces) });
  }
  if (refusal === "opening") {
    const { needed, worth, touched } = openingOf(table, turn, rules);
    return touched
      ? t("board.notice.locked", { needed })
      : t("board.refusal.opening", { count: needed - worth });
  }
  if (refusal === "too_many_laid") {
    const [laid, limit] = [among(turn.hand, table.flat()), rules.lay_limit ?? 0];
    const spare = beyondOneMeld(laid, rules);
    return spare.length
      ? t("board.refusal.beyond_meld", { limit, cards: shortNames(spare) })
      : t("board.refusal.too_many_laid", { limit, count: laid.length - limit });
  }
  return refusal ? t(`board.refusal.${refusal}`) : "";
}

/** How far this player is from their opening, while they have one to make. @param {Workspace} workspace */
export function openingCount({ work, turn, rules, scene }) {
  if (!openingNeeded(turn, rules) || scene.past) return null;
  return openingOf((work ?? turn).table, turn, rules);
}

/** What became of the player's work. @param {Workspace} workspace */
export function describeNews({ news }) {
  if (!news) return "";
  const back = news.cards.length ? t("board.said.back", { cards: shortNames(news.cards) }) : "";
  return `${t(`board.work.${news.what}`)} ${back}`.trim();
}

/** What the table's jokers ask for at once. @param {Workspace} workspace */
function jokerAdvice({ jokers }) {
  const marks = [...jokers.values()];
  const bound = marks.find(({ state }) => state === "bound");
  if (bound) return t("board.refusal.joker_bound", { cards: eitherOf(bound.faces) });
  return marks.some(({ state }) => state === "free") ? t("board.advice.freed") : "";
}

/** @param {string[]} laid a play that the referee would take @param {Rules} rules */
function limitAdvice(laid, rules) {
  const count = (rules.lay_limit ?? 0) - laid.length;
  if (count > 0) return t("board.advice.more", { count });
  return t(isMeld(laid, rules) ? "board.advice.one_meld" : "board.advice.no_more");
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
  const joker = work && jokerAdvice(workspace);
  if (joker) return joker;
  if (offer) return t(planning ? "board.advice.plan_due" : "board.advice.plan_fits");
  if (planning) return t("board.advice.plan");
  const points = rules.victory === "points" ? pointsOf(workspace.hand, rules) : 0;
  const worth = points ? t("board.advice.points", { count: points }) : "";
  const needed = openingNeeded(turn, rules);
  if (!work) return needed && !workspace.scene.past ? t("board.advice.opening_due") : worth;

  const { changed, refusal } = workspace.status;
  const laid = among(turn.hand, work.table.flat());
  const limit = rules.lay_limit ?? 0;
  const limited = limit > 0 && turn.hand.length > limit;
  if (changed && refusal) return describeRefusal(workspace.draft, turn, rules);
  if (needed) return t(changed ? "board.advice.opens" : "board.advice.opening");
  if (laid.length) {
    const count = t("board.advice.laid", { count: laid.length });
    return `${count} ${limited ? limitAdvice(laid, rules) : worth}`.trim();
  }
  if (owesOwnMeld(turn, rules)) return t("board.refusal.own_meld_first");
  if (scrolls && matchMedia("(pointer: coarse)").matches) return t("board.advice.scrolls");
  if (limited) return t("board.advice.limit", { count: limit });
  return worth || t("board.advice.start");
}
