// Which learning page an address names.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { Refusal } from "../net/api.js";
import { HUB, showPage } from "./frame.js";
import { showHub } from "./hub.js";
import { readPosition } from "./position.js";
import { problemInWords } from "./problems.js";
import { showDaily, showPuzzle, showShared } from "./puzzles.js";
import { showReplay } from "./replay.js";
import { showReview, showTurn } from "./review.js";
import { showSolution, showSolver } from "./solver.js";
import { showTutorial } from "./tutorial.js";

/** @import { Visit } from "./types.js" */

needs({ styles: ["learn/pages", "learn/solver"] });

const DEAL = /^(replay|review|try|show)\/([\w-]+)\/(\d{1,9})\/(\d{1,9})(?:\/(\d{1,9}))?$/;
const PUZZLE = /^puzzle\/(easy|medium|hard)\/(\d{1,15})$/;
const POSITION = /^(position|solver|solution)\/(.+)$/;

/**
 * @param {HTMLElement} container
 * @param {string} route
 * @param {AbortSignal} signal
 */
export async function showRoute(container, route, signal) {
  const visit = { container, signal };
  const waiting = html`<p class="learn-waiting" role="status"><span class="lily"></span>${t("learn.waiting")}</p>`;
  showPage(visit, { title: t("learn.title"), back: HUB }, waiting);
  try {
    await show(visit, route.replace(/^learn\/?|\/$/g, ""));
    // A screen reader begins at the new page's title, unless the page has a better place.
    if (document.activeElement === document.body) container.querySelector("h1")?.focus();
  } catch (error) {
    if (!signal.aborted) showFailure(visit, error, () => showRoute(container, route, signal));
  }
}

/** @param {Visit} visit @param {string} path */
function show(visit, path) {
  if (path === "") return showHub(visit);
  if (path === "tutorial") return showTutorial(visit);
  if (path === "daily") return showDaily(visit);
  if (path === "solver") return showSolver(visit);

  const puzzle = PUZZLE.exec(path);
  if (puzzle) return showPuzzle(visit, puzzle[1], Number(puzzle[2]));

  const inDeal = DEAL.exec(path);
  if (inDeal) {
    const [, page, room, match, deal, move = 0] = inDeal;
    const place = { room, match: Number(match), deal: Number(deal) };
    if (page === "replay") return showReplay(visit, place, Number(move));
    if (page === "review") return showReview(visit, place, Number(move));
    return showTurn(visit, place, Number(move), { solved: page === "show" });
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
  const mayPass = ["offline", "rate_limited", "unavailable"].includes(error.code);
  showPage(
    visit,
    { title: t("learn.title"), back: HUB },
    html`<section class="panel stack">
      <p role="alert">${problemInWords(error)}</p>
      ${
        mayPass
          ? html`<button class="button primary" @click=${retry}>${t("learn.retry")}</button>`
          : html`<a class="button primary" href=${HUB}>${t("learn.to_hub")}</a>`
      }
    </section>`,
  );
}
