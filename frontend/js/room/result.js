// The end of a deal or of a match: who won, the standings, and what next.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { iconButton } from "../ui/icons.js";

/** @import { DealResult, StateFrame } from "../net/frames" */
/** @import { Session } from "./session.js" */

needs({ styles: ["result"] });

/**
 * @param {string} room
 * @param {DealResult} result
 */
export function afterDealLinks(room, { match, deal }) {
  const place = `${room}/${match}/${deal}`;
  return html`<div class="row after-deal">
    <a class="button small" href="#/learn/replay/${place}">${t("result.replay")}</a>
    <a class="button small" href="#/learn/review/${place}">${t("result.review")}</a>
    <a class="button small" href="api/rooms/${room}/record" download>${t("result.record")}</a>
  </div>`;
}

/** @param {StateFrame} state */
function winnersOf({ phase, winners, result }) {
  return phase === "over" ? winners : (result?.winners ?? []);
}

/** @param {StateFrame} state */
export function verdict(state) {
  const winners = winnersOf(state);
  const prize = state.phase === "over" ? "match" : "deal";
  if (!winners.length) return t("result.nobody");
  if (winners.length === 1 && winners[0] === state.you) return t(`result.${prize}.you`);
  const names = listOf(winners.map((seat) => state.players[seat].name));
  return t(`result.${prize}`, { names, count: winners.length });
}

/** @param {StateFrame} state */
function standings(state) {
  const winners = winnersOf(state);
  const ranked = [...state.players].sort(
    (a, b) =>
      +winners.includes(b.seat) - +winners.includes(a.seat) ||
      +a.excluded - +b.excluded ||
      a.penalties - b.penalties ||
      a.cards - b.cards,
  );
  const { victory, max_penalties: limit } = state.rules;
  const penalised = victory === "last_standing" || ranked.some(({ penalties }) => penalties);
  return html`<table class="standings">
    <thead><tr>
      <th>${t("result.player")}</th><th>${t("result.cards")}</th>
      ${penalised ? html`<th>${t("result.penalties")}</th>` : nothing}<th>${t("result.wins")}</th>
    </tr></thead>
    <tbody>${ranked.map(
      (player) => html`<tr class=${winners.includes(player.seat) ? "winner" : ""}>
        <th scope="row"><bdi>${player.name}</bdi></th>
        <td>${player.excluded ? t("player.out") : player.cards}</td>
        ${penalised ? html`<td>${player.penalties}/${limit}</td>` : nothing}
        <td>${player.wins}</td>
      </tr>`,
    )}</tbody>
  </table>`;
}

export class ResultPanel {
  #folded = false;
  #deal = "";
  #highlight = document.createElement("div");
  #unmountHighlight = () => {};
  #session;
  #redraw;

  /**
   * @param {Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.#session = session;
    this.#redraw = redraw;
  }

  /** Follows the room from one finished deal to the next. */
  async update() {
    const { room, state } = this.#session;
    const { phase, result } = state;
    const deal = phase !== "playing" && result ? `${result.match}/${result.deal}` : "";
    if (deal === this.#deal) return;
    this.destroy();
    this.#deal = deal;
    if (!deal || !result) return;
    // An ornament: the result stands without it.
    const learn = await import("../learn/index.js").catch(() => null);
    if (learn && deal === this.#deal) {
      this.#unmountHighlight = learn.mountHighlight(this.#highlight, { room, ...result });
    }
  }

  destroy() {
    this.#unmountHighlight();
    this.#unmountHighlight = () => {};
    this.#highlight = document.createElement("div");
    this.#deal = "";
    this.#folded = false;
  }

  view() {
    const { state, room, bigScreen } = this.#session;
    const { phase, result, rules } = state;
    if (phase === "playing" || this.#folded) return nothing;
    const costly = rules.victory === "last_standing" && rules.deal_penalty;
    const lost = result?.outcome === "out" || result?.outcome === "blocked";
    return html`<section class="result panel stack" aria-labelledby="verdict">
      ${iconButton("close", t("result.hide"), () => this.#fold())}
      <span class="lily"></span>
      <h2 id="verdict" tabindex="-1">${verdict(state)}</h2>
      <p class="soft">
        ${result ? t(`result.${result.outcome}`) : nothing}
        ${costly && lost ? t("result.deal_penalty") : nothing}
      </p>
      ${this.#onward("large")} ${standings(state)} ${this.#highlight}
      ${result && !bigScreen ? afterDealLinks(room, result) : nothing}
    </section>`;
  }

  /** What stands in the place of the turn's buttons while the panel is put away. */
  foldedView() {
    if (!this.#folded) return nothing;
    return html`<button class="button folded" @click=${() => this.#fold()}>${t("result.show")}</button>
      ${this.#onward("folded")}`;
  }

  #fold() {
    this.#folded = !this.#folded;
    this.#redraw();
  }

  /** @param {"large" | "folded"} look */
  #onward(look) {
    const session = this.#session;
    const type = session.state.phase === "over" ? "rematch" : "next_deal";
    if (!session.me || (type === "next_deal" && session.me.excluded)) return nothing;
    return html`<button class="button primary ${look}" data-action=${type} @click=${() => session.act({ type })}>${t(`result.${type}`)}</button>`;
  }
}
