// The story of a deal as a chart. It is one link, which leads to the turn under the finger.

import { html, nothing, render, svg } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { playerName } from "../../ui/avatar.js";
import { sentence } from "../../ui/sentence.js";
import { dealAddress } from "../page/links.js";
import { pointsOf, turningPoints } from "./story.js";

/** @import { Review } from "../types.js" */
/** @import { Point } from "./story.js" */
/** @import { Study } from "./study.js" */

needs({ styles: ["learn/chart"] });

/** @param {Review} review @param {Study} study @param {number} chosen the seat whose line stands out */
export function dealChart({ turns }, { people, place, replay }, chosen) {
  const points = pointsOf(turns);
  if (points.length < 2) return nothing;
  const marks = turningPoints(points, replay.winners.length === 1 ? replay.winners[0] : undefined);
  const [first, last] = [points[0].move, points[points.length - 1].move];
  const top = Math.max(2, ...points.map(({ left }) => left + (left % 2)));
  const x = (/** @type {Point} */ { move }) => (100 * (move - first)) / (last - first);
  const y = (/** @type {{left: number}} */ { left }) => 100 - (100 * left) / top;
  const figure = Object.assign(document.createElement("figure"), {
    className: "surface learn-chart",
  });
  let at = points.length - 1;

  /** @param {number} to */
  function aim(to) {
    at = Math.min(Math.max(to, 0), points.length - 1);
    draw();
  }

  /** @param {PointerEvent} event */
  function follow({ clientX }) {
    const { left, width } = /** @type {Element} */ (
      figure.querySelector("svg")
    ).getBoundingClientRect();
    const gaps = points.map((point) => Math.abs(left + (x(point) * width) / 100 - clientX));
    aim(gaps.indexOf(Math.min(...gaps)));
  }

  /** @param {KeyboardEvent} event */
  function step(event) {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: points.length }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    aim(to);
  }

  /** @param {string} key @param {Point & {from?: number}} point */
  function words(key, { move, seat, left, from = 0 }) {
    const { name } = people[seat];
    return sentence(
      key,
      { number: move, name, count: left, from },
      { name: playerName(people[seat]) },
    );
  }

  const seats = [...people.keys()].sort((a, b) => Number(a === chosen) - Number(b === chosen));
  const lines = seats.map((seat) => {
    const corners = points
      .filter((point) => point.seat === seat)
      .map((point) => [x(point), y(point)]);
    // A player with one turn still gets a dot.
    return svg`<polyline data-colour=${people[seat].colour} class=${seat === chosen ? "chosen" : ""} points=${[corners[0] ?? [], ...corners].join(" ")}></polyline>`;
  });
  const grid = [0, top / 2, top].map(
    (left) =>
      svg`<line x2="100%" y1="${y({ left })}%" y2="${y({ left })}%"></line><text x="-10" y="${y({ left })}%">${left}</text>`,
  );
  const badges = marks.map(
    (mark, n) =>
      svg`<svg class="mark" x="${x(mark)}%" y="${y(mark)}%" data-colour=${people[mark.seat].colour}><circle r="0.75em"></circle><text>${n + 1}</text></svg>`,
  );
  const told = marks.map(
    (mark, n) =>
      html`<li><a href=${dealAddress("replay", place, mark.move)} data-turning=${mark.kind}><b data-colour=${people[mark.seat].colour} aria-hidden="true">${n + 1}</b><span>${words(`learn.chart.${mark.kind}`, mark)}</span></a></li>`,
  );

  function draw() {
    const point = points[at];
    const ending = point.left ? "" : point.laid < point.held ? ".out" : ".won";
    render(
      html`<figcaption class="eyebrow">${t("learn.chart")}</figcaption>
        <a class="learn-plot" href=${dealAddress("replay", place, point.move)} draggable="false" aria-keyshortcuts="ArrowLeft ArrowRight" @pointerdown=${follow} @pointermove=${follow} @keydown=${step}>
          <svg aria-hidden="true">
            <g class="grid">${grid}</g>
            <line class="cursor" x1="${x(point)}%" x2="${x(point)}%" y2="100%"></line>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">${lines}</svg>
            <circle r="5" cx="${x(point)}%" cy="${y(point)}%" data-colour=${people[point.seat].colour}></circle>
            ${badges}
          </svg>
          <span aria-live="polite">${words(`learn.chart.turn${ending}`, point)}</span>
        </a>
        ${told.length ? html`<ol>${told}</ol>` : nothing}`,
      figure,
    );
  }

  draw();
  return figure;
}
