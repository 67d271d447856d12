// Learning by doing: each lesson is a position that checks the learner's move.

import { html, nothing, render } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { turnButtons } from "../../board/turn-buttons.js";
import { noteProgress, progressOf } from "../../me/progress.js";
import { among, without } from "../../model/cards.js";
import { icon } from "../../ui/icons.js";
import { button, HUB, helpButton, Stage, wayOut } from "../page/frame.js";
import { LESSONS } from "./lessons.js";

/** @import { Lesson } from "./lessons.js" */
/** @import { Visit } from "../types.js" */

const PLACE = "tutorial";

/** @param {Visit} visit @param {string} [name] of a lesson; with none, the one reached */
export function showTutorial(visit, name) {
  const named = LESSONS.findIndex((lesson) => lesson.name === name);
  const at = named < 0 ? Number(progressOf(PLACE, 0)) : named;
  new Tutorial(visit).teach(at in LESSONS ? at : 0);
}

class Tutorial {
  #at = 0;
  #turns = 0;
  #pager = Object.assign(document.createElement("div"), { className: "learn-pager" });
  #stage;
  #leave;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#stage = new Stage(
      visit,
      { title: t("learn.tutorial"), back: HUB, tools: [this.#pager, helpButton()] },
      { onChange: () => this.#followDraft(), className: "learn-tutorial" },
    );
    this.#leave =
      visit.room?.close ?? (() => location.assign(new URL(wayOut(visit), document.baseURI)));
  }

  /** @param {number} at */
  teach(at) {
    this.#at = at;
    const { action, table, hand, target, rules } = LESSONS[at];
    const muddled = action === "give_up";
    this.#showProgress();
    this.#stage.board.show({
      turnKey: ++this.#turns,
      table,
      hand,
      draft: muddled ? target : null,
      rules,
      opened: !rules?.opening_points,
      mode: "edit",
      freeReset: !muddled,
    });
    this.#followDraft();
  }

  #showProgress() {
    /** @param {"back" | "next"} way @param {number} at */
    const turn = (way, at) =>
      html`<button class="button quiet icon-button" aria-label=${t(`learn.lessons.${way}`)} aria-disabled=${!(at in LESSONS)} @click=${() => at in LESSONS && this.teach(at)}>${icon(way)}</button>`;
    render(
      html`${turn("back", this.#at - 1)}<span>${this.#at + 1}/${LESSONS.length}</span>${turn("next", this.#at + 1)}`,
      this.#pager,
    );
  }

  #followDraft() {
    const stage = this.#stage;
    const { name, action } = LESSONS[this.#at];
    stage.say(t(`learn.lesson.${name}`), t(`learn.lesson.${name}.text`));
    stage.offer(
      turnButtons(stage.board.status(), {
        press: (pressed) => (pressed === "hint" ? this.#demonstrate() : this.#judge(pressed)),
        freeReset: action !== "give_up",
        hints: action === "play",
      }),
    );
  }

  #demonstrate() {
    this.#stage.board.setDraft(LESSONS[this.#at].target);
    this.#stage.say(t("learn.lesson.shown"), t("learn.lesson.shown.text"));
  }

  /** @param {Lesson["action"]} action */
  #judge(action) {
    const { board } = this.#stage;
    const lesson = LESSONS[this.#at];
    const { valid, laid, refusal } = board.status();
    const muddled = lesson.action === "give_up";
    const wanted = action === "play" ? among(lesson.hand, lesson.target.flat()).length : 0;
    if (action === "play" && !valid) {
      board.flagFaults();
      this.#correct(muddled ? "learn.lesson.stuck" : "learn.lesson.invalid");
    } else if (muddled && action === "draw") {
      this.#pass("learn.lesson.mended", lesson.stock.slice(0, 1));
    } else if (action !== lesson.action || laid < wanted || (action === "play" && refusal)) {
      this.#correct(`learn.lesson.${lesson.name}.help`);
    } else {
      this.#pass(`learn.lesson.${lesson.name}`, lesson.stock);
    }
  }

  /** @param {string} key */
  #correct(key) {
    this.#stage.say(t("learn.lesson.not_yet"), t(key), "bad");
  }

  /** @param {string} key of the words @param {string[]} drawn */
  #pass(key, drawn) {
    const stage = this.#stage;
    const lesson = LESSONS[this.#at];
    const table = lesson.action === "play" ? stage.board.draft() : lesson.table;
    const hand = [...without(lesson.hand, table.flat()), ...drawn];
    const isLast = this.#at + 1 === LESSONS.length;
    const next = () => {
      this.teach(this.#at + 1);
      stage.board.focus();
    };
    noteProgress(PLACE, isLast ? 0 : this.#at + 1);
    stage.say(t(`${key}.praise`), t(`${key}.done`), "good");
    const look = "turn-button main primary";
    // The traditional game has been taught where the house rules begin.
    const mayLeave = isLast || (!lesson.rules && LESSONS[this.#at + 1].rules);
    const more = isLast ? nothing : button("more_lessons", next);
    stage.offer(
      mayLeave
        ? html`${more}${button("finish", this.#leave, look)}`
        : button("next_lesson", next, look),
    );
    const freeReset = lesson.action !== "give_up";
    stage.board.show({
      turnKey: ++this.#turns,
      table,
      hand,
      drawn,
      rules: lesson.rules,
      mode: "watch",
      freeReset,
    });
    stage.focusPrimary();
  }
}
