// Which learning page an address names. Each is fetched when it is first opened.

import { html } from "../../vendor/lit-html.js";
import { t, useWording, wording } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { refreshProfile } from "../me/profile.js";
import { Refusal } from "../net/api.js";
import { readPosition } from "./exercise/position.js";
import { button, HUB, onwardLink, showPage } from "./page/frame.js";
import { problemInWords } from "./page/problems.js";

/** @import { Visit } from "./types.js" */

const DEAL =
  /^(replay|review|turns|try|show|gift)\/([\w-]+)\/(\d{1,9})\/(\d{1,9})(?:\/(\d{1,9}))?$/;
const PROFILE_PATIENCE_MS = 1500;

/** @template Module @param {Promise<Module>} importing */
const fetched = (importing) =>
  load(importing).catch(() => Promise.reject(new Refusal("not_loaded")));

/** For a page that shows what my other devices have done. @template Module @param {Promise<Module>} importing */
async function synced(importing) {
  const patience = new Promise((resolve) => setTimeout(resolve, PROFILE_PATIENCE_MS));
  return (await Promise.all([fetched(importing), Promise.race([refreshProfile(), patience])]))[0];
}

/** @type {[RegExp, (visit: Visit, ...parts: string[]) => Promise<unknown>][]} */
const PAGES = [
  [/^$/, async (visit) => (await synced(import("./hub.js"))).showHub(visit)],
  [
    /^tutorial(?:\/(\w+))?$/,
    async (visit, name) =>
      (await fetched(import("./tutorial/tutorial.js"))).showTutorial(visit, name),
  ],
  [
    /^strategy$/,
    async (visit) => (await fetched(import("./tutorial/strategy.js"))).showStrategy(visit),
  ],
  [
    /^practice$/,
    async (visit) => (await synced(import("./puzzles/practice.js"))).showPractice(visit),
  ],
  [
    /^daily(?:\/(\d{4}-\d\d-\d\d))?$/,
    async (visit, date) => (await synced(import("./puzzles/daily.js"))).showDaily(visit, date),
  ],
  [
    /^days(?:\/(2\d{3}-(?:0[1-9]|1[0-2])))?$/,
    async (visit, month) =>
      (await synced(import("./puzzles/calendar.js"))).showCalendar(visit, month),
  ],
  [
    /^puzzle\/(easy|medium|hard)\/(\d{1,15})$/,
    async (visit, level, n) =>
      (await fetched(import("./puzzles/linked.js"))).showNumbered(visit, level, Number(n)),
  ],
  [
    /^position\/(.+)$/,
    async (visit, text) =>
      (await fetched(import("./puzzles/linked.js"))).showShared(visit, positionIn(text)),
  ],
  [
    /^solver(?:\/(.+))?$/,
    async (visit, text) =>
      (await fetched(import("./solver/solver.js"))).showSolver(
        visit,
        text ? positionIn(text) : undefined,
      ),
  ],
  [
    /^solution\/(.+)$/,
    async (visit, text) =>
      (await fetched(import("./solver/solver.js"))).showSolution(visit, positionIn(text)),
  ],
  [DEAL, showDeal],
];

/** @param {Omit<Visit, "reopen">} place @param {string} route */
export async function showRoute(place, route) {
  const life = new AbortController();
  const worded = wording();
  place.signal.addEventListener("abort", () => life.abort(), { signal: life.signal });
  life.signal.addEventListener("abort", () => useWording(worded));
  const reopen = () => {
    life.abort();
    showRoute(place, route);
  };
  const visit = { ...place, signal: life.signal, reopen };
  const waiting = html`<p class="learn-waiting" role="status"><span class="lily"></span>${t("learn.waiting")}</p>`;
  showPage(visit, { title: t("learn.title"), back: HUB }, waiting);
  try {
    await show(visit, route.replace(/^learn\/?|\/$/g, ""));
  } catch (error) {
    if (!life.signal.aborted) showFailure(visit, error);
  }
  // A screen reader begins at the new page's title, unless the page has a better place.
  const { container } = place;
  if (!container.contains(document.activeElement)) container.querySelector("h1")?.focus();
}

/** @param {Visit} visit @param {string} path */
function show(visit, path) {
  for (const [pattern, page] of PAGES) {
    const found = pattern.exec(path);
    if (found) return page(visit, ...found.slice(1));
  }
  throw new Refusal("bad_link");
}

/** @param {string} text */
function positionIn(text) {
  const position = readPosition(text);
  if (!position) throw new Refusal("bad_link");
  return position;
}

/** @param {Visit} visit @param {string[]} parts of the address */
async function showDeal(visit, ...[page, room, match, deal, number = "0"]) {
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

/** @param {Visit} visit @param {unknown} error */
function showFailure(visit, error) {
  if (!(error instanceof Refusal)) throw error;
  // A browser never asks again for a module that failed.
  const again = error.code === "not_loaded" ? () => location.reload() : visit.reopen;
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
