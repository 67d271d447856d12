// Learning by doing: each lesson is a position that checks the learner's move.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { recall, remember } from "../../base/storage.js";
import { turnButtons } from "../../board/turn-buttons.js";
import { among, without } from "../../model/cards.js";
import { button, HUB, helpButton, Stage, wayOut } from "../page/frame.js";
import { LESSONS } from "./lessons.js";

/** @import { Lesson } from "./lessons.js" */
/** @import { Visit } from "../types.js" */

const PLACE = "tutorial";

/** @param {Visit} visit */
export function showTutorial(visit) {
  const at = Number(recall(PLACE, 0));
  new Tutorial(visit).teach(at in LESSONS ? at : 0);
}

class Tutorial {
  #at = 0;
  #turns = 0;
  #stage;
  #leave;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#stage = new Stage(
      visit,
      { title: t("learn.tutorial"), back: HUB, tools: helpButton() },
      { onChange: () => this.#followDraft(), className: "learn-tutorial" },
    );
    this.#leave =
      visit.room?.close ?? (() => location.assign(new URL(wayOut(visit), document.baseURI)));
  }

  /** @param {number} at */
  teach(at) {
    this.#at = at;
    remember(PLACE, at);
    const { action, table, hand, target } = LESSONS[at];
    const muddled = action === "give_up";
    this.#showProgress();
    this.#stage.board.show({
      turnKey: ++this.#turns,
      table,
      hand,
      draft: muddled ? target : null,
      mode: "edit",
      freeReset: !muddled,
    });
    this.#followDraft();
  }

  #showProgress() {
    const steps = LESSONS.map(
      ({ name }, at) =>
        html`<button aria-label="${at + 1}. ${t(`learn.lesson.${name}`)}" aria-current=${at === this.#at ? "step" : nothing} @click=${() => this.teach(at)}></button>`,
    );
    this.#stage.setAside(
      html`<div class="learn-lessons" role="group" aria-label=${t("learn.lessons")}>${steps}</div>`,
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
    const { valid, laid } = board.status();
    const muddled = lesson.action === "give_up";
    const wanted = action === "play" ? among(lesson.hand, lesson.target.flat()).length : 0;
    if (action === "play" && !valid) {
      board.flagFaults();
      this.#correct(muddled ? "learn.lesson.stuck" : "learn.lesson.invalid");
    } else if (muddled && action === "draw") {
      this.#pass("learn.lesson.mended", lesson.stock.slice(0, 1));
    } else if (action !== lesson.action || laid < wanted) {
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
      stage.ignoreNextTap();
      stage.board.focus();
    };
    remember(PLACE, isLast ? null : this.#at + 1);
    stage.say(t(`${key}.praise`), t(`${key}.done`), "good");
    const look = "turn-button main primary";
    stage.offer(isLast ? button("finish", this.#leave, look) : button("next_lesson", next, look));
    stage.ignoreNextTap();
    const freeReset = lesson.action !== "give_up";
    stage.board.show({ turnKey: ++this.#turns, table, hand, drawn, mode: "watch", freeReset });
    stage.focusPrimary();
  }
}
