// A finished deal against the solver: each turn's cards laid, and the most that it could lay.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { recallInTab, rememberInTab } from "../base/storage.js";
import { Refusal } from "../net/api.js";
import { Exercise } from "./exercise.js";
import { showPage } from "./frame.js";
import { cleverestPlay } from "./highlight.js";
import { dealPicker, verdictOf, wayBack } from "./replay.js";
import { dealAddress, FILE, replayOf, reviewOf, solve } from "./server.js";

/** @import { DealPlace, TurnReview, Visit } from "./types.js" */

const EVERYONE = -1;

/** @param {TurnReview} turn */
const leftCards = ({ laid, most }) => most !== null && laid < most;

/** @param {TurnReview} turn */
const missedGoingOut = (turn) => leftCards(turn) && turn.most === turn.held;

/** @param {Visit} visit @param {DealPlace} place @param {number} move the turn to bring into view */
export async function showReview(visit, place, move) {
  const [replay, { turns, cleverest }] = await Promise.all([replayOf(place), reviewOf(place)]);
  const { players } = replay;
  const filterKey = `review.${place.room}.${place.match}`;
  const filter = recallInTab(filterKey, { seat: EVERYONE, onlyMissed: false });

  /** @param {Partial<typeof filter>} change */
  function narrow(change) {
    rememberInTab(filterKey, Object.assign(filter, change));
    draw();
  }

  function filters() {
    /** @param {{target: HTMLSelectElement}} event */
    const chooseSeat = ({ target }) => narrow({ seat: target.selectedIndex - 1 });
    const options = [t("learn.review.everyone"), ...players].map(
      (name, index) => html`<option .selected=${index - 1 === filter.seat}>${name}</option>`,
    );
    return html`<div class="row learn-filters">
      <select aria-label=${t("learn.review.player")} @change=${chooseSeat}>${options}</select>
      <label class="row">
        <input type="checkbox" .checked=${filter.onlyMissed} @change=${() => narrow({ onlyMissed: !filter.onlyMissed })} />
        ${t("learn.review.only_missed")}
      </label>
    </div>`;
  }

  function draw() {
    const listed = turns
      .filter(({ seat }) => filter.seat === EVERYONE || seat === filter.seat)
      .filter((turn) => !filter.onlyMissed || leftCards(turn));
    const tools = dealPicker("review", place, replay);
    const download = html`<a class="button small" href="api/rooms/${place.room}/record?match=${place.match}" download>${t("learn.review.download")}</a>`;
    showPage(
      visit,
      { title: t("learn.review"), back: wayBack(visit), tools },
      html`<section class="panel stack">
          <h2>${verdictOf(replay)}</h2>
          ${cleverest ? cleverestPlay(cleverest, place) : nothing}
          ${turns.length ? summary(players, turns) : nothing}
          <p class="soft">${t("learn.review.choice")}</p>
          <div class="row">
            <a class="button small" href=${dealAddress("replay", place)}>${t("learn.replay")}</a>
            ${place.room === FILE ? nothing : download}
          </div>
        </section>
        <section class="panel stack">
          <h2>${t("learn.review.turns")}</h2>
          ${filters()}
          ${
            listed.length
              ? html`<ol class="learn-turns">${listed.map((turn) => turnRow(turn, players[turn.seat], place))}</ol>`
              : html`<p class="soft">${t("learn.review.none")}</p>`
          }
        </section>`,
    );
  }

  draw();
  const row = visit.container.querySelector(`[data-move="${move}"]`);
  row?.scrollIntoView({ block: "center" });
  row?.querySelector("a")?.focus({ preventScroll: true });
}

/** @param {string[]} players @param {TurnReview[]} turns */
function summary(players, turns) {
  const rows = players.map((name, seat) => {
    const own = turns.filter((turn) => turn.seat === seat);
    const open = own.filter(({ most }) => most);
    const best = open.filter((turn) => !leftCards(turn));
    return own.length
      ? html`<tr>
          <th scope="row"><bdi>${name}</bdi></th>
          <td>${t("learn.review.of", { part: best.length, whole: open.length })}</td>
          <td>${own.filter(missedGoingOut).length}</td>
        </tr>`
      : nothing;
  });
  const columns = ["player", "best_turns", "missed_out"].map(
    (column) => html`<th scope="col">${t(`learn.review.${column}`)}</th>`,
  );
  return html`<table class="learn-summary"><thead><tr>${columns}</tr></thead><tbody>${rows}</tbody></table>`;
}

/** @param {TurnReview} turn @param {string} name @param {DealPlace} place */
function turnRow(turn, name, place) {
  const { move, laid, most } = turn;
  const kind = missedGoingOut(turn) ? "out" : leftCards(turn) ? "missed" : most ? "best" : "none";
  const pips = Array.from(
    { length: most ?? 0 },
    (_, index) => html`<i class=${index < laid ? "laid" : ""}></i>`,
  );
  const words =
    most === null
      ? t("learn.review.unjudged", { laid })
      : t(most ? "learn.review.laid" : "learn.review.nothing", { laid, most });
  const ways = html`<span class="row">
    <a class="button small" data-action="try_it" href=${dealAddress("try", place, move)}>${t("learn.try_it")}</a>
    <a class="button small" data-action="show_me" href=${dealAddress("show", place, move)}>${t("learn.show_me")}</a>
  </span>`;
  return html`<li data-move=${move} data-kind=${kind}>
    <a href=${dealAddress("replay", place, move)} aria-label=${t("learn.review.see", { number: move })}>${move}</a>
    <p>
      <bdi>${name}</bdi> <span>${words}</span>
      <span class="learn-pips" aria-hidden="true">${pips}</span>
      ${kind === "out" ? html`<strong>${t("learn.review.could_go_out")}</strong>` : nothing}
    </p>
    ${leftCards(turn) ? ways : nothing}
  </li>`;
}

/**
 * One turn's position, to try or to be shown.
 * @param {Visit} visit
 * @param {DealPlace} place
 * @param {number} number
 * @param {{solved: boolean}} options
 */
export async function showTurn(visit, place, number, { solved }) {
  const { players, rules, opening, moves } = await replayOf(place);
  const move = moves[number - 1];
  if (!move || move.seat === null) throw new Refusal("bad_link");
  const { table, hands } = moves[number - 2]?.after ?? opening;
  const position = { table, hand: hands[move.seat], rules };
  const solution = await solve(position);
  const count = move.action === "play" ? move.cards.length : 0;
  const name = players[move.seat];
  const back = dealAddress("review", place, number);
  const exercise = new Exercise(visit, {
    title: t("learn.turn", { number }),
    back,
    position,
    solution,
    goal: solution.laid.length,
    note: t(count ? "learn.turn.laid" : "learn.turn.laid.none", { name, count }),
    onward: { href: back, label: t("learn.to_review") },
  });
  if (solved || !solution.laid.length) await exercise.reveal();
  else exercise.attempt();
}
