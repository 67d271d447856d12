// The page of a room: it keeps the session and shows the lobby or the game.

import { t } from "../base/i18n.js";
import { trySeat } from "../base/seats.js";
import { recallInTab, rememberInTab } from "../base/storage.js";
import { mountGame } from "../game/game.js";
import { mountLobby } from "../lobby/lobby.js";
import { Chat } from "../room/chat.js";
import { newsInWords } from "../game/news.js";
import { Session } from "../room/session.js";
import { Attention } from "../shared/attention.js";
import { BOT_LEVELS } from "../shared/house-rules.js";
import { closeDialogs, redrawDialogs } from "../ui/dialog.js";
import { showMessage } from "../ui/message.js";
import { toast } from "../ui/toast.js";

/** @import { Change, View } from "../room/session.js" */

// What is done to someone else's seat must happen in sight of everyone.
const PROCLAIMED = ["new_link", "host", "assisted", "unassisted", "minded"];

/**
 * @param {HTMLElement} container
 * @param {string} room
 */
export function mountRoom(container, room) {
  const asked = new URLSearchParams(location.hash.slice(1));
  const token = asked.get("seat");
  if (token) {
    trySeat(room, token);
    // Whoever copies the address bar must not give their seat away.
    history.replaceState(null, "", location.pathname);
  }
  let opponent = BOT_LEVELS.find((level) => level === asked.get("bot"));
  const session = new Session(room, asked.has("tv"), changed);
  const chat = new Chat(session);
  const attention = new Attention();
  /** @type {{mount: typeof mountLobby, view: View} | undefined} */
  let shown;
  let heard = Infinity;
  let starting = false;

  function clear() {
    shown?.view.destroy();
    shown = undefined;
    closeDialogs();
    const fresh = document.createElement("div");
    container.replaceChildren(fresh);
    scrollTo(0, 0);
    return fresh;
  }

  async function startAgainstComputer() {
    const level = opponent;
    opponent = undefined;
    if (!level || !session.hosting || session.state.players.length > 1) return;
    starting = true;
    if (await session.act({ type: "add_bot", level })) await session.act({ type: "start" });
    starting = false;
    changed("state");
  }

  function proclaim() {
    const { state } = session;
    const news = state.history.findLast(({ n, kind }) => n > heard && PROCLAIMED.includes(kind));
    heard = state.history.at(-1)?.n ?? -1;
    if (news) toast(newsInWords(news, state));
  }

  /** @param {Change} change */
  function changed(change) {
    const { status } = session;
    if (!session.loaded || status === "no_room") {
      if (status === "connecting") return;
      showMessage(clear(), t(`status.${status}`), t(`status.${status}.text`));
      return;
    }
    if (change === "joined") {
      if (reloadIfOutdated(session.state.build)) return;
      startAgainstComputer();
    }
    if (starting && status === "open") return;
    const { phase, turn, you, move, paused } = session.state;
    const mount = phase === "lobby" ? mountLobby : mountGame;
    if (shown?.mount !== mount) shown = { mount, view: mount(clear(), session, chat) };
    if (change === "chat") chat.received();
    shown.view.update(change);
    if (change !== "draft") redrawDialogs();
    proclaim();
    attention.turn(phase === "playing" && !paused && you !== null && turn === you, move);
  }

  const listening = new AbortController();
  const probe = () => document.hidden || session.probe();
  addEventListener("online", probe, { signal: listening.signal });
  document.addEventListener("visibilitychange", probe, { signal: listening.signal });

  return () => {
    listening.abort();
    session.close();
    attention.stop();
    shown?.view.destroy();
  };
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
