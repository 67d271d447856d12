// A match's sheet in words.

import { listOf, t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { region, serverNow } from "../../base/time.js";
import { inWordsOf, shownPoints } from "../../rules/words.js";
import { sentence } from "../../ui/sentence.js";

/** @import { Season, Sheet } from "./types" */

needs({ strings: ["result"] });

/** With its year, unless that is the present one. @param {number} time in Unix seconds */
export function dateInWords(time) {
  const date = new Date(time * 1000);
  const year =
    date.getFullYear() === new Date(serverNow() * 1000).getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(region(), { day: "numeric", month: "short", year });
}

/** @param {Season} season */
export function seasonName({ title, number }) {
  return title ?? t("season.number", { number });
}

/** @param {Sheet} sheet */
export function winnersInWords({ players, winners }) {
  const names = players.filter(({ player }) => winners.includes(player)).map(({ name }) => name);
  if (!names.length) return t("result.no_winner");
  return sentence("result.won", { names: listOf(names), count: names.length });
}

/**
 * What a match came to for each of its players, in their order: points, the cards left after a
 * single deal, or else deals won.
 * @param {Sheet} sheet
 * @returns {{unit: "points" | "cards" | "deals_won", scores: number[]}}
 */
export function totals({ rules, players, results }) {
  if (rules.victory === "points") {
    /** @param {number} n */
    const sum = (n) => results.reduce((total, { points }) => total + (points[n] ?? 0), 0);
    return { unit: "points", scores: players.map((_, n) => shownPoints(sum(n), rules)) };
  }
  if (rules.victory === "first_out" && results[0]?.cards.length) {
    return { unit: "cards", scores: results[0].cards };
  }
  /** @param {number} player */
  const won = (player) => results.filter(({ winners }) => winners.includes(player)).length;
  return { unit: "deals_won", scores: players.map(({ player }) => won(player)) };
}

/**
 * For a chat. It has no link, since whoever has the link can sit down.
 * @param {Sheet} sheet
 * @param {string | null} title the table's
 */
export function sheetAsText(sheet, title) {
  const { unit, scores } = totals(sheet);
  const lines = sheet.ranking.map((id) => {
    const place = sheet.players.findIndex(({ player }) => player === id);
    const [{ name, out }, count] = [sheet.players[place], scores[place]];
    const counted = inWordsOf(sheet.rules, () => t(`share.${unit}`, { count }));
    const score = out ? `: ${t("player.out")}` : unit === "cards" && !count ? "" : `: ${counted}`;
    return `${sheet.winners.includes(id) ? "🏆" : "▫️"} ${name}${score}`;
  });
  const heading = ["Machiavelli", title, dateInWords(sheet.ended ?? sheet.started)];
  const ending = sheet.ending && sheet.ending !== "played" ? [t(`ending.${sheet.ending}`)] : [];
  return [heading.filter(Boolean).join(" · "), ...lines, ...ending].join("\n");
}
