// What one player can learn from a finished deal: its story, three moments at most, and the cleverest play.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { byRank, rankOf, SUITS, suitOf } from "../../model/cards.js";
import { arrange } from "../../model/melds.js";
import { entry } from "../../ui/entry.js";
import { icon } from "../../ui/icons.js";
import { sentence, verbatim } from "../../ui/sentence.js";
import { cardFan } from "../page/card-fan.js";
import { showPage } from "../page/frame.js";
import { dealAddress } from "../page/links.js";
import { dealChart } from "./chart.js";
import { cleverestPlay } from "./highlight.js";
import { keepMissedFinish } from "./missed.js";
import { FILE, reviewOf } from "./source.js";
import { Study } from "./study.js";

/** @import { DealPlace, Moment, Review, Visit } from "../types.js" */

needs({ styles: ["learn/review"] });

/** Whose moments were being read, for the return from Try it. @type {WeakMap<Review, number>} */
const lastRead = new WeakMap();

/** @param {Visit} visit @param {DealPlace} place */
export async function showReview(visit, place) {
  const [study, review] = await Promise.all([Study.open(visit, place), reviewOf(place)]);
  const { cleverest: play, moments } = review;
  keepMissedFinish(place, review);
  const cleverest = play && cleverestPlay(play, study.people[play.seat].name, place, visit.signal);
  const download = html`<a class="button entry" href="api/rooms/${place.room}/record?match=${place.match}" download>${icon("download")}<span>${t("learn.review.download")}</span></a>`;

  /** @param {number} seat */
  function draw(seat) {
    const choose = (/** @type {number} */ other) => {
      lastRead.set(review, other);
      draw(other);
    };
    const own = moments.filter((moment) => moment.seat === seat);
    const taken = review.turns.filter((turn) => turn.seat === seat && turn.taken_by).length;
    showPage(
      visit,
      { title: t("learn.review"), back: study.back, tools: study.dealPicker("review") },
      html`<div class="learn-verdict"><h2>${study.verdict}</h2>${study.peoplePicker(seat, choose)}</div>
        ${dealChart(review, study, seat)}
        <div class="stack" aria-live="polite">
          ${own.length ? own.map((moment, index) => momentCard(moment, study, !index)) : noMoments(seat, review, study)}
          ${taken ? html`<p class="soft learn-footnote">${t("learn.moment.taken", { count: taken })}</p>` : nothing}
        </div>
        ${cleverest ? html`<div class="surface learn-cleverest">${cleverest}</div>` : nothing}
        <div class="entries">
          ${entry("list", t("learn.review.turns"), dealAddress("turns", place))}
          ${entry("replay", t("learn.review.replay"), dealAddress("replay", place))}
          ${place.room === FILE ? nothing : download}
        </div>`,
      "learn-review",
    );
  }

  draw(lastRead.get(review) ?? (study.mine < 0 ? (moments[0]?.seat ?? 0) : study.mine));
}

/** @param {Moment} moment @param {Study} study @param {boolean} leads */
function momentCard({ kind, move, seat, cards, why }, study, leads) {
  const { place, people, replay } = study;
  const passed = kind === "could_lay" && !replay.moves[move - 1].cards.length;
  const words = {
    name: people[seat].name,
    winner: people[replay.winners[0]]?.name ?? "",
    count: cards.length,
  };
  const key = `learn.moment.${passed ? "passed" : kind}.${seat === study.mine ? "you" : "name"}`;
  const href = dealAddress(kind === "let_out" ? "gift" : "try", place, move);
  return html`<section class="surface learn-moment" data-moment=${kind}>
    <p class="eyebrow">${t("learn.turn", { number: move })}</p>
    <h3>${sentence(key, words, { winner: verbatim(words.winner) })}</h3>
    <a class="button ${leads ? "primary" : ""}" data-action="try_it" href=${href}>${t("learn.try_it")}</a>
    ${cardFan(inMeldOrder(cards))}
    ${why ? html`<p class="soft learn-why">${t(`learn.why.${why}`)}</p>` : nothing}
  </section>`;
}

/** By rank if they are mostly for sets, else as runs. @param {string[]} cards */
function inMeldOrder(cards) {
  if (new Set(cards.map(rankOf)).size * 3 <= cards.length * 2) return [...cards].sort(byRank);
  return [...SUITS, ""].flatMap((suit) => arrange(cards.filter((card) => suitOf(card) === suit)));
}

/** @param {number} seat @param {Review} review @param {Study} study */
function noMoments(seat, { turns }, { people, mine }) {
  const own = turns.filter((turn) => turn.seat === seat && !turn.taken_by);
  const whose = seat === mine ? "you" : "name";
  const why = !own.length ? "no_turn" : own.some(({ most }) => most === null) ? "unjudged" : whose;
  return html`<section class="surface learn-moment learn-spotless">
    <span class="lily"></span>
    <h3>${t(why === whose ? "learn.moment.well_played" : "learn.moment.none")}</h3>
    <p class="soft">${sentence(`learn.moment.none.${why}`, { name: people[seat].name })}</p>
  </section>`;
}
