// The game screen: it shows each state on the board, and sends what the player does there.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { recall, remember } from "../base/storage.js";
import { createBoard } from "../board/board.js";
import { notices } from "../room/notices.js";
import { ResultPanel } from "../room/result-panel.js";
import { whenLoaded } from "../ui/dialog.js";
import { sound } from "../ui/sounds.js";
import { DraftRelay } from "./draft-relay.js";
import { freshCards } from "./fresh.js";
import { header } from "./header.js";
import { Herald } from "./herald.js";
import { newsList } from "./news.js";
import { Playback } from "./playback.js";
import { allowances, Turn } from "./turn.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Chat } from "../room/chat.js" */
/** @import { Change, Session, View } from "../room/session.js" */
/** @import { Hints } from "./hints.js" */

needs({ styles: ["game", "game-head", "seats"], strings: ["game"] });

// For the clock, and for what becomes possible once enough time has passed.
const TICK_MS = 500;
/** How long the winning play stays in view before the result covers it. */
const APPLAUSE_MS = 2600;
const ROOM_FOR_A_SIDE = "(min-width: 760px) and (min-height: 520px)";

/**
 * @param {HTMLElement} container
 * @param {Session} session
 * @param {Chat} chat
 * @returns {View}
 */
export function mountGame(container, session, chat) {
  const life = new AbortController();
  const { signal } = life;
  const cloth = Object.assign(document.createElement("div"), { className: "game-board" });
  const board = createBoard(cloth, {
    storageKey: `machiavelli.hand.${session.room}`,
    onChange: drafted,
    onLand: landed,
    origin,
  });
  const relay = new DraftRelay(session);
  const turn = new Turn(session, board, askForHint, show);
  const playback = new Playback(session, showMoment);
  const herald = new Herald(container, session, signal);
  const result = new ResultPanel(session, draw);
  const wide = matchMedia(ROOM_FOR_A_SIDE);
  const workKey = () => `work.${session.room}.${session.me?.id}`;
  /** @type {Hints | undefined} */
  let hints;
  /** @type {(() => unknown) | undefined} */
  let invitation;
  let shown = session.state;
  let restored = false;
  let applauding = false;
  let byKeyboard = false;

  function layout() {
    const past = playback.moment;
    const takeCard = turn.open && !past ? () => turn.draw() : undefined;
    const side = () => html`<aside class="game-side">
      ${invitation?.()}
      <h2 class="eyebrow">${t("news.title")}</h2>
      ${newsList(session.state)} ${chat.docked ? chat.view() : nothing}
    </aside>`;
    return html`<main class="game ${session.bigScreen ? "big-screen" : ""}">
      ${header(session, { chat, redraw: draw, draw: takeCard, past })}
      <div class="notices" role="status">${notices(session)}</div>
      <div class="game-body">${past || applauding ? nothing : result.view()}${cloth}</div>
      ${chat.docked || session.bigScreen ? side() : nothing}
      <p class="visually-hidden" role="status">${hints?.text() || herald.words}</p>
    </main>`;
  }

  function draw() {
    if (signal.aborted) return;
    const past = playback.moment;
    const skip = html`<button class="button turn-button main ready" data-action="skip" @click=${() => playback.skip()}>${t("playback.skip")}</button>`;
    chat.docked = wide.matches && !session.bigScreen;
    render(layout(), container);
    render(past?.caption ?? hints?.view() ?? nothing, board.note);
    render(past ? skip : [turn.view(), result.foldedView()], board.slot);
    // A button that was disabled or taken away leaves the keyboard nowhere.
    const focused = document.activeElement;
    if (byKeyboard && (focused === document.body || focused?.matches(":disabled"))) {
      const heading = /** @type {HTMLElement | null} */ (container.querySelector("#verdict"));
      if (heading) heading.focus();
      else if (!applauding) board.focus();
    }
  }

  /** The board measures itself, so what surrounds it is drawn first, and again for its answer. */
  function show() {
    if (signal.aborted) return;
    const { state, me } = session;
    const { dealtIn, planning, freeReset } = allowances(session);
    const past = playback.moment;
    if (!turn.open) hints?.close();
    draw();
    board.show({
      turnKey: `${state.match}/${state.deal}/${state.move}`,
      table: state.table,
      hand: dealtIn ? state.hand : null,
      draft: relay.table ?? state.draft,
      draftKey: relay.adopted,
      past: past?.table,
      rules: state.rules,
      opened: me?.opened,
      mode: turn.open ? "edit" : planning ? "plan" : "watch",
      freeReset,
      tools: state.phase === "playing" || applauding || past !== null,
      drawn: state.drawn,
      fresh: past ? past.turn?.cards : freshCards(state),
    });
    if (!restored) board.restore(recall(workKey(), null));
    restored = true;
    draw();
  }

  function showMoment() {
    show();
    const told = playback.moment?.turn;
    if (told) herald.show(told);
  }

  /** @param {Table} table */
  function drafted(table) {
    relay.made(table);
    hints?.follow();
    draw();
  }

  function landed() {
    sound("lay");
    keepWork();
  }

  function keepWork() {
    remember(workKey(), restored && allowances(session).playing ? board.save() : null);
  }

  function askForHint() {
    whenLoaded(import("./hints.js"), (module) => {
      hints ??= new module.Hints(session, board, draw);
      if (turn.open) hints.more();
    });
  }

  /**
   * @param {string} _card
   * @param {"hand" | "table"} zone
   */
  function origin(_card, zone) {
    if (zone === "hand") return container.querySelector(".stock .back");
    // Cards that come or go as a turn ends are those of the player who was moving.
    const { moment } = playback;
    const mover = shown.players[(moment ? moment.turn?.seat : shown.turn) ?? -1];
    return container.querySelector(`.seat[data-player="${mover?.id}"] .counts`);
  }

  function applaud() {
    applauding = true;
    setTimeout(() => {
      applauding = false;
      show();
    }, APPLAUSE_MS);
  }

  /** @param {Change} change */
  function update(change) {
    const { state } = session;
    const { adopted } = relay;
    const won =
      shown.phase === "playing" && state.phase !== "playing" && state.result?.outcome === "out";
    if (won) applaud();
    if (state.move !== shown.move) hints?.close();
    relay.compare(change === "joined" || (change === "state" && (!state.draft || shown.paused)));
    if (change === "joined" || change === "state") playback.look(change === "joined" || !restored);
    result.update();
    show();
    if (won) board.highlight(freshCards(state));
    if (relay.adopted !== adopted) hints?.follow();
    if (change === "draft" && state.turn !== state.you) sound("lay");
    herald.follow(!playback.moment);
    shown = state;
    draw();
  }

  /** @param {KeyboardEvent} event */
  function onEscape({ key, defaultPrevented }) {
    if (key !== "Escape" || defaultPrevented || document.querySelector("dialog[open]")) return;
    playback.skip();
    hints?.close();
    draw();
  }

  function onVisibility() {
    keepWork();
    playback.look(true);
    show();
  }

  for (const type of ["keydown", "pointerdown"]) {
    const note = () => {
      byKeyboard = type === "keydown";
    };
    addEventListener(type, note, { signal, capture: true });
  }
  addEventListener("keydown", onEscape, { signal });
  addEventListener("pagehide", keepWork, { signal });
  document.addEventListener("visibilitychange", onVisibility, { signal });
  wide.addEventListener("change", draw, { signal });
  if (session.bigScreen) {
    whenLoaded(import("./tv.js"), (tv) => {
      invitation = tv.invitation(session.room, draw);
      draw();
    });
  }
  const ticking = setInterval(() => {
    const { deadline, players, rules } = session.state;
    const timed = deadline !== null || rules.correspondence;
    if (timed || players.some(({ away_since }) => away_since !== null)) draw();
  }, TICK_MS);

  return {
    update,
    destroy() {
      keepWork();
      life.abort();
      playback.skip();
      chat.docked = false;
      clearInterval(ticking);
      result.destroy();
      board.destroy();
    },
  };
}
