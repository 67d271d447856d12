// A finished deal, move by move, with every hand face up.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { inked } from "../../board/ink.js";
import { shortNames } from "../../board/words.js";
import { bySuit } from "../../model/cards.js";
import { pointsOf } from "../../model/judge.js";
import { completed } from "../../rules/games.js";
import { shownPoints } from "../../rules/words.js";
import { playerName } from "../../ui/avatar.js";
import { sentence } from "../../ui/sentence.js";
import { Stepper } from "../exercise/stepper.js";
import { cardFan } from "../page/card-fan.js";
import { keepAddress, Stage, shareButton } from "../page/frame.js";
import { dealAddress } from "../page/links.js";
import { FILE } from "./source.js";
import { Study } from "./study.js";

/** @import { DealPlace, Move, Picture, Visit } from "../types.js" */

needs({ styles: ["learn/replay"] });

const PLAY_MS = 2200;
const DRAW_MS = 900;

/** @param {Visit} visit @param {DealPlace} place @param {number} start */
export async function showReplay(visit, place, start) {
  const study = await Study.open(visit, place);
  const { opening, moves, closing, rules, dealer } = study.replay;
  const pictures = [opening, ...moves.slice(0, -1).map((move) => move.after), closing];
  const address = () => dealAddress("replay", place, stepper.at);
  const tools = [study.dealPicker("replay"), place.room === FILE ? nothing : shareButton(address)];
  let shown = -1;
  /** Cards fly from the hand that laid them and, going backwards, return to it; not in a jump. */
  const origin = () =>
    shown < 0 || Math.abs(shown - stepper.at) > 1
      ? null
      : stage.aside.querySelector(`[data-seat="${moves[Math.max(shown, stepper.at) - 1]?.seat}"]`);
  const heading = { title: t("learn.replay"), back: study.back, tools };
  const stage = new Stage(visit, heading, { origin, className: "learn-replay" });
  stage.aside.style.setProperty("--players", String(study.people.length));

  /** @param {{target: HTMLInputElement}} event */
  const seek = ({ target }) => stepper.go(target.valueAsNumber);

  function draw() {
    const { at } = stepper;
    const move = moves[at - 1];
    const { table, stock } = pictures[at];
    const ended = at === moves.length;
    const count = t("learn.replay.move", { number: at, total: moves.length });
    const limit = rules.lay_limit ? t("learn.replay.limit", { count: rules.lay_limit }) : "";
    const dealt = html`${sentence("learn.replay.dealt", { name: study.people[dealer].name })} ${limit}`;
    stage.say(
      ended ? study.verdict : `${count} · ${t("learn.replay.stock", { count: stock })}`,
      move ? moveInWords(move, study) : dealt,
      ended ? "good" : "plain",
    );
    stage.setAside(hands(study, pictures[at], move, ended));
    stage.offer(
      html`<input class="learn-seek" type="range" max=${moves.length} .value=${String(at)} aria-label=${t("learn.replay.seek")} aria-valuetext=${count} @input=${seek} />
        ${stepper.buttons()}
        <a class="button" href=${dealAddress("review", place)}>${t("learn.review")}</a>`,
    );
    stage.board.show({ turnKey: at, table, rules, mode: "watch", tools: false });
    stage.board.highlight(move?.action === "play" ? move.cards : []);
    stage.aside.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    shown = at;
    keepAddress(visit, address());
  }

  const paceMs = (/** @type {number} */ at) =>
    moves[at - 1]?.action === "draw" ? DRAW_MS : PLAY_MS;
  const stepper = new Stepper({ stage, last: moves.length, paceMs, draw, signal: visit.signal });
  stepper.go(start);
}

/** @param {Move} move @param {Study} study */
function moveInWords({ action, seat, cards, timed_out, automatic, put_out, minded }, { people }) {
  const emptyHanded = !cards.length && (action === "draw" || action === "error");
  const key = `learn.move.${put_out ? "put_out" : action}${emptyHanded ? ".nothing" : ""}`;
  const name = seat === null ? "" : people[seat].name;
  const words = sentence(key, { name }, { cards: inked(shortNames(cards)) });
  const cause = timed_out ? "timed_out" : minded ? "minded" : automatic ? "automatic" : "";
  return html`${cause && t(`learn.move.${cause}`)} ${words}`;
}

/** @param {Study} study @param {Picture} picture @param {Move | undefined} move @param {boolean} ended */
function hands({ people, replay }, picture, move, ended) {
  /** @param {number} seat */
  function notes(seat) {
    const hand = picture.hands[seat];
    if (picture.excluded.includes(seat)) return t("learn.replay.out");
    const counted = replay.rules.victory === "points" && (!ended || replay.points);
    const words = [
      counted
        ? t("learn.replay.points", { count: pointsOf(hand, replay.rules) })
        : t("learn.cards", { count: hand.length }),
    ];
    if (counted && ended)
      words.push(
        t("learn.replay.total", {
          count: shownPoints(picture.points[seat], completed(replay.rules)),
        }),
      );
    if (!ended && picture.unopened.includes(seat)) words.push(t("learn.replay.unopened"));
    return words.join(" · ");
  }

  const rows = people.map(
    (person, seat) =>
      html`<li data-seat=${seat} data-colour=${person.colour} aria-current=${seat === move?.seat ? "true" : nothing}>
        <p>${playerName(person)} <small>${notes(seat)}</small></p>
        ${cardFan([...picture.hands[seat]].sort(bySuit), move?.cards)}
      </li>`,
  );
  return html`<ul class="learn-hands small-cards" tabindex="0" aria-label=${t("learn.replay.hands")}>${rows}</ul>`;
}
