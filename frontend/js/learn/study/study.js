// A finished deal and its people, as the replay and the review share them.

import { html, nothing } from "../../../vendor/lit-html.js";
import { listOf, t } from "../../base/i18n.js";
import { avatar } from "../../ui/avatar.js";
import { icon } from "../../ui/icons.js";
import { sentence, verbatim } from "../../ui/sentence.js";
import { HUB, useGame, wayOut } from "../page/frame.js";
import { dealAddress } from "../page/links.js";
import { companyAt, personAt } from "./company.js";
import { replayOf } from "./source.js";

/** @import { Company, DealPlace, Replay, Visit } from "../types.js" */

export class Study {
  /**
   * @param {Visit} visit
   * @param {DealPlace} place
   */
  static async open(visit, place) {
    const [replay, company] = await Promise.all([replayOf(place), visit.room ?? companyAt(place)]);
    useGame(visit, replay.rules);
    return new Study(visit, place, replay, company);
  }

  /** @param {Visit} visit @param {DealPlace} place @param {Replay} replay @param {Company} company */
  constructor(visit, place, replay, company) {
    this.place = place;
    this.replay = replay;
    this.people = replay.players.map((name, seat) => personAt(seat, name, replay, company));
    /** The reader's seat, or -1. */
    this.mine = replay.player_ids?.indexOf(company.you ?? -1) ?? -1;
    /** Where Back leads: to the room that the reader came from, or else to the hub. */
    this.back = wayOut(visit).startsWith("r/") ? undefined : HUB;
  }

  get verdict() {
    const { winners } = this.replay;
    const names = listOf(winners.map((seat) => this.people[seat].name));
    if (winners.length === 1 && winners[0] === this.mine) return t("learn.won.you");
    return winners.length
      ? sentence("learn.won", { names, count: winners.length })
      : t("learn.won.nobody");
  }

  /** The way to the match's other finished deals, if it has any. @param {"replay" | "review"} page */
  dealPicker(page) {
    const { place } = this;
    const { deals } = this.replay;
    /** @param {"back" | "next"} way @param {number} deal */
    const step = (way, deal) =>
      deal < 1 || deal > deals
        ? html`<span></span>`
        : html`<a class="button quiet icon-button" href=${dealAddress(page, { ...place, deal })} aria-label=${t("learn.deal", { number: deal })}>${icon(way)}</a>`;
    return deals < 2
      ? nothing
      : html`<div class="learn-pager">${step("back", place.deal - 1)}${t("learn.deal", { number: place.deal })}${step("next", place.deal + 1)}</div>`;
  }

  /**
   * The players as buttons.
   * @param {number} chosen a seat
   * @param {(seat: number) => void} choose
   */
  peoplePicker(chosen, choose) {
    const buttons = this.people.map(
      (person, seat) =>
        html`<button class="button small" aria-pressed=${seat === chosen} @click=${() => choose(seat)}>${avatar(person)}${verbatim(person.name)}</button>`,
    );
    return buttons.length < 2
      ? nothing
      : html`<div class="learn-people" role="group" aria-label=${t("learn.review.player")}>${buttons}</div>`;
  }
}
