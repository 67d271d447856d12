// One ending: who won and why, the hands turned over, and the way on.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { needs } from "../../base/needs.js";
import { mountHighlight } from "../../learn/index.js";
import { refreshProfile } from "../../me/profile.js";
import { request } from "../../net/api.js";
import { avatar } from "../../ui/avatar.js";
import { icon, iconButton } from "../../ui/icons.js";
import { sentence } from "../../ui/sentence.js";
import { shareText } from "../../ui/share.js";
import { opponentOf } from "../dealing.js";
import { openScorebook } from "../dialogs/open.js";
import { study } from "../learning.js";
import { sheetAsText } from "../scorebook/words.js";
import { goingOn, readyButton } from "./going-on.js";
import { Standings } from "./standings.js";
import { verdictIn, winnersOf } from "./verdict.js";

/** @import { StateFrame } from "../../net/frames" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Scorebook, Sheet } from "../scorebook/types" */
/** @import { Session } from "../session.js" */

needs({ styles: ["result"], strings: ["result"] });

// The host can go on at once. After this long anybody can, since the dawdler may be the host.
const PATIENCE_MS = 45_000;
const CONFETTI = [..."♦♣♥♠♦♥♣♠♥♦♠♣♦♥"];

/** @param {StateFrame} state */
function reason({ ending, result, rules, phase }) {
  if (ending && ending !== "played") return t(`ending.${ending}`);
  if (rules.victory === "points") {
    const progress = { deal: result?.deal ?? 0, count: rules.deals };
    if (phase === "over") return t("result.fewest_points", progress);
    return html`${t("result.deal_of", progress)}<br />${t(`result.${result?.outcome}`)}`;
  }
  const costly = rules.victory === "last_standing" && rules.deal_penalty;
  return `${t(`result.${result?.outcome}`)} ${costly ? t("result.deal_penalty") : ""}`;
}

export class Outcome {
  #folded = false;
  #fetching = false;
  /** @type {Sheet | undefined} */
  #sheet;
  #standings = new Standings();
  #highlight = document.createElement("div");
  #unmountHighlight = () => {};
  #impatient = false;
  #patience;
  #session;
  #redraw;

  /**
   * @param {Session} session
   * @param {() => void} redraw
   */
  constructor(session, redraw) {
    this.#session = session;
    this.#redraw = redraw;
    this.#patience = setTimeout(() => {
      this.#impatient = true;
      redraw();
    }, PATIENCE_MS);
    const { room, state, bigScreen } = session;
    if (state.result && !bigScreen) {
      this.#unmountHighlight = mountHighlight(
        this.#highlight,
        { room, match: state.result.match, deal: state.result.deal },
        { players: state.players, onOpen: (route) => study(session, route) },
      );
    }
    // The record against the computer says when to offer its next level.
    if (state.phase === "over" && opponentOf(state) && session.me) refreshProfile().then(redraw);
    this.complete();
  }

  /** Fetches the hands and the earlier deals, unless they are here. The result stands without them. */
  async complete() {
    if (this.#sheet || this.#fetching || this.#session.troubled) return;
    const { room, state } = this.#session;
    this.#fetching = true;
    /** @type {[{match: number, deal: number, hands: string[][] | null}, Scorebook] | null} */
    const answers = await Promise.all([
      request(`api/rooms/${room}/deal`),
      request(`api/rooms/${room}/scorebook?only=matches,current&limit=1`),
    ]).catch(() => null);
    this.#fetching = false;
    if (!answers) return;
    const [story, book] = answers;
    this.#sheet =
      [book.current, ...book.matches].find((sheet) => sheet?.match === state.match) ?? undefined;
    const same = story.match === state.match && story.deal === state.deal;
    this.#standings.fill((same && story.hands) || [], this.#sheet);
    this.#redraw();
  }

  destroy() {
    this.#unmountHighlight();
    clearTimeout(this.#patience);
  }

  view() {
    if (this.#folded) return nothing;
    const { state, bigScreen, people, shared } = this.#session;
    const winners = winnersOf(state);
    const won = people.some(({ seat }) => winners.includes(seat));
    const confetti = CONFETTI.map(
      (suit, n) => html`<i .style=${`--n: ${n}`} data-suit=${suit}></i>`,
    );
    return html`<section class="result panel ${won ? "won" : ""} ${state.phase === "over" ? "final" : ""}" aria-labelledby="verdict">
      <div class="result-head">
        ${won && state.phase === "over" ? html`<div class="confetti" aria-hidden="true">${confetti}</div>` : nothing}
        <div class="laurels">
          ${winners.length ? html`${icon("crown")}<span>${winners.map((seat) => avatar(state.players[seat]))}</span>` : html`<span class="lily"></span>`}
        </div>
        <div>
          <h2 id="verdict" tabindex="-1">${verdictIn(sentence, state, shared)}</h2>
          <p>${reason(state)}</p>
        </div>
        ${bigScreen ? nothing : iconButton("close", t("result.hide"), () => this.#fold())}
      </div>
      <div class="result-body" tabindex="0" role="group" aria-label=${t("result.show")}>
        ${this.#standings.view(state)} ${this.#highlight}
        ${bigScreen ? nothing : this.#tools()}
      </div>
      ${goingOn(this.#session, this.#impatient)}
    </section>`;
  }

  foldedView() {
    if (!this.#folded) return nothing;
    return html`<button class="button folded" @click=${() => this.#fold()}>${t("result.show")}</button>
      ${readyButton(this.#session, "folded")}`;
  }

  #tools() {
    const session = this.#session;
    const { result, phase, title } = session.state;
    const sheet = this.#sheet;
    const place = `${session.room}/${result?.match}/${result?.deal}`;
    /** @type {(picture: IconName, label: string, run: () => void) => unknown} */
    const tool = (picture, label, run) =>
      html`<button class="button quiet" @click=${run}>${icon(picture)}${label}</button>`;
    return html`<div class="result-tools">
      ${tool("search", t("result.review"), () => study(session, `review/${place}`))}
      ${tool("replay", t("result.replay"), () => study(session, `replay/${place}`))}
      ${tool("book", t("menu.scorebook"), () => openScorebook(session))}
      ${phase === "over" && sheet ? tool("share", t("link.share"), () => shareText(sheetAsText(sheet, title))) : nothing}
    </div>`;
  }

  #fold() {
    this.#folded = !this.#folded;
    this.#redraw();
  }
}
