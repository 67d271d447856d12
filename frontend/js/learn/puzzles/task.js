// A puzzle from the server as a task for the table.

import { t } from "../../base/i18n.js";
import { numberCopies } from "../../model/cards.js";
import { USUAL_RULES } from "../exercise/position.js";
import { HUB } from "../page/frame.js";

/** @import { Puzzle } from "../types.js" */

/** @param {number} broken */
export const breaking = (broken) =>
  t(broken ? "learn.breaks" : "learn.breaks.none", { count: broken });

/** Named only once it is solved, as they would give it away. @param {Puzzle} puzzle */
export const themesInWords = ({ themes }) =>
  themes.length
    ? t("learn.theme", { theme: themes.map((theme) => t(`learn.theme.${theme}`)).join(" · ") })
    : "";

/** @param {Puzzle} puzzle */
export function taskOf(puzzle) {
  const { table, hand, broken, rules, solution: end } = puzzle;
  const position = { ...numberCopies(table, hand), rules: { ...USUAL_RULES, ...rules } };
  return {
    back: HUB,
    position,
    goal: hand.length,
    note: rules?.joker_swap ? t("learn.practice.swap") : breaking(broken),
    moral: themesInWords(puzzle),
    solution: end ? { laid: position.hand, table: numberCopies(end, []).table, broken } : undefined,
  };
}
