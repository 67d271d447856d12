// Above the table: whose turn it is, the last thing that happened, the players, the stock.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { menuButton } from "../room/dialogs/menu.js";
import { seated } from "../room/players.js";
import { verdict } from "../room/result/verdict.js";
import { iconButton } from "../ui/icons.js";
import { sentence } from "../ui/sentence.js";
import { clock } from "./clock.js";
import { newsLine, openNews } from "./news.js";
import { fillsEnds, seats } from "./seats.js";
import { allowances } from "./turn.js";

/** @import { Chat } from "../room/chat.js" */
/** @import { Session } from "../room/session.js" */
/** @import { Moment } from "./playback.js" */

/** More would not fit the line, so they are counted; the history names them all. */
const MOST_CARDS_NAMED = 3;
const ROOM_FOR_A_RING = matchMedia("(min-width: 75em) and (min-height: 37.5em)");

/**
 * @template Words
 * @param {Session} session
 * @param {(key: string, params: {name: string}) => Words} named
 */
function turnLine(session, named) {
  const { state, status } = session;
  if (session.troubled) return t(`status.${status}`);
  if (state.phase !== "playing") return verdict(state, session.shared);
  if (state.paused) return t("turn.paused");
  if (state.turn === state.you && !session.shared) return t("turn.yours");
  return named("turn.theirs", { name: state.players[state.turn ?? 0].name });
}

/** @param {Session} session */
export const headline = (session) => turnLine(session, t);

/** @param {Session} session */
function latest(session) {
  const { state } = session;
  if (session.troubled) return t("status.retrying");
  // At the end of a deal, the play that ended it says more than the headline already does.
  const news = state.history.findLast(({ kind }) => kind !== "deal_won");
  return html`${state.practice ? `${t("practice")} · ` : nothing}${news ? newsLine(news, state, MOST_CARDS_NAMED) : t("news.title")}`;
}

/** @param {number} count @param {(() => void) | undefined} draw */
function stock(count, draw) {
  const label = t("stock", { count });
  return html`<button class="stock" data-action="stock" ?disabled=${!draw} @click=${draw} title=${label}
    aria-label=${draw ? `${label}. ${t(count ? "action.draw" : "action.pass")}` : label}>
    <span class="back ${count ? "" : "spent"}"></span><b>${count}</b>
  </button>`;
}

/**
 * @param {Session} session
 * @param {object} parts
 * @param {Chat} parts.chat
 * @param {() => void} parts.redraw
 * @param {() => void} [parts.draw] what a press on the stock does, if anything
 * @param {Moment | null} parts.past the turn that is being played back
 */
export function header(session, { chat, redraw, draw, past }) {
  const { state, bigScreen } = session;
  const { length } = seated(state);
  const mine = !past && allowances(session).moving;
  const mood = session.troubled ? "offline" : mine ? "my-turn" : "";
  const mover = past ? (past.turn?.seat ?? null) : state.phase === "playing" ? state.turn : null;
  const label = chat.unread ? t("chat.unread", { count: chat.unread }) : t("chat.title");
  const talk = html`<span class="talk ${chat.unread ? "unread" : ""}">${iconButton("chat", label, () => chat.open(redraw))}</span>`;
  const ring = ROOM_FOR_A_RING.matches || (bigScreen && innerWidth > innerHeight);
  const crowd = ring ? "ring" : length > 5 ? "many" : length > 2 ? "some" : "few";
  ROOM_FOR_A_RING.onchange = redraw;
  // The TV offers nothing to press, so that nothing on it leads to a hand.
  return html`<div class="game-head ${mood}" data-players=${length} data-crowd=${crowd} ?data-ends=${ring && fillsEnds(session)}>
    ${bigScreen ? nothing : menuButton(session)}
    <div class="headline" data-above-toasts>
      <h1>${past ? t("playback.title") : turnLine(session, sentence)}</h1>
      <button class="latest" data-action="history" ?disabled=${bigScreen} @click=${() => openNews(session)}>
        <span>${past ? t("news.title") : latest(session)}</span>
      </button>
    </div>
    ${clock(session)} ${bigScreen || chat.docked ? nothing : talk}
    ${seats(session, mover)} ${stock(state.stock, draw)}
  </div>`;
}
