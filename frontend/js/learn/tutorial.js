// Learning by doing: each lesson is a position that checks the learner's move.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { among, without } from "../model/cards.js";
import { boardHelp, button, HUB, Stage } from "./frame.js";
import { LESSONS } from "./lessons.js";

/** @import { Heading } from "./frame.js" */
/** @import { Lesson } from "./lessons.js" */
/** @import { Visit } from "./types.js" */

/** @type {Lesson["action"][]} */
const ACTIONS = ["play", "draw", "give_up"];

/** @param {Visit} visit */
export function showTutorial(visit) {
  const heading = { title: t("learn.tutorial"), back: HUB };
  const leave = () =>
    location.assign(new URL(visit.container.dataset.back ?? "./", document.baseURI));
  new Tutorial(visit, heading, leave).teach(0);
}

/** @param {HTMLElement} container @param {() => void} onDone @param {AbortSignal} signal */
export function embedTutorial(container, onDone, signal) {
  new Tutorial({ container, signal }, null, onDone).teach(0);
}

class Tutorial {
  #at = 0;
  #turns = 0;
  #stage;
  #onDone;

  /** @param {Visit} visit @param {Heading | null} heading @param {() => void} onDone */
  constructor(visit, heading, onDone) {
    this.#stage = new Stage(visit, heading, { onChange: () => this.#followDraft() });
    this.#onDone = onDone;
  }

  /** @param {number} at */
  teach(at) {
    this.#at = at;
    const { action, table, hand, target } = LESSONS[at];
    const muddled = action === "give_up";
    this.#instruct();
    this.#showProgress();
    this.#offerActions(action !== "play");
    this.#stage.board.show({
      turnKey: ++this.#turns,
      table,
      hand,
      draft: muddled ? target : null,
      mode: "edit",
      freeReset: !muddled,
    });
  }

  /** @param {"text" | "done"} part */
  #instruct(part = "text") {
    const key = `learn.lesson.${LESSONS[this.#at].name}`;
    const done = part === "done";
    this.#stage.say(t(done ? `${key}.praise` : key), t(`${key}.${part}`), done ? "good" : "plain");
  }

  #showProgress() {
    const steps = LESSONS.map(
      ({ name }, at) =>
        html`<button aria-label="${at + 1}. ${t(`learn.lesson.${name}`)}" aria-current=${at === this.#at ? "step" : nothing} @click=${() => this.teach(at)}>${at + 1}</button>`,
    );
    this.#stage.setAside(
      html`<div class="learn-lessons" role="group" aria-label=${t("learn.lessons")}>${steps}</div>${boardHelp()}`,
    );
  }

  /** A lesson has the buttons taught so far. @param {boolean} ready the right one stands out */
  #offerActions(ready) {
    const wanted = LESSONS[this.#at].action;
    const actions = ACTIONS.slice(0, ACTIONS.indexOf(wanted) + 1).map((action) =>
      button(action, () => this.#judge(action), {
        primary: ready && action === wanted,
        label: t(`action.${action}`),
      }),
    );
    const help = wanted === "play" ? button("show_me", () => this.#demonstrate()) : nothing;
    this.#stage.offer(html`${help}${actions}`);
  }

  #followDraft() {
    const { action } = LESSONS[this.#at];
    this.#instruct();
    this.#offerActions(action !== "play" || (this.#stage.board.status().valid && !this.#unlaid()));
  }

  /** How many more cards the lesson wants on the table. */
  #unlaid() {
    const { hand, target } = LESSONS[this.#at];
    return among(hand, target.flat()).length - this.#stage.board.status().laid;
  }

  #demonstrate() {
    this.#stage.board.setDraft(LESSONS[this.#at].target);
    this.#stage.say(t("learn.lesson.shown"), t("learn.lesson.shown.text"));
  }

  /** @param {Lesson["action"]} action */
  #judge(action) {
    const { board } = this.#stage;
    const lesson = LESSONS[this.#at];
    if (action !== "give_up" && !board.status().valid) {
      board.flagFaults();
      const stuck = lesson.action === "give_up";
      this.#correct(stuck ? "learn.lesson.stuck" : "learn.lesson.invalid");
    } else if (action !== lesson.action || (action === "play" && this.#unlaid() > 0)) {
      this.#correct(`learn.lesson.${lesson.name}.help`);
    } else {
      this.#pass();
    }
  }

  /** @param {string} key */
  #correct(key) {
    this.#stage.say(t("learn.lesson.not_yet"), t(key), "bad");
  }

  #pass() {
    const stage = this.#stage;
    const lesson = LESSONS[this.#at];
    const table = lesson.action === "play" ? stage.board.draft() : lesson.table;
    const hand = [...without(lesson.hand, table.flat()), ...lesson.stock];
    const next = () => {
      this.teach(this.#at + 1);
      stage.board.focus();
    };
    this.#instruct("done");
    stage.offer(
      this.#at + 1 < LESSONS.length
        ? button("next_lesson", next, { primary: true })
        : button("finish", this.#onDone, { primary: true }),
    );
    const freeReset = lesson.action !== "give_up";
    const turnKey = ++this.#turns;
    stage.board.show({ turnKey, table, hand, drawn: lesson.stock, mode: "watch", freeReset });
    stage.focusPrimary();
  }
}
