// The page of a room: it finds this tab's seats, keeps the session, and shows the lobby or the game.

import { t, useWording } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { holdGuest, trySeat } from "../base/seats.js";
import { recallInTab, rememberInTab } from "../base/storage.js";
import { mountGame } from "../game/game.js";
import { mountLobby } from "../lobby/lobby.js";
import { recoverSeats } from "../me/seats.js";
import { Attention } from "../push/attention.js";
import { announce } from "../room/announcements.js";
import { lookForNextTable } from "../room/banners/next-table.js";
import { Chat } from "../room/chat.js";
import { deal, isResultOld } from "../room/dealing.js";
import { openScorebook, prefetchDialogs } from "../room/dialogs/open.js";
import { doorOf } from "../room/door/door.js";
import { callBack } from "../room/learning.js";
import { Session } from "../room/session.js";
import { BOT_LEVELS } from "../rules/games.js";
import { wordingOf } from "../rules/words.js";
import { closeDialogs, closeSheets, redrawDialogs } from "../ui/dialog.js";
import { showMessage } from "../ui/message.js";

/** @import { StateFrame } from "../net/frames" */
/** @import { Change, View } from "../room/session.js" */

/**
 * @param {HTMLElement} container
 * @param {string} room
 */
export function mountRoom(container, room) {
  const asked = new URLSearchParams(location.hash.slice(1));
  const tv = asked.has("tv");
  const life = new AbortController();
  // Whoever copies the address bar must not give their seat away.
  history.replaceState(null, "", `r/${room}${tv ? "#tv" : ""}`);
  document.documentElement.classList.toggle("tv", tv);
  const seated = tv ? Promise.resolve() : findSeats(container, room, asked.getAll("seat"));
  seated.then(() => life.signal.aborted || visit(container, room, asked, life.signal));
  return () => {
    life.abort();
    document.documentElement.classList.remove("tv");
    useWording(null);
  };
}

/**
 * Adds the link's seats to those that this browser has, which may have to come from its profile.
 * @param {HTMLElement} container
 * @param {string} room
 * @param {string[]} linked
 */
async function findSeats(container, room, linked) {
  const { own, guests } = await recoverSeats(room);
  const fresh = linked.filter((token) => token && token !== own && !guests.includes(token));
  if (own && linked.length === 1 && fresh.length) {
    const choosing = load(import("../room/door/seat-link.js")).then(({ chooseSeat }) =>
      chooseSeat(container, room, own, fresh[0]),
    );
    return trySeat(room, await choosing.catch(() => own));
  }
  const mine = own ?? fresh.shift();
  if (mine && linked.length) trySeat(room, mine);
  for (const token of fresh) holdGuest(room, token);
}

/**
 * @param {HTMLElement} container
 * @param {string} room
 * @param {URLSearchParams} asked
 * @param {AbortSignal} signal
 */
function visit(container, room, asked, signal) {
  const session = new Session(room, asked.has("tv"), changed);
  const chat = new Chat(session);
  const attention = new Attention(session, () => session.redraw());
  /** @type {{mount: typeof mountLobby, view: View, seated: boolean} | undefined} */
  let shown;
  /** @type {StateFrame | undefined} */
  let before;
  let dealAsked = asked.has("deal") || asked.has("bot");

  function clear() {
    shown?.view.destroy();
    shown = undefined;
    const fresh = document.createElement("div");
    container.replaceChildren(fresh);
    scrollTo(0, 0);
    return fresh;
  }

  /** A finished match is nothing to somebody who neither played nor watched it, or long after. */
  function fittingView() {
    const { state, people, bigScreen } = session;
    const stranger = !bigScreen && people.every(({ sitting_out }) => sitting_out);
    const passed = shown?.mount !== mountGame && (stranger || isResultOld(session));
    return state.phase === "lobby" || (state.phase === "over" && passed) ? mountLobby : mountGame;
  }

  /** @param {Change} change */
  function show(change) {
    const mount = fittingView();
    const seated = session.me !== undefined;
    if (shown?.mount === mount && shown.seated === seated) return shown.view.update(change);
    const chatting = document.activeElement?.matches("[name=say]");
    const naming = document.activeElement?.matches(".door input");
    const justSat = seated && shown?.seated === false;
    const justCame = !seated && !shown && !session.bigScreen;
    closeSheets();
    shown = { mount, seated, view: mount(clear(), session, chat) };
    shown.view.update(change);
    if (chatting) chat.focus();
    if (naming && !seated) doorOf(session).focus();
    // A screen reader read the page while it was still empty.
    if (justCame) focusOn(container.querySelector(".invitation h2"));
    // The door has gone, and the keyboard goes to what says that there is a seat.
    if (justSat) focusOn(container.querySelector(".cloth p, .banner p"));
  }

  /** What the home page's link asks for, once every seat of it is here. */
  function dealAtOnce() {
    if (!dealAsked || !session.seats.every(({ state }) => state)) return;
    dealAsked = false;
    const level = BOT_LEVELS.find((each) => each === asked.get("bot"));
    const expected = level ? 1 : session.seats.length;
    if (session.may("start") && session.state.players.length === expected) deal(session, { level });
  }

  function showTrouble() {
    const { status, loaded, token } = session;
    const key = status === "no_room" && (loaded || token) ? "deleted" : status;
    closeDialogs();
    showMessage(clear(), t(`status.${key}`), t(`status.${key}.text`));
  }

  /** @returns {boolean} whether the page stays */
  function arrive() {
    if (reloadIfOutdated(session.state.build)) return false;
    prefetchDialogs(session);
    if (isResultOld(session) && session.may("rematch")) session.act({ type: "rematch" });
    return true;
  }

  /** @param {Change} change */
  function changed(change) {
    const { status, loaded } = session;
    if (signal.aborted || (!loaded && status === "connecting")) return;
    if (!loaded || status === "no_room" || status === "damaged") return showTrouble();
    const { state } = session;
    const previous = before;
    before = state;
    useWording(wordingOf(state.rules));
    if (change === "joined" && !arrive()) return;
    if (change === "chat") chat.received();
    // Before the drawing, as its offer depends on whose turn it is.
    attention.update(change === "joined");
    dealAtOnce();
    const dealing = (session.busy || dealAsked) && state.phase === "lobby" && !session.troubled;
    if (!dealing) show(change);
    if (change !== "draft") redrawDialogs();
    if (!previous && asked.has("scorebook")) openScorebook(session);
    if (previous && previous !== state) {
      announce(session, previous);
      lookForNextTable(session, previous);
    }
    callBack(session);
  }

  const probe = () => document.hidden || session.device.probe();
  addEventListener("online", probe, { signal });
  document.addEventListener("visibilitychange", probe, { signal });
  signal.addEventListener("abort", () => {
    session.close();
    attention.stop();
    shown?.view.destroy();
  });
}

/** @param {Element | null} words */
function focusOn(words) {
  if (!(words instanceof HTMLElement)) return;
  words.tabIndex = -1;
  words.focus({ preventScroll: true });
}

/**
 * Fetches the new page after an upgrade. The seat and the draft are in the tab's storage.
 * @param {string} build the server's
 */
function reloadIfOutdated(build) {
  const ours = document.querySelector("meta[name=build]")?.getAttribute("content");
  const upgrade = `${ours} ${build}`;
  // Once only: while several servers are upgraded one by one, the old page may come again.
  if (build === ours || recallInTab("upgrade", "") === upgrade) return false;
  rememberInTab("upgrade", upgrade);
  location.reload();
  return true;
}
