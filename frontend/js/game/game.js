// The game screen: it shows each state on the board, and sends what the player does there.

import { html, nothing, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { createBoard } from "../board/board.js";
import { showsTiles, spoken } from "../board/words.js";
import { banners } from "../room/banners/strip.js";
import { ResultPanel } from "../room/result/panel.js";
import { whenLoaded } from "../ui/dialog.js";
import { sound } from "../ui/sounds.js";
import { DraftRelay } from "./draft-relay.js";
import { freshCards } from "./fresh.js";
import { header } from "./header.js";
import { Looks } from "./looks.js";
import { newsList } from "./news.js";
import { NewsEffects } from "./news-effects.js";
import { Playback } from "./playback.js";
import { allowances, Turn } from "./turn.js";

/** @import { Table } from "../model/cards.js" */
/** @import { Scene } from "../model/scene.js" */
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
    screen: container,
    onChange: drafted,
    onLand: landed,
    origin,
  });
  const relay = new DraftRelay(session);
  const turn = new Turn(session, board, askForHint, show);
  const playback = new Playback(session, showMoment);
  const looks = new Looks(session, board);
  const effects = new NewsEffects(container, session, signal);
  const result = new ResultPanel(session, draw);
  const wide = matchMedia(ROOM_FOR_A_SIDE);
  /** @type {Hints | undefined} */
  let hints;
  /** @type {(() => unknown) | undefined} */
  let invitation;
  let shown = session.state;
  let arrived = false;
  let applauding = false;
  let byKeyboard = false;
  let hadVerdict = false;

  function gameScreen() {
    const past = playback.moment;
    const takeCard = turn.open && !past ? () => turn.draw() : undefined;
    const side = () => html`<aside class="game-side">
      ${invitation?.()}
      <h2 class="eyebrow">${t("news.title")}</h2>
      ${newsList(session.state)} ${chat.docked ? chat.view() : nothing}
    </aside>`;
    return html`<main class="game ${session.bigScreen ? "big-screen" : ""} ${showsTiles() ? "tiles" : ""}">
      ${header(session, { chat, redraw: draw, draw: takeCard, past })}
      <div class="notices" role="status">${banners(session)}</div>
      <div class="game-body">${past || applauding ? nothing : result.view()}${cloth}</div>
      ${chat.docked || session.bigScreen ? side() : nothing}
      <p class="visually-hidden" role="status">${spoken(hints?.text() ?? "") || effects.words}</p>
    </main>`;
  }

  /** All but the board itself. */
  function draw() {
    if (signal.aborted) return;
    const past = playback.moment;
    const skip = html`<button class="button turn-button main ready" data-action="skip" @click=${() => playback.skip()}>${t("playback.skip")}</button>`;
    chat.docked = wide.matches && !session.bigScreen;
    render(gameScreen(), container);
    render(past?.caption ?? session.cover ?? hints?.view() ?? nothing, board.note);
    render(past ? skip : [turn.view(), result.foldedView()], board.slot);
    // By then the board has its cards, too.
    queueMicrotask(keepFocus);
  }

  /** A button that was disabled or taken away leaves the keyboard nowhere, and a result covers the cards. */
  function keepFocus() {
    const focused = document.activeElement;
    const hasVerdict = container.querySelector("#verdict") !== null;
    const covered = hasVerdict && !hadVerdict && cloth.contains(focused);
    hadVerdict = hasVerdict;
    if (byKeyboard && (covered || focused === document.body || focused?.matches(":disabled"))) {
      const next = container.querySelector('#verdict, [data-action="uncover"]');
      if (next instanceof HTMLElement) next.focus();
      else if (!applauding) board.focus();
    }
  }

  /** @returns {Scene} */
  function scene() {
    const { state, me, cover } = session;
    const { dealtIn, plans, planning, freeReset } = allowances(session);
    const past = playback.moment;
    return {
      turnKey: `${state.match}/${state.deal}/${state.move}`,
      table: state.table,
      hand: dealtIn ? state.hand : null,
      draft: relay.table ?? state.draft,
      draftKey: relay.adopted,
      past: past?.table,
      rules: state.rules,
      opened: me?.opened,
      mode: turn.open ? "edit" : planning ? "plan" : "watch",
      plans,
      freeReset,
      tools: state.phase === "playing" || applauding || past !== null,
      drawn: dealtIn ? state.drawn : [],
      fresh: past ? past.turn?.cards : freshCards(cover ? { ...state, you: state.turn } : state),
    };
  }

  /** The whole screen, once. @param {() => void} [prepare] called when the board knows the scene */
  function show(prepare) {
    if (signal.aborted) return;
    const newLook = looks.turnOver();
    if (newLook || !turn.open) hints?.close();
    board.show(scene(), () => {
      prepare?.();
      draw();
    });
    if (newLook) {
      looks.restore();
      draw();
    }
  }

  function showMoment() {
    show();
    const told = playback.moment?.turn;
    if (told) effects.show(told);
  }

  /** @param {Table} table */
  function drafted(table) {
    relay.made(table);
    hints?.follow();
    draw();
  }

  function landed() {
    sound("lay");
    looks.keep();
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
    if (change === "joined" || change === "state") playback.look(change === "joined" || !arrived);
    result.update();
    const news = effects.take();
    show(() => relay.adopted === adopted || hints?.follow());
    if (won) board.highlight(freshCards(state));
    if (change === "draft" && state.turn !== state.you) sound("lay");
    if (!playback.moment) for (const item of news.slice(-3)) effects.show(item);
    effects.callMover();
    shown = state;
    if (!arrived && document.activeElement === document.body && state.hand.length) board.focus();
    arrived = true;
  }

  /** @param {KeyboardEvent} event */
  function onEscape({ key, defaultPrevented }) {
    if (key !== "Escape" || defaultPrevented || document.querySelector("dialog[open]")) return;
    playback.skip();
    hints?.close();
    draw();
  }

  function onVisibility() {
    looks.keep();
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
  addEventListener("pagehide", () => looks.keep(), { signal });
  document.addEventListener("visibilitychange", onVisibility, { signal });
  wide.addEventListener("change", draw, { signal });
  if (session.bigScreen) {
    whenLoaded(import("./tv.js"), (tv) => {
      invitation = tv.invitation(session, draw);
      draw();
    });
  }
  const ticking = setInterval(() => {
    const { deadline, powers, nudge_at: nudge, players, rules } = session.state;
    const moments = Object.values(powers).flatMap((power) => Object.values(power));
    if (rules.correspondence && nudge) moments.push(nudge);
    const awaited = moments.some((from) => from > session.now() - 1);
    if (deadline !== null || awaited || players.some(({ away_since }) => away_since)) draw();
  }, TICK_MS);

  return {
    update,
    destroy() {
      looks.keep();
      life.abort();
      playback.skip();
      chat.docked = false;
      clearInterval(ticking);
      result.destroy();
      board.destroy();
    },
  };
}
