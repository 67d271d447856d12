// For people at a real table: tap in the cards, and see the best play.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { cardElement } from "../board/card.js";
import { cardName, describeFault, shortNames, spokenNames } from "../board/words.js";
import { JOKER } from "../model/cards.js";
import { arrange, isMeld } from "../model/melds.js";
import { Entry } from "./entry.js";
import { HUB, icon, keepAddress, Stage, shareButton, showPage } from "./frame.js";
import { keypad } from "./keypad.js";
import { copiesLeft, surplusOf, USUAL_RULES, writePosition } from "./position.js";
import { solvedPosition } from "./puzzles.js";
import { walkThrough } from "./walkthrough.js";

/** @import { Position, PositionRules, Visit } from "./types.js" */

const CHOICES = { ace: ["both", "low", "high", "wrap"], decks: [2, 3], jokers: [0, 2, 4] };

/** @param {Visit} visit @param {Position} [position] */
export function showSolver(visit, position = { table: [], hand: [], rules: USUAL_RULES }) {
  new SolverForm(visit, position).draw();
}

/** @param {Visit} visit @param {Position} faces */
export async function showSolution(visit, faces) {
  const { position, solution } = await solvedPosition(faces);
  const text = writePosition(faces);
  const back = `#/learn/solver/${text}`;
  const tools = shareButton(() => `#/learn/position/${text}`);
  const stage = new Stage(visit, { title: t("learn.solver"), back, tools });
  const onward = html`<a class="button" href=${back}>${t("learn.solver.edit")}</a>`;
  // Real cards are slower than any timer, so the player sets the pace.
  walkThrough(stage, position, solution, { playing: false, onward, signal: visit.signal });
}

/** Why a position cannot be solved yet, if it cannot. @param {Position} position */
function obstacleIn(position) {
  const { table, hand, rules } = position;
  const faulty = table.find((meld) => !isMeld(meld, rules));
  const surplus = surplusOf(position);
  if (faulty) return describeFault(faulty, rules);
  if (surplus.length) return t("learn.solver.surplus", { cards: shortNames(surplus) });
  return hand.length ? "" : t("learn.solver.no_hand");
}

class SolverForm {
  #problem = "";
  #visit;
  #entry;

  /** @param {Visit} visit @param {Position} position */
  constructor(visit, position) {
    this.#visit = visit;
    this.#entry = new Entry(position);
  }

  /** @param {() => void} change */
  #edit(change) {
    change();
    this.#problem = "";
    keepAddress(`#/learn/solver/${writePosition(this.#entry.position)}`);
    this.draw();
    this.#visit.container.querySelector("[data-target]")?.scrollIntoView({ block: "nearest" });
  }

  #solve() {
    const { position } = this.#entry;
    this.#problem = obstacleIn(position);
    if (this.#problem) this.draw();
    else location.hash = `#/learn/solution/${writePosition(position)}`;
  }

  draw() {
    const entry = this.#entry;
    // A link, so that the browser's Back undoes it.
    const blank = writePosition({ table: [], hand: [], rules: entry.rules });
    const clear = html`<a class="button quiet" data-action="clear" href="#/learn/solver/${blank}">${t("learn.solver.clear")}</a>`;
    showPage(
      this.#visit,
      { title: t("learn.solver"), back: HUB, tools: clear },
      html`<div class="learn-entry">
          <section>
            <h2>${t("learn.solver.table")}</h2>
            <div class="learn-groups">${entry.melds.map((meld) => this.#group(meld))}</div>
          </section>
          <section>
            <h2>${t("learn.solver.hand")}</h2>
            <div class="learn-groups">${this.#group(entry.hand)}</div>
          </section>
          <details>
            <summary>${t("learn.solver.rules")}</summary>
            ${this.#option("ace")}${this.#option("decks")}${this.#option("jokers")}
          </details>
        </div>
        ${this.#keys()}`,
    );
  }

  /** @param {string[]} group a meld or the hand */
  #group(group) {
    const entry = this.#entry;
    const isHand = group === entry.hand;
    const cards = (isHand ? group : arrange(group, entry.rules)).map(
      (face) =>
        html`<button class="learn-entered" data-face=${face} aria-label=${t("learn.solver.remove", { card: cardName(face) })} @click=${() => this.#edit(() => entry.remove(group, face))}>${cardElement(face)}</button>`,
    );
    const label = isHand
      ? t("learn.solver.to_hand")
      : t(group.length ? "learn.solver.to_meld" : "learn.solver.new", {
          cards: spokenNames(group),
        });
    const aimed = group === entry.target;
    const faulty = !isHand && group.length > 0 && !isMeld(group, entry.rules);
    return html`<div class="learn-group" data-group=${isHand ? "hand" : "meld"} ?data-target=${aimed} ?data-faulty=${faulty}>
      ${cards}
      <button class="learn-aim" aria-label=${label} aria-pressed=${aimed} @click=${() => this.#edit(() => entry.aim(group))}>${group.length ? "+" : `+ ${label}`}</button>
    </div>`;
  }

  /** @param {keyof PositionRules} name */
  #option(name) {
    const entry = this.#entry;
    /** @param {{target: HTMLSelectElement}} event */
    const choose = ({ target }) =>
      this.#edit(() => {
        entry.rules = { ...entry.rules, [name]: CHOICES[name][target.selectedIndex] };
      });
    const options = CHOICES[name].map(
      (value) =>
        html`<option .selected=${value === entry.rules[name]}>${name === "ace" ? t(`option.ace.${value}`) : value}</option>`,
    );
    return html`<label class="option"><span>${t(`option.${name}`)}</span><select name=${name} @change=${choose}>${options}</select></label>`;
  }

  #keys() {
    const entry = this.#entry;
    const add = (/** @type {string} */ face) => this.#edit(() => entry.add(face));
    const isSpent = (/** @type {string} */ face) => copiesLeft(entry.position, face) < 1;
    const inHand = entry.target === entry.hand;
    const swap = () => entry.aim(inHand ? entry.melds[entry.melds.length - 1] : entry.hand);
    const advice = t(inHand ? "learn.solver.advice.hand" : "learn.solver.advice.table");
    const joker = html`<button class="button" data-face=${JOKER} aria-disabled=${isSpent(JOKER)} @click=${() => add(JOKER)}>${t("learn.solver.joker")}</button>`;
    return html`<div class="learn-keys">
      <p role="status" class=${this.#problem ? "problem" : "soft"}>${this.#problem || advice}</p>
      <p class="visually-hidden" aria-live="polite">${spokenNames(entry.target)}</p>
      ${keypad(add, isSpent)}
      <div class="row">
        <button class="button icon-button" data-action="erase" aria-label=${t("learn.solver.erase")} title=${t("learn.solver.erase")} @click=${() => this.#edit(() => entry.erase())}>${icon("erase")}</button>
        ${entry.rules.jokers ? joker : nothing}
        <button class="button" data-action="swap" @click=${() => this.#edit(swap)}>${t(inHand ? "learn.solver.now_table" : "learn.solver.now_hand")}</button>
        <button class="button primary" data-action="solve" @click=${() => this.#solve()}>${t("learn.solver.solve")}</button>
      </div>
    </div>`;
  }
}
