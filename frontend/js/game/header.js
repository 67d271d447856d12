// Above the table: whose turn it is, the last thing that happened, the players, the stock.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { menuButton } from "../room/menu-button.js";
import { newsInWords, openNews } from "../room/news.js";
import { factsAbout, isAway, openPlayer } from "../room/players.js";
import { icon, iconButton } from "../ui/icons.js";

/** @import { PlayerInfo } from "../net/frames" */
/** @import { Chat } from "../room/chat.js" */
/** @import { Session } from "../room/session.js" */

const HURRY_SECONDS = 10;
const MOST_IN_A_ROW = 5;
const MOST_PIPS = 6;

/** @param {Session} session */
export function headline({ state, status }) {
  if (status === "lost" || status === "crowded") return t(`status.${status}`);
  if (state.phase === "over") return t("turn.match_over");
  if (state.phase === "between_deals") return t("turn.deal_over");
  if (state.paused) return t("pause.title");
  if (state.turn === state.you) return t("turn.yours");
  return t("turn.theirs", { name: state.players[state.turn ?? 0].name });
}

/** @param {Session} session */
function latest({ state, status }) {
  if (status === "lost" || status === "crowded") return t("status.retrying");
  const news = state.history.at(-1);
  return news ? newsInWords(news, state) : "";
}

/** @param {Session} session */
function clock(session) {
  const { deadline, rules } = session.state;
  if (deadline === null || session.status !== "open") return nothing;
  const left = Math.min(rules.turn_seconds, Math.max(0, Math.ceil(deadline - session.now())));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return html`<span class="clock ${left <= HURRY_SECONDS ? "hurry" : ""}" role="timer" aria-label=${t("turn.clock", { time: text })}>${text}</span>`;
}

/**
 * A row of pips that fill up; where there is no room for it, a number.
 * @param {number} taken
 * @param {number} limit
 */
function penaltyMarks(taken, limit) {
  const number = taken ? html`<span class="penalties">✕${taken}</span>` : nothing;
  if (limit > MOST_PIPS) return number;
  const pips = Array.from(
    { length: limit },
    (_, n) => html`<i class=${n < taken ? "taken" : ""}></i>`,
  );
  return html`<span class="pips">${pips}</span>${number}`;
}

/**
 * @param {Session} session
 * @param {PlayerInfo} player
 */
function seat(session, player) {
  const { phase, turn, you, rules } = session.state;
  const moving = phase === "playing" && player.seat === turn;
  const classes = [
    player.seat === you && "mine",
    player.excluded && "out",
    isAway(player) && "away",
  ].filter(Boolean);
  const label = [player.name, ...factsAbout(session, player)].join(", ");
  const mark = player.bot || player.minded ? icon("bot") : isAway(player) ? icon("away") : nothing;
  const penalties = penaltyMarks(player.penalties, rules.max_penalties);
  const scored = player.penalties > 0 || rules.victory === "last_standing";
  return html`<li>
    <button class="seat ${classes.join(" ")}" data-player=${player.id} aria-current=${moving}
      title=${label} aria-label=${label}
      @click=${() => openPlayer(session, player.id)}>
      <span class="name">${mark}${player.assisted ? icon("hint") : nothing}<bdi>${player.name}</bdi></span>
      <span class="counts">
        ${player.excluded ? t("player.out") : html`<span class="held"><span class="back"></span>${player.cards}</span>`}
        ${scored && !player.excluded ? penalties : nothing}
        ${player.wins ? html`<span class="wins">${icon("crown")}${player.wins}</span>` : nothing}
      </span>
    </button>
  </li>`;
}

/**
 * @param {Session} session
 * @param {Chat} chat
 * @param {() => void} redraw
 * @param {unknown} cover shown in place of the players, as a hint is
 */
export function header(session, chat, redraw, cover) {
  const { state } = session;
  const label = chat.unread ? t("chat.unread", { count: chat.unread }) : t("chat.title");
  const many = state.players.length > MOST_IN_A_ROW ? "many" : "";
  return html`
    ${menuButton(session)}
    <div class="headline">
      <h1>${headline(session)}</h1>
      <button class="latest" title=${t("menu.history")} @click=${() => openNews(session)}>
        ${state.practice && session.status === "open" ? html`<b>${t("practice")}</b> · ` : nothing}${latest(session) || t("menu.history")}
      </button>
    </div>
    ${clock(session)}
    ${cover}
    <ol class="seats ${many}" aria-label=${t("lobby.players")}>
      ${state.players.map((player) => seat(session, player))}
    </ol>
    <span class="stock" role="img" title=${t("stock", { count: state.stock })} aria-label=${t("stock", { count: state.stock })}>
      <span class="back ${state.stock ? "" : "spent"}"></span>${state.stock}
    </span>
    <span class="talk ${chat.unread ? "unread" : ""}">${iconButton("chat", label, () => chat.open(redraw))}</span>`;
}
