// A finished deal, move by move, with every hand face up.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { cardElement } from "../board/card.js";
import { shortNames } from "../board/words.js";
import { bySuit } from "../model/cards.js";
import { HUB, keepAddress, Stage, shareButton } from "./frame.js";
import { dealAddress, FILE, replayOf } from "./server.js";
import { Stepper } from "./stepper.js";

/** @import { DealPlace, Move, Picture, Replay, Visit } from "./types.js" */

const PLAY_MS = 2200;
const DRAW_MS = 900;

/** The way out of a deal's pages: to its room, or to the hub. @param {Visit} visit */
export function wayBack({ container }) {
  return container.dataset.back?.startsWith("r/") ? container.dataset.back : HUB;
}

/**
 * A choice among the match's finished deals, if it has several.
 * @param {"replay" | "review"} page
 * @param {DealPlace} place
 * @param {Replay} replay
 */
export function dealPicker(page, place, { deals }) {
  if (deals < 2) return nothing;
  /** @param {{target: HTMLSelectElement}} event */
  const choose = ({ target }) => {
    location.hash = dealAddress(page, { ...place, deal: target.selectedIndex + 1 });
  };
  const options = Array.from(
    { length: deals },
    (_, index) =>
      html`<option .selected=${index + 1 === place.deal}>${t("learn.deal", { number: index + 1 })}</option>`,
  );
  return html`<select aria-label=${t("learn.deal.choose")} @change=${choose}>${options}</select>`;
}

/** @param {Replay} replay */
export function verdictOf({ players, winners }) {
  const names = listOf(winners.map((seat) => players[seat]));
  return winners.length ? t("learn.won", { names, count: winners.length }) : t("learn.won.nobody");
}

/** @param {Visit} visit @param {DealPlace} place @param {number} start */
export async function showReplay(visit, place, start) {
  const replay = await replayOf(place);
  const { moves, rules } = replay;
  const pictures = [replay.opening, ...moves.map((move) => move.after)];
  const address = () => dealAddress("replay", place, stepper.at);
  const tools = html`${dealPicker("replay", place, replay)}${place.room === FILE ? nothing : shareButton(address)}`;
  let shown = start;
  /** Cards fly from the hand that laid them and, going backwards, return to it. */
  const origin = () =>
    stage.aside.querySelector(`[data-seat="${moves[Math.max(shown, stepper.at) - 1]?.seat}"]`);
  const heading = { title: t("learn.replay"), back: wayBack(visit), tools };
  const stage = new Stage(visit, heading, { origin });
  stage.aside.style.setProperty("--players", String(replay.players.length));

  /** @param {{target: HTMLInputElement}} event */
  const seek = ({ target }) => stepper.go(target.valueAsNumber);

  function draw() {
    const { at } = stepper;
    const move = moves[at - 1];
    const { table, stock } = pictures[at];
    const ended = at === moves.length;
    const count = t("learn.replay.move", { number: at, total: moves.length });
    stage.say(
      ended ? verdictOf(replay) : `${count} · ${t("learn.replay.stock", { count: stock })}`,
      move
        ? moveInWords(move, replay)
        : t("learn.replay.dealt", { name: replay.players[replay.dealer] }),
      ended ? "good" : "plain",
    );
    stage.setAside(hands(replay, pictures[at], move));
    stage.offer(
      html`<input class="learn-seek" type="range" max=${moves.length} .value=${String(at)} aria-label=${t("learn.replay.seek")} aria-valuetext=${count} @input=${seek} />
        ${stepper.buttons()}
        <a class="button" href=${dealAddress("review", place)}>${t("learn.review")}</a>`,
    );
    stage.board.show({ turnKey: at, table, rules, mode: "watch", tools: false });
    stage.board.highlight(move?.action === "play" ? move.cards : []);
    stage.aside.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    shown = at;
    keepAddress(address());
  }

  const paceMs = (/** @type {number} */ at) =>
    moves[at - 1]?.action === "draw" ? DRAW_MS : PLAY_MS;
  const stepper = new Stepper({ last: moves.length, paceMs, draw, signal: visit.signal });
  stepper.go(start);
}

/** @param {Move} move @param {Replay} replay */
function moveInWords({ action, seat, cards, timed_out }, { players }) {
  const emptyHanded = !cards.length && (action === "draw" || action === "error");
  const key = `learn.move.${action}${emptyHanded ? ".nothing" : ""}`;
  const words = t(key, { name: seat === null ? "" : players[seat], cards: shortNames(cards) });
  return timed_out ? `${t("learn.move.timed_out")} ${words}` : words;
}

/** @param {Replay} replay @param {Picture} picture @param {Move | undefined} move */
function hands({ players }, { hands, excluded }, move) {
  /** @param {string} card */
  const picture = (card) => {
    const element = cardElement(card);
    element.classList.toggle("learn-drawn", Boolean(move?.cards.includes(card)));
    return element;
  };
  const rows = players.map(
    (
      name,
      seat,
    ) => html`<li data-seat=${seat} aria-current=${seat === move?.seat ? "true" : nothing}>
      <p><bdi>${name}</bdi> <span>${excluded.includes(seat) ? t("learn.replay.out") : t("learn.cards", { count: hands[seat].length })}</span></p>
      <div class="card-fan">${[...hands[seat]].sort(bySuit).map(picture)}</div>
    </li>`,
  );
  return html`<ul class="learn-hands" tabindex="0" aria-label=${t("learn.replay.hands")}>${rows}</ul>`;
}
