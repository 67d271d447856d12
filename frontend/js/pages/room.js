// The page of a room: it finds this tab's seat, keeps the session, and shows the lobby or the game.

import { t } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { heldSeats, storeSeats, trySeat } from "../base/seats.js";
import { recallInTab, rememberInTab } from "../base/storage.js";
import { mountGame } from "../game/game.js";
import { mountLobby } from "../lobby/lobby.js";
import { recoverSeat } from "../me/seat-cookie.js";
import { Attention } from "../push/attention.js";
import { announce } from "../room/announcements.js";
import { lookForNextTable } from "../room/banners/next-table.js";
import { Chat } from "../room/chat.js";
import { openScorebook, prefetchDialogs } from "../room/dialogs/open.js";
import { callBack } from "../room/learning.js";
import { Session } from "../room/session.js";
import { BOT_LEVELS } from "../rules/house-rules.js";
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
  const life = new AbortController();
  // Whoever copies the address bar must not give their seat away.
  history.replaceState(null, "", `r/${room}${asked.has("tv") ? "#tv" : ""}`);
  const seated = asked.has("tv") ? Promise.resolve() : findSeat(container, room, asked.get("seat"));
  seated.then(() => life.signal.aborted || visit(container, room, asked, life.signal));
  return () => life.abort();
}

/**
 * Gives this tab the link's token, or else leaves it the browser's own, which may be the cookie's.
 * @param {HTMLElement} container
 * @param {string} room
 * @param {string | null} linked
 */
async function findSeat(container, room, linked) {
  const own = await recoverSeat(room);
  if (own && !heldSeats()[room]) storeSeats({ [room]: { token: own, seen: Date.now() } });
  if (!linked) return;
  const ask = async (/** @type {string} */ token) => {
    const { chooseSeat } = await load(import("../room/door/seat-link.js"));
    return chooseSeat(container, room, token, linked);
  };
  trySeat(room, own && own !== linked ? await ask(own).catch(() => own) : linked);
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
  /** @type {{mount: typeof mountLobby, view: View, player?: number} | undefined} */
  let shown;
  /** @type {StateFrame | undefined} */
  let before;

  function clear() {
    shown?.view.destroy();
    shown = undefined;
    const fresh = document.createElement("div");
    container.replaceChildren(fresh);
    scrollTo(0, 0);
    return fresh;
  }

  /** A finished match is nothing to somebody who neither played nor watched it. */
  function fittingView() {
    const { state, me, bigScreen } = session;
    const stranger = !bigScreen && shown?.mount !== mountGame && (!me || me.sitting_out);
    return state.phase === "lobby" || (state.phase === "over" && stranger) ? mountLobby : mountGame;
  }

  /** @param {Change} change */
  function show(change) {
    const mount = fittingView();
    const typing = document.activeElement?.matches("[name=say]");
    const player = session.me?.id;
    const fresh = shown?.mount !== mount || shown.player !== player;
    if (fresh) closeSheets();
    if (fresh || !shown) shown = { mount, player, view: mount(clear(), session, chat) };
    shown.view.update(change);
    if (fresh && typing) chat.focus();
  }

  function dealAgainstComputer() {
    const level = BOT_LEVELS.find((each) => each === asked.get("bot"));
    if (level && session.hosting && session.state.players.length === 1) {
      session.actAsOne([{ type: "add_bot", level }, { type: "start" }]);
    }
  }

  /** @param {Change} change */
  function changed(change) {
    if (signal.aborted) return;
    const { status } = session;
    if (!session.loaded || status === "no_room" || status === "damaged") {
      if (status === "connecting") return;
      closeDialogs();
      const key = status === "no_room" && session.loaded ? "deleted" : status;
      showMessage(clear(), t(`status.${key}`), t(`status.${key}.text`));
      return;
    }
    const { state } = session;
    const previous = before;
    before = state;
    if (change === "joined" && reloadIfOutdated(state.build)) return;
    if (change === "joined") prefetchDialogs(session);
    if (change === "chat") chat.received();
    if (!previous) dealAgainstComputer();
    if (!session.busy || state.phase !== "lobby" || session.troubled) show(change);
    if (change !== "draft") redrawDialogs();
    if (!previous && asked.has("scorebook")) openScorebook(session);
    if (previous && previous !== state) {
      announce(previous, state);
      lookForNextTable(session, previous);
    }
    callBack(session);
    attention.update(change === "joined");
  }

  const probe = () => document.hidden || session.probe();
  addEventListener("online", probe, { signal });
  document.addEventListener("visibilitychange", probe, { signal });
  signal.addEventListener("abort", () => {
    session.close();
    attention.stop();
    shown?.view.destroy();
  });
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
