// My level in practice, and my own missed finishes that wait to come back. Both are in the profile.

import { addDays, countIn, today } from "../../me/daily.js";
import { noteProgress, progressOf } from "../../me/progress.js";

/** @typedef {"unaided" | "nudged" | "helped" | "shown"} Outcome */
/** @typedef {{deal: string, position?: string, due?: string}} Missed with no position once it is done */

export const LEVELS = 8;
/** In levels: two unaided solutions climb one. @type {Record<Outcome, number>} */
const CHANGE = { unaided: 0.5, nudged: 0, helped: -0.5, shown: -1 };
// A newcomer's first results count double, so that a good player soon meets their level.
const FIRST_PUZZLES = 4;
const DAYS_UNTIL_DUE = 3;
const MOST_WAITING = 8;
const MOST_REMEMBERED = 24;

/** Whoever did the numbered puzzles of an earlier release begins near them. */
function firstSkill() {
  const done = (/** @type {string} */ level) => countIn(progressOf(`puzzles.${level}`, 0));
  return done("hard") ? 5 : done("medium") ? 3 : done("easy") ? 2 : 1;
}

/** @param {number} skill */
const bounded = (skill) => Math.min(Math.max(skill, 1), LEVELS + 0.5);

export function standing() {
  const kept = progressOf("practice", { skill: 0, played: 0, afterOwn: false });
  const skill = bounded(Number(kept.skill) || firstSkill());
  const afterOwn = kept.afterOwn === true;
  return { skill, level: Math.floor(skill), played: countIn(kept.played), afterOwn };
}

/** @param {Outcome} outcome */
export function noteResult(outcome) {
  const { skill, played } = standing();
  const next = bounded(skill + CHANGE[outcome] * (played < FIRST_PUZZLES ? 2 : 1));
  noteProgress("practice", { skill: next, played: played + 1 }, played + 1);
}

/** @returns {Missed[]} oldest first */
function missed() {
  const kept = progressOf("missed", /** @type {Missed[]} */ ([]));
  return Array.isArray(kept) ? kept.filter((each) => each?.deal) : [];
}

/** @param {string} deal */
export const hasMissed = (deal) => missed().some((each) => each.deal === deal);

/** @param {string} deal names it @param {string} [position] as in a link; none if it is done with */
export function noteMissed(deal, position) {
  const others = missed().filter((each) => each.deal !== deal);
  const all = [
    ...others,
    position ? { deal, position, due: addDays(today(), DAYS_UNTIL_DUE) } : { deal },
  ];
  const waiting = all.filter((each) => each.position).slice(-MOST_WAITING);
  const done = all.filter((each) => !each.position).slice(-MOST_REMEMBERED);
  noteProgress("missed", [...done, ...waiting]);
}

/** A finish of mine whose day has come, but never two in a row. */
export function dueFinish() {
  if (standing().afterOwn) return undefined;
  return missed().find(({ position, due = "" }) => position && due <= today());
}

/** It leaves my level alone, and one that I had to be shown comes back. @param {Missed} finish @param {Outcome} outcome */
export function noteFinish({ deal, position }, outcome) {
  const { skill, played } = standing();
  noteMissed(deal, outcome === "shown" ? position : undefined);
  noteProgress("practice", { skill, played: played + 1, afterOwn: true }, played + 1);
}
