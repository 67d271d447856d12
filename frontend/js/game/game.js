// The game screen: it shows each state on the board, and sends what the player does there.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { createBoard } from "../board/board.js";
import { newsInWords, newsList } from "../room/news.js";
import { ResultPanel, verdict } from "../room/result.js";
import { SharedLink } from "../ui/links.js";
import { DraftRelay } from "./draft-relay.js";
import { flyFromStock } from "./flights.js";
import { freshCards } from "./fresh.js";
import { header, headline } from "./header.js";
import { Hints } from "./hints.js";
import { notices } from "./notices.js";
import { allowances, TurnButtons } from "./turn.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Chat } from "../room/chat.js" */
/** @import { View } from "../room/session.js" */
/** @import { Change, Session } from "../room/session.js" */

needs({ styles: ["seats", "game", "big-screen"], strings: ["game"] });

// For the clock, and for what becomes possible once a player has been away long enough.
const TICK_MS = 500;

/**
 * @param {HTMLElement} container
 * @param {Session} session
 * @param {Chat} chat
 * @returns {View}
 */
export function mountGame(container, session, chat) {
  const cloth = document.createElement("div");
  cloth.className = "game-board";
  const relay = new DraftRelay(session);
  const result = new ResultPanel(session, draw);
  const link = session.bigScreen ? new SharedLink(`r/${session.room}`, draw) : null;
  // The board measures itself, so it needs its place on the page first.
  render(layout(nothing, nothing), container);
  const board = createBoard(cloth, {
    storageKey: `machiavelli.hand.${session.room}`,
    onChange: drafted,
    origin,
  });
  const hints = new Hints(session, board, draw);
  const buttons = new TurnButtons(session, board, () => hints.more(), draw);
  let shown = session.state;
  // A page that opens on a fresh deal still shows it being dealt.
  let heard = shown.history.findLast(({ kind }) => kind !== "dealt")?.n ?? -1;
  let announcement = "";
  let adopting = false;
  let byKeyboard = false;
  let gone = false;

  /**
   * @param {unknown} hint
   * @param {unknown} spoken
   */
  function layout(hint, spoken) {
    const mood = session.status === "open" && allowances(session).moving ? "my-turn" : "";
    const trouble = session.status === "lost" || session.status === "crowded" ? "offline" : "";
    return html`<main class="game ${link ? "big-screen" : ""}">
      <div class="game-head ${mood} ${trouble}">${header(session, chat, draw, hint)}</div>
      <div class="notices" role="status">${notices(session, draw)}</div>
      <div class="game-body">${result.view()}${cloth}</div>
      ${link ? html`<div class="game-side">${link.qr()}<p>${t("tv.scan")}</p>${newsList(session.state)}</div>` : nothing}
      <p class="visually-hidden" role="status">${spoken}</p>
    </main>`;
  }

  function draw() {
    if (gone) return;
    render(layout(hints.view(), hints.text() || announcement), container);
    render([buttons.view(), result.foldedView()], board.slot);
    // A button that was disabled or taken away leaves the keyboard nowhere.
    const focused = document.activeElement;
    if (byKeyboard && (focused === document.body || focused?.matches(":disabled"))) {
      const heading = /** @type {HTMLElement | null} */ (container.querySelector("#verdict"));
      if (heading) heading.focus();
      else board.focus();
    }
  }

  /** @param {Table} table */
  function drafted(table) {
    relay.keep(table);
    if (!adopting) relay.send();
    hints.follow(table);
    draw();
  }

  /**
   * @param {string} _card
   * @param {"hand" | "table"} zone
   */
  function origin(_card, zone) {
    if (zone === "hand") return container.querySelector(".stock");
    // Cards that come or go as a turn ends are those of the player who was moving.
    const mover = shown.players[shown.turn ?? -1];
    return container.querySelector(`.seat[data-player="${mover?.id}"]`);
  }

  function showBoard() {
    const { state, me } = session;
    const { moving, planning, freeReset } = allowances(session);
    board.show({
      turnKey: `${state.match}/${state.deal}/${state.move}`,
      table: state.table,
      hand: me && !me.excluded ? state.hand : null,
      draft: relay.kept() ?? state.draft,
      rules: state.rules,
      mode: moving ? "edit" : planning ? "plan" : "watch",
      freeReset,
      drawn: state.drawn,
      fresh: freshCards(state),
      tools: state.phase === "playing",
    });
  }

  /** Takes over what this player has just done on another tab or device. */
  function adoptDraft() {
    const { draft } = session.state;
    if (!draft || !relay.kept() || relay.isOurs(draft)) return;
    adopting = true;
    board.setDraft(draft);
    adopting = false;
  }

  function tellNews() {
    const { state } = session;
    const news = state.history.filter(({ n }) => n > heard);
    heard = state.history.at(-1)?.n ?? heard;
    for (const item of news) flyFromStock(container, item, state);
    const now = state.phase === "playing" ? headline(session) : verdict(state);
    if (news.length || !announcement || session.status !== "open") {
      announcement = [...news.map((item) => newsInWords(item, state)), now].join(". ");
    }
  }

  /** @param {Change} change */
  function update(change) {
    const { state } = session;
    if (state.move !== shown.move || !allowances(session).moving) hints.dismiss();
    if (change !== "chat") showBoard();
    if (change === "draft") adoptDraft();
    if (change === "joined" || (shown.paused && !state.paused)) relay.send();
    if (change === "joined") announcement = "";
    result.update();
    tellNews();
    shown = state;
    draw();
  }

  const listening = new AbortController();
  for (const type of ["keydown", "pointerdown"]) {
    const note = () => {
      byKeyboard = type === "keydown";
    };
    addEventListener(type, note, { signal: listening.signal, capture: true });
  }
  cloth.addEventListener("keydown", (event) => buttons.shortcut(event));
  const ticking = setInterval(() => {
    const { deadline, players } = session.state;
    if (deadline !== null || players.some(({ away_since }) => away_since !== null)) draw();
  }, TICK_MS);

  return {
    update,
    destroy() {
      gone = true;
      clearInterval(ticking);
      listening.abort();
      result.destroy();
      board.destroy();
    },
  };
}
