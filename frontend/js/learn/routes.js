// Which learning page an address names.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { Refusal } from "../net/api.js";
import { showCalendar } from "./calendar.js";
import { showDaily } from "./daily.js";
import { button, HUB, onwardLink, showPage } from "./frame.js";
import { showHub } from "./hub.js";
import { readPosition } from "./position.js";
import { problemInWords } from "./problems.js";
import { showPuzzle, showShared } from "./puzzles.js";
import { showReplay } from "./replay.js";
import { showReview } from "./review.js";
import { showSolution, showSolver } from "./solver.js";
import { showTurn, showTurns } from "./turns.js";
import { showTutorial } from "./tutorial.js";

/** @import { Visit } from "./types.js" */

const DEAL =
  /^(replay|review|turns|try|show|gift)\/([\w-]+)\/(\d{1,9})\/(\d{1,9})(?:\/(\d{1,9}))?$/;
const DAILY = /^daily(?:\/(\d{4}-\d\d-\d\d))?$/;
const DAYS = /^days(?:\/(\d{4}-(?:0[1-9]|1[0-2])))?$/;
const PUZZLE = /^puzzle\/(easy|medium|hard)\/(\d{1,15})$/;
const POSITION = /^(position|solver|solution)\/(.+)$/;

/** @param {Visit} visit @param {string} route */
export async function showRoute(visit, route) {
  const { container, signal } = visit;
  const waiting = html`<p class="learn-waiting" role="status"><span class="lily"></span>${t("learn.waiting")}</p>`;
  showPage(visit, { title: t("learn.title"), back: HUB }, waiting);
  try {
    await show(visit, route.replace(/^learn\/?|\/$/g, ""));
  } catch (error) {
    if (!signal.aborted) showFailure(visit, error, () => showRoute(visit, route));
  }
  // A screen reader begins at the new page's title, unless the page has a better place.
  if (!container.contains(document.activeElement)) container.querySelector("h1")?.focus();
}

/** @param {Visit} visit @param {string} path */
function show(visit, path) {
  if (path === "") return showHub(visit);
  if (path === "tutorial") return showTutorial(visit);
  if (path === "solver") return showSolver(visit);

  const daily = DAILY.exec(path);
  if (daily) return showDaily(visit, daily[1]);
  const days = DAYS.exec(path);
  if (days) return showCalendar(visit, days[1]);
  const puzzle = PUZZLE.exec(path);
  if (puzzle) return showPuzzle(visit, puzzle[1], Number(puzzle[2]));

  const inDeal = DEAL.exec(path);
  if (inDeal) {
    const [, page, room, match, deal, number = 0] = inDeal;
    const place = { room, match: Number(match), deal: Number(deal) };
    const move = Number(number);
    if (page === "replay") return showReplay(visit, place, move);
    if (page === "review" && !move) return showReview(visit, place);
    if (page === "review" || page === "turns") return showTurns(visit, place, move);
    return showTurn(visit, place, move, page);
  }

  const [, page, text] = POSITION.exec(path) ?? [];
  const position = text && readPosition(text);
  if (!position) throw new Refusal("bad_link");
  if (page === "solver") return showSolver(visit, position);
  return page === "solution" ? showSolution(visit, position) : showShared(visit, position);
}

/** @param {Visit} visit @param {unknown} error @param {() => void} retry */
function showFailure(visit, error, retry) {
  if (!(error instanceof Refusal)) throw error;
  const mayPass = visit.room || ["offline", "rate_limited", "unavailable"].includes(error.code);
  showPage(
    visit,
    { title: t("learn.title"), back: HUB },
    html`<div class="learn-waiting">
      <span class="lily"></span>
      <p role="alert">${problemInWords(error)}</p>
      ${mayPass ? button("retry", retry, "primary") : onwardLink(HUB, t("learn.to_hub"))}
    </div>`,
  );
}
