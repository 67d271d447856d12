// For people at a real table: tap in the cards, and see the best play.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { recall, remember } from "../../base/storage.js";
import { cardElement } from "../../board/card.js";
import { cardName, describeFault, shortNames, showsTiles, spokenNames } from "../../board/words.js";
import { arrange, isMeld } from "../../model/melds.js";
import { icon, iconButton } from "../../ui/icons.js";
import { readPosition, surplusOf, USUAL_RULES, writePosition } from "../exercise/position.js";
import { solvedPosition } from "../exercise/solve.js";
import { walkThrough } from "../exercise/walkthrough.js";
import { HUB, keepAddress, Stage, shareButton, showPage, useGame } from "../page/frame.js";
import { Entry } from "./entry.js";
import { keypad } from "./keypad.js";
import { gameChoice, openSolverRules } from "./rules.js";

/** @import { Position, PositionRules, Visit } from "../types.js" */

needs({ styles: ["learn/solver"] });

const KEPT = "solver";

/** @param {Visit} visit @param {Position | null} [position] */
export function showSolver(visit, position = readPosition(String(recall(KEPT, "")))) {
  new SolverPage(visit, position ?? { table: [], hand: [], rules: USUAL_RULES }).keep();
}

/** @param {Visit} visit @param {Position} faces */
export async function showSolution(visit, faces) {
  const { position, solution } = await solvedPosition(faces);
  useGame(visit, faces.rules);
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

class SolverPage {
  #problem = "";
  #visit;
  #entry;

  /** @param {Visit} visit @param {Position} position */
  constructor(visit, position) {
    this.#visit = visit;
    this.#entry = new Entry(position);
  }

  /** Shows the entry, and keeps it for a reload and for the next visit. */
  keep() {
    const text = writePosition(this.#entry.position);
    this.#draw();
    remember(KEPT, text);
    keepAddress(this.#visit, `#/learn/solver/${text}`);
  }

  /** @param {() => void} change */
  #edit(change) {
    change();
    this.#problem = "";
    this.keep();
    this.#visit.container.querySelector("[data-target]")?.scrollIntoView({ block: "nearest" });
  }

  #solve() {
    const { position } = this.#entry;
    this.#problem = obstacleIn(position);
    if (this.#problem) this.#draw();
    else location.hash = `#/learn/solution/${writePosition(position)}`;
  }

  /** @param {PositionRules} rules */
  #setRules = (rules) =>
    this.#edit(() => {
      this.#entry.rules = rules;
    });

  #draw() {
    const entry = this.#entry;
    useGame(this.#visit, entry.rules);
    // A link, so that the browser's Back undoes it.
    const blank = writePosition({ table: [], hand: [], rules: entry.rules });
    const label = t("learn.solver.clear");
    const tools = html`${iconButton("settings", t("learn.solver.rules"), () => openSolverRules(entry.rules, this.#setRules))}
      <a class="button quiet icon-button" data-action="clear" href="#/learn/solver/${blank}" aria-label=${label} title=${label}>${icon("trash")}</a>`;
    const melds = entry.melds.map((meld, index) => [this.#group(meld), this.#doubt(index)]);
    showPage(
      this.#visit,
      { title: t("learn.solver"), back: HUB, tools },
      html`<div class="learn-entry">
          <section class="learn-groups">
            <h2 class="eyebrow">${t("learn.solver.table")}</h2>
            ${melds}${entry.melds.length > 1 ? nothing : html`${gameChoice(entry.rules, this.#setRules)}<p class="soft">${t("learn.solver.advice")}</p>`}
          </section>
          <section class="learn-groups">
            <h2 class="eyebrow">${t("learn.solver.hand")}</h2>
            ${this.#group(entry.hand)}
          </section>
        </div>
        ${this.#keys()}`,
      `learn-solver ${showsTiles() ? "learn-tiles" : ""}`,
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
    const faulty = !isHand && !aimed && group.length > 0 && !isMeld(group, entry.rules);
    return html`<div class="learn-group" data-group=${isHand ? "hand" : "meld"} ?data-target=${aimed} ?data-faulty=${faulty}>
      ${cards}
      <button class="learn-aim" aria-label=${label} aria-pressed=${aimed} @click=${() => this.#edit(() => entry.aim(group))}>+</button>
    </div>`;
  }

  /** Where the parting was a guess between two, a button makes it the other. @param {number} index */
  #doubt(index) {
    const doubt = this.#entry.doubtAfter(index);
    if (!doubt) return nothing;
    const label = t("learn.solver.shift", { card: cardName(doubt.face) });
    return html`<button class="button small learn-shift" data-action="shift" aria-label=${label} title=${label} @click=${() => this.#edit(() => this.#entry.shift(index))}>${icon("swap")}${shortNames([doubt.face])}</button>`;
  }

  #keys() {
    const entry = this.#entry;
    const pad = keypad({
      add: (face) => this.#edit(() => entry.add(face)),
      canAdd: (face) => entry.canAdd(face),
      erase: () => this.#edit(() => entry.erase()),
    });
    const aim = (/** @type {string[]} */ group) => () => this.#edit(() => entry.aim(group));
    return html`<div class="learn-keys">
      ${this.#problem ? html`<p role="alert" class="problem">${this.#problem}</p>` : nothing}
      <p class="visually-hidden" aria-live="polite">${spokenNames(entry.target)}</p>
      ${pad}
      <div class="row filled">
        <button class="button" data-action="new_meld" @click=${aim(entry.blank)}>${t("learn.solver.new")}</button>
        <button class="button" data-action="to_hand" @click=${aim(entry.hand)}>${t("learn.solver.hand")}</button>
        <button class="button primary" data-action="solve" @click=${() => this.#solve()}>${t("learn.solver.solve")}</button>
      </div>
    </div>`;
  }
}
