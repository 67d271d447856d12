// Every turn of a finished deal against the solver, and any one of them to try.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { shortNames } from "../../board/words.js";
import { Refusal } from "../../net/api.js";
import { playerName } from "../../ui/avatar.js";
import { sentence } from "../../ui/sentence.js";
import { Exercise } from "../exercise/exercise.js";
import { solve } from "../exercise/solve.js";
import { onwardLink, showPage } from "../page/frame.js";
import { dealAddress } from "../page/links.js";
import { positionAt } from "./missed.js";
import { reviewOf } from "./source.js";
import { Study } from "./study.js";

/** @import { DealPlace, TurnReview, Visit } from "../types.js" */

needs({ styles: ["learn/review"] });

const EVERYONE = -1;

/** @param {Visit} visit @param {DealPlace} place @param {number} move the turn to bring into view */
export async function showTurns(visit, place, move) {
  const [study, { turns }] = await Promise.all([Study.open(visit, place), reviewOf(place)]);

  /** @param {number} chosen */
  function draw(chosen) {
    const listed = turns.filter(({ seat }) => chosen === EVERYONE || seat === chosen);
    showPage(
      visit,
      { title: t("learn.review.turns"), back: dealAddress("review", place) },
      html`${study.peoplePicker(chosen, (seat) => draw(seat === chosen ? EVERYONE : seat))}
        <p class="soft learn-footnote">${t("learn.review.choice")}</p>
        <ol class="learn-turns">${listed.map((turn) => turnRow(turn, study))}</ol>`,
    );
  }

  draw(EVERYONE);
  const row = visit.container.querySelector(`[data-move="${move}"]`);
  row?.scrollIntoView({ block: "center" });
  row?.querySelector("a")?.focus({ preventScroll: true });
}

/** @param {TurnReview} turn @param {Study} study */
function turnRow({ move, seat, held, laid, most, taken_by }, { place, people }) {
  const missed = most !== null && laid < most;
  const verdict =
    missed && most === held ? "out" : most ? "laid" : most === 0 ? "nothing" : "unjudged";
  const kind = taken_by ?? verdict;
  const pips = Array.from(
    { length: most ?? 0 },
    (_, index) => html`<i class=${index < laid ? "laid" : ""}></i>`,
  );
  return html`<li data-move=${move} data-kind=${kind}>
    <a href=${dealAddress("replay", place, move)} aria-label=${t("learn.review.see", { number: move })}>${move}</a>
    <p>
      ${playerName(people[seat])} ${t(`learn.review.${kind}`, { laid, most: most ?? 0 })}
      <span class="learn-pips" aria-hidden="true">${pips}</span>
    </p>
    ${missed ? html`<a class="button small" data-action="try_it" href=${dealAddress("try", place, move)}>${t("learn.try_it")}</a>` : nothing}
  </li>`;
}

/**
 * One turn's position. `try` leaves it to the player and `show` plays its solution. `gift` sets the
 * winner's last turn, with the cards of this one that it needed.
 * @param {Visit} visit
 * @param {DealPlace} place
 * @param {number} asked
 * @param {string} page
 */
export async function showTurn(visit, place, asked, page) {
  const [study, { moments }] = await Promise.all([Study.open(visit, place), reviewOf(place)]);
  const { moves } = study.replay;
  const own = moments.filter(({ move }) => move === asked);
  const gift = page === "gift" ? own.find(({ kind }) => kind === "let_out") : undefined;
  const number = gift ? moves.length : asked;
  const move = moves[number - 1];
  if (!move || move.seat === null) throw new Refusal("bad_link");
  const position = positionAt(study.replay, number, move.seat);
  // After an unsound draw the lesson is the strongest bot's play, and not the largest.
  const lesson = gift ? undefined : own.find(({ why }) => why);
  const solution = await solve({ ...position, hand: lesson?.cards ?? position.hand });
  const count = move.action === "play" ? move.cards.length : 0;
  const { name } = study.people[move.seat];
  const back = dealAddress(own.length ? "review" : "turns", place, own.length ? 0 : asked);
  const exercise = new Exercise(visit, {
    title: t("learn.turn", { number }),
    back,
    position,
    solution,
    goal: solution.laid.length,
    marked: gift?.cards,
    moral: lesson && t(`learn.why.${lesson.why}`),
    note: gift
      ? sentence("learn.turn.gift", { name, cards: shortNames(gift.cards) })
      : sentence(count ? "learn.turn.laid" : "learn.turn.laid.none", { name, count }),
    onward: onwardLink(back, t("learn.onward")),
  });
  if (page === "show" || !solution.laid.length) await exercise.reveal();
  else exercise.attempt();
}
