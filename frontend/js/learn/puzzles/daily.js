// The daily puzzle: an exercise that counts time, moves and hints, and outlives the page.

import { html } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { dayAt, noteDay, today } from "../../me/daily.js";
import { confirmFirst } from "../../ui/dialog.js";
import { Exercise } from "../exercise/exercise.js";
import { button } from "../page/frame.js";
import { dailyPuzzle } from "./book.js";
import { clockText, dateText, openResult } from "./daily-result.js";
import { taskOf } from "./numbered.js";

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
  #visit;
  #puzzle;
  #exercise;

  /** @param {Visit} visit @param {Daily} puzzle */
  constructor(visit, puzzle) {
    const { date, number } = puzzle;
    this.#visit = visit;
    this.#puzzle = puzzle;
    const again = () => {
      this.#exercise.attempt();
      this.#exercise.stage.board.focus();
    };
    const showResult = button("result", () => this.#showResult(again), "primary");
    this.#exercise = new Exercise(visit, {
      ...taskOf(puzzle),
      title: number ? t("learn.daily.title", { number }) : dateText(date),
      link: `#/learn/daily/${date}`,
      onward: showResult,
      onChange: (moved) => {
        const board = this.#exercise.stage.board.save();
        this.#note({ moves: this.#day.moves + moved.length, board });
      },
      onHint: () => this.#note({ hints: this.#day.hints + 1 }),
      beforeShowing: (show) => this.#askFirst(show),
      onShown: () => this.#note({ shown: true, board: null }),
      onSolved: (table) => {
        if (this.#day.solved) return;
        // Years of undo would fill the browser's storage.
        this.#note({ solved: true, endedOn: today(), board: null, table });
        setTimeout(() => this.#showResult(again), RESULT_DELAY_MS);
      },
    });
  }

  /** Read afresh each time, since another tab may have the same puzzle. */
  get #day() {
    return dayAt(this.#puzzle.date);
  }

  begin() {
    const { begunOn, board, solved, table } = this.#day;
    if (solved) this.#exercise.finish(table);
    else this.#exercise.attempt(/** @type {Saved | null} */ (board ?? null));
    this.#note({ begunOn: begunOn || today() });
    const tick = () => document.hidden || this.#note({ seconds: this.#day.seconds + 1 });
    const clock = setInterval(tick, 1000);
    this.#visit.signal.addEventListener("abort", () => clearInterval(clock));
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
      </p>`,
    );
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
