// Which learning page an address names. Each is fetched when it is first opened.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { Refusal } from "../net/api.js";
import { readPosition } from "./exercise/position.js";
import { button, HUB, onwardLink, showPage } from "./page/frame.js";
import { problemInWords } from "./page/problems.js";

/** @import { Visit } from "./types.js" */

const DEAL =
  /^(replay|review|turns|try|show|gift)\/([\w-]+)\/(\d{1,9})\/(\d{1,9})(?:\/(\d{1,9}))?$/;
const DAILY = /^daily(?:\/(\d{4}-\d\d-\d\d))?$/;
const DAYS = /^days(?:\/(2\d{3}-(?:0[1-9]|1[0-2])))?$/;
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

/** @template Module @param {Promise<Module>} importing */
const fetched = (importing) =>
  load(importing).catch(() => Promise.reject(new Refusal("not_loaded")));

/** @param {Visit} visit @param {string} path */
async function show(visit, path) {
  if (path === "") return (await fetched(import("./hub.js"))).showHub(visit);
  if (path === "tutorial")
    return (await fetched(import("./tutorial/tutorial.js"))).showTutorial(visit);
  if (path === "solver") return (await fetched(import("./solver/solver.js"))).showSolver(visit);

  const daily = DAILY.exec(path);
  if (daily) return (await fetched(import("./puzzles/daily.js"))).showDaily(visit, daily[1]);
  const days = DAYS.exec(path);
  if (days) return (await fetched(import("./puzzles/calendar.js"))).showCalendar(visit, days[1]);
  const [, level, number] = PUZZLE.exec(path) ?? [];
  if (level)
    return (await fetched(import("./puzzles/numbered.js"))).showPuzzle(
      visit,
      level,
      Number(number),
    );
  const inDeal = DEAL.exec(path);
  if (inDeal) return showDeal(visit, inDeal);

  const [, page, text] = POSITION.exec(path) ?? [];
  const position = text && readPosition(text);
  if (!position) throw new Refusal("bad_link");
  if (page === "position")
    return (await fetched(import("./puzzles/numbered.js"))).showShared(visit, position);
  const { showSolver, showSolution } = await fetched(import("./solver/solver.js"));
  return (page === "solver" ? showSolver : showSolution)(visit, position);
}

/** @param {Visit} visit @param {string[]} parts of the address */
async function showDeal(visit, [, page, room, match, deal, number = "0"]) {
  const place = { room, match: Number(match), deal: Number(deal) };
  const move = Number(number);
  if (page === "replay")
    return (await fetched(import("./study/replay.js"))).showReplay(visit, place, move);
  if (page === "review" && !move)
    return (await fetched(import("./study/review.js"))).showReview(visit, place);
  const { showTurn, showTurns } = await fetched(import("./study/turns.js"));
  const isList = page === "review" || page === "turns";
  return isList ? showTurns(visit, place, move) : showTurn(visit, place, move, page);
}

/** @param {Visit} visit @param {unknown} error @param {() => void} retry */
function showFailure(visit, error, retry) {
  if (!(error instanceof Refusal)) throw error;
  // A browser never asks again for a module that failed.
  const again = error.code === "not_loaded" ? () => location.reload() : retry;
  const mayPass =
    visit.room || ["offline", "not_loaded", "rate_limited", "unavailable"].includes(error.code);
  showPage(
    visit,
    { title: t("learn.title"), back: HUB },
    html`<div class="learn-waiting">
      <span class="lily"></span>
      <p role="alert">${problemInWords(error)}</p>
      ${mayPass ? button("retry", again, "primary") : onwardLink(HUB, t("learn.to_hub"))}
    </div>`,
  );
}
