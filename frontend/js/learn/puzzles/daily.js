// The daily puzzle: an exercise that counts time, moves and hints, and outlives the page.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { addDays, dayAt, noteDay, stateAt, today } from "../../me/daily.js";
import { judgePlay } from "../../model/judge.js";
import { confirmFirst } from "../../ui/dialog.js";
import { Exercise } from "../exercise/exercise.js";
import { turnOf } from "../exercise/position.js";
import { button, keepAddress } from "../page/frame.js";
import { dailyPuzzle } from "./book.js";
import { clockText, dateText, openResult } from "./daily-result.js";
import { movesBetween } from "./score.js";
import { taskOf } from "./task.js";

/** @import { Saved } from "../../board/types.js" */
/** @import { Day } from "../../me/daily.js" */
/** @import { Daily, Visit } from "../types.js" */

// The last card lands, and is admired, before the result covers it.
const RESULT_DELAY_MS = 900;

/** @param {Visit} visit */
export async function showDaily(visit, date = today()) {
  new DailyAttempt(visit, await dailyPuzzle(date)).begin();
}

class DailyAttempt {
  #openedOn = today();
  #visit;
  #puzzle;
  #position;
  #exercise;

  /** @param {Visit} visit @param {Daily} puzzle */
  constructor(visit, puzzle) {
    const { date, number } = puzzle;
    const task = taskOf(puzzle);
    this.#visit = visit;
    this.#puzzle = puzzle;
    this.#position = task.position;
    const again = () => {
      this.#exercise.attempt();
      this.#exercise.stage.board.focus();
    };
    const showResult = button("result", () => this.#showResult(again), "primary");
    const movesTo = (/** @type {string[][]} */ table) => movesBetween(task.position.table, table);
    this.#exercise = new Exercise(visit, {
      ...task,
      title: number ? t("learn.daily.title", { number }) : dateText(date),
      link: `#/learn/daily/${date}`,
      onward: showResult,
      onChange: (table) =>
        this.#attempt({ moves: movesTo(table), board: this.#exercise.stage.board.save() }),
      onHint: () => this.#attempt({ hints: this.#day.hints + 1 }),
      beforeShowing: (show) => this.#askFirst(show),
      onShown: (table) => this.#attempt({ shown: true, moves: movesTo(table), board: null }),
      onSolved: (table) => {
        if (this.#day.solved) return;
        // Years of undo would fill the browser's storage.
        this.#note({ solved: true, endedOn: today(), board: null, table });
        setTimeout(() => this.#showResult(again), RESULT_DELAY_MS);
      },
    });
  }

  /** Read afresh each time, since another tab or device may have the same puzzle. */
  get #day() {
    return dayAt(this.#puzzle.date);
  }

  begin() {
    const { solved, shown, table, board, hints } = this.#day;
    const position = this.#position;
    // What was kept may be of the puzzle that this day had before an upgrade.
    if (solved) {
      const fits =
        table?.every(Array.isArray) && !judgePlay(table, turnOf(position), position.rules);
      this.#exercise.finish(fits ? table : null);
    } else {
      this.#exercise.attempt(/** @type {Saved | null} */ (board ?? null));
    }
    const moves = movesBetween(position.table, this.#exercise.stage.board.draft());
    const text = JSON.stringify(board ?? "");
    const isOfOther = board && !position.hand.every((card) => text.includes(card));
    if (shown) this.#note({});
    else if (isOfOther) this.#note({ moves, seconds: 0, hints: 0, begunOn: "", board: null });
    else this.#note(board || hints ? { moves } : { moves, begunOn: "" });

    const tick = () => document.hidden || this.#note({ seconds: this.#day.seconds + 1 });
    const clock = setInterval(tick, 1000);
    this.#visit.signal.addEventListener("abort", () => clearInterval(clock));
  }

  /** Looking is no attempt: this is. A reload then comes back to it, midnight or not. @param {Partial<Day>} change */
  #attempt(change) {
    if (!this.#day.begunOn) keepAddress(this.#visit, `#/learn/daily/${this.#puzzle.date}`);
    this.#note({ ...change, begunOn: this.#day.begunOn || today() });
  }

  /** A result stands, however often the puzzle is played again. @param {Partial<Day>} change */
  #note(change) {
    if (!this.#day.solved) noteDay(this.#puzzle.date, change);
    const { moves, seconds } = this.#day;
    const { date, par } = this.#puzzle;
    this.#exercise.stage.setAside(
      html`<p class="learn-meter">
          <span>${dateText(date, "short")}</span>
          <span data-meter="moves" title=${t("learn.daily.moves.note")}>${t("learn.daily.moves")} <b>${moves}</b></span>
          <span>${t("learn.daily.par")} <b>${par}</b></span>
          <b data-meter="time">${clockText(seconds)}</b>
        </p>
        ${this.#otherDay()}`,
    );
  }

  /** Across midnight: today's puzzle from a page left open, or from today's the one half done. */
  #otherDay() {
    const now = today();
    const eve = addDays(now, -1);
    /** @param {string} date @param {string} label */
    const offer = (date, label) =>
      html`<a class="button small learn-other-day" data-action="other_day" href="#/learn/daily/${date}">${label}</a>`;
    const isPassed = this.#puzzle.date === eve || this.#openedOn !== now;
    if (isPassed && this.#puzzle.date !== now && stateAt(now) === "new")
      return offer(now, t("learn.daily.go"));
    const isUnfinished = stateAt(eve) === "begun" && dayAt(eve).board;
    return this.#puzzle.date === now && isUnfinished ? offer(eve, t("learn.daily.eve")) : nothing;
  }

  /** @param {() => void} show */
  #askFirst(show) {
    const { solved, shown } = this.#day;
    if (solved || shown) return show();
    confirmFirst(t("learn.daily.show"), t("learn.daily.show.text"), t("learn.show_me"), show);
  }

  /** @param {() => void} again */
  #showResult(again) {
    const isCovered = document.querySelector("dialog[open]");
    if (!this.#visit.signal.aborted && !isCovered) openResult(this.#puzzle, again);
  }
}
