// Where everybody stands after a deal, with the cards that they were left with.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { cardElement } from "../../board/card.js";
import { rankOf } from "../../model/cards.js";
import { pointsOf } from "../../model/judge.js";
import { shownPoints } from "../../rules/words.js";
import { avatar } from "../../ui/avatar.js";
import { icon } from "../../ui/icons.js";
import { verbatim } from "../../ui/sentence.js";
import { isAway } from "../players.js";
import { winnersOf } from "./verdict.js";

/** @import { PlayerInfo, StateFrame } from "../../net/frames" */
/** @import { Sheet } from "../scorebook/types" */
/** @typedef {{title: string, cell: (player: PlayerInfo) => unknown, total?: boolean}} Column */

// More would not fit on a phone; the scorebook has them all.
const DEALS_SHOWN = 3;

/** The best placed first. @param {StateFrame} state */
function ranking(state) {
  const winners = state.phase === "over" ? state.winners : [];
  const forPoints = state.rules.victory === "points";
  return state.players
    .filter(({ sitting_out }) => !sitting_out)
    .sort(
      (a, b) =>
        +winners.includes(b.seat) - +winners.includes(a.seat) ||
        +a.excluded - +b.excluded ||
        (forPoints ? a.points - b.points : a.penalties - b.penalties) ||
        a.cards - b.cards,
    );
}

export class Standings {
  /** @type {{card: string, picture: HTMLElement}[][]} By seat. Made once, so they turn over once. */
  #hands = [];
  /** @type {Sheet | undefined} */
  #sheet;

  /**
   * @param {string[][]} hands
   * @param {Sheet} [sheet]
   */
  fill(hands, sheet) {
    this.#sheet = sheet;
    this.#hands = hands.map((hand) =>
      [...hand]
        .sort((a, b) => rankOf(a) - rankOf(b))
        .map((card) => ({ card, picture: cardElement(card) })),
    );
  }

  /** @param {StateFrame} state */
  view(state) {
    const columns = this.#columns(state);
    const players = ranking(state);
    const winners = winnersOf(state);
    return html`<table class="standings">
      <thead><tr>
        <th>${state.rules.victory === "points" ? t("result.deals") : html`<span class="visually-hidden">${t("result.player")}</span>`}</th>
        ${columns.map(({ title }) => html`<th>${title}</th>`)}
      </tr></thead>
      ${players.map(
        (player) => html`<tbody class=${winners.includes(player.seat) ? "winner" : ""}>
          <tr>
            <th scope="row">${nameplate(player, state)}</th>
            ${columns.map(({ cell, total }) => html`<td class=${total ? "total" : ""}>${cell(player)}</td>`)}
          </tr>
          ${this.#hand(player, state, columns.length + 1)}
        </tbody>`,
      )}
    </table>`;
  }

  /**
   * @param {StateFrame} state
   * @returns {Column[]}
   */
  #columns({ rules, players }) {
    /** @type {(count: "cards" | "points") => Column} */
    const own = (count) => ({
      title: t(`result.${count}`),
      cell({ excluded, cards, points }) {
        if (excluded) return t("player.out");
        return count === "cards" ? cards : shownPoints(points, rules);
      },
      total: true,
    });
    const sheet = this.#sheet;
    if (rules.victory === "points") {
      const scored = sheet?.results.filter(({ points }) => points.length) ?? [];
      /** @type {Column[]} */
      const deals = scored.slice(-DEALS_SHOWN).map(({ deal, points, out }) => ({
        title: String(deal),
        cell({ id }) {
          const place = sheet?.players.findIndex(({ player }) => player === id) ?? -1;
          return out.includes(id) ? "–" : shownPoints(points[place], rules);
        },
      }));
      return [...deals, own("points")];
    }
    /** @type {Column} */
    const penalties = {
      title: t("result.penalties"),
      cell: (player) => `${player.penalties}/${rules.max_penalties}`,
    };
    const penalised = rules.victory === "last_standing" || players.some((each) => each.penalties);
    return penalised ? [own("cards"), penalties] : [own("cards")];
  }

  /**
   * @param {PlayerInfo} player
   * @param {StateFrame} state
   * @param {number} span
   */
  #hand({ seat }, { result, rules }, span) {
    const hand = this.#hands[seat];
    if (!hand?.length) return nothing;
    const points = result?.points[seat];
    const cards = hand.map(
      ({ card, picture }, n) => html`<span .style=${`--n: ${n}`}>
        ${picture}${points && hand.length > 1 ? html`<small>${pointsOf([card], rules)}</small>` : nothing}
      </span>`,
    );
    const gain = shownPoints(points ?? 0, rules);
    const sum = html`<b .style=${`--n: ${hand.length}`}>${gain > 0 ? "+" : ""}${gain}</b>`;
    return html`<tr><td colspan=${span}><div class="left-over small-cards">${cards}${points ? sum : nothing}</div></td></tr>`;
  }
}

/**
 * @param {PlayerInfo} player
 * @param {StateFrame} state
 */
function nameplate(player, { phase }) {
  const wins = phase === "over" && player.wins > 0 && t("wins", { count: player.wins });
  const tick = html`<span class="tick" role="img" aria-label=${t("result.is_ready")}>${icon("check")}</span>`;
  return html`<span class="nameplate">
    <span class="badged">${avatar(player, { absent: isAway(player) })}${player.ready ? tick : nothing}</span>
    <span>${verbatim(player.name)} ${wins ? html`<small>${wins}</small>` : nothing}</span>
  </span>`;
}
