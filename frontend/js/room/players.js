// The list of players, and what may be done to each seat.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { prefer } from "../base/preferences.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { icon, iconButton } from "../ui/icons.js";
import { showLink } from "../ui/links.js";
import { nameField, withName } from "../ui/name-field.js";

/** @import { PlayerInfo } from "../net/frames" */
/** @import { Session } from "./session.js" */
/** @typedef {{label: string, run: () => void}} Action */

/**
 * A player's state in a few words each.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {string[]}
 */
export function factsAbout({ state }, player) {
  const inMatch = state.phase !== "lobby";
  return [
    player.seat === state.you && t("player.you"),
    player.seat === state.host && t("player.host"),
    player.bot && t("player.bot", { level: t(`bot.${player.bot}`) }),
    player.minded ? t("player.minded") : isAway(player) && t("player.away"),
    player.assisted && t("player.assisted"),
    inMatch && (player.excluded ? t("player.out") : t("cards", { count: player.cards })),
    inMatch && player.penalties > 0 && t("penalties", { count: player.penalties }),
    player.wins > 0 && t("wins", { count: player.wins }),
  ].filter((fact) => typeof fact === "string");
}

/** @param {PlayerInfo} player */
export function isAway({ bot, connected }) {
  return !bot && !connected;
}

/** @param {Session} session */
export function playerList(session) {
  return html`<ol class="player-list">
    ${session.state.players.map((player) => {
      const open = () => openPlayer(session, player.id);
      const manageable = player === session.me || actionsOn(session, player).length > 0;
      return html`<li class=${isAway(player) ? "away" : ""}>
        <span class="medal" aria-hidden="true">${player.bot ? icon("bot") : [...player.name][0]}</span>
        <span><strong><bdi>${player.name}</bdi></strong><small>${factsAbout(session, player).join(" · ")}</small></span>
        ${manageable ? iconButton("more", t("player.options", { name: player.name }), open) : nothing}
      </li>`;
    })}
  </ol>`;
}

/**
 * What any player may do about one who has been away long enough.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {Action[]}
 */
export function absenceActions(session, player) {
  const { phase, waits } = session.state;
  const { seat, name } = player;
  const inMatch = phase === "playing" || phase === "between_deals";
  if (!session.me || !inMatch || !isAway(player) || player.excluded) return [];
  const away = session.now() - (player.away_since ?? Infinity);
  const resign = () =>
    confirmFirst(t("away.resign"), t("away.resign.text", { name }), t("away.resign"), () =>
      session.act({ type: "resign", seat }),
    );
  const mind = () => session.act({ type: "mind", seat });
  return [
    ...(away >= waits.mind && !player.minded ? [{ label: t("away.mind"), run: mind }] : []),
    ...(away >= waits.resign ? [{ label: t("away.resign"), run: resign }] : []),
  ];
}

/**
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {Action[]}
 */
function actionsOn(session, player) {
  const actions = absenceActions(session, player);
  if (!session.hosting) return actions;
  const { seat, name, bot, assisted } = player;
  /** @type {(label: string, run: () => void) => void} */
  const offer = (label, run) => actions.push({ label, run });
  if (!bot) {
    offer(t(assisted ? "host.unassist" : "host.assist"), () =>
      session.act({ type: "assist", seat, on: !assisted }),
    );
  }
  if (player === session.me) return actions;
  if (isAway(player)) {
    offer(t("host.new_link"), () =>
      confirmFirst(
        t("host.new_link"),
        t("host.new_link.text", { name }),
        t("host.new_link.yes"),
        () => giveNewLink(session, player),
      ),
    );
  } else if (!bot) {
    offer(t("host.pass"), () => session.act({ type: "pass_host", seat }));
  }
  if (session.state.phase === "lobby") {
    offer(t("host.remove"), () => session.act({ type: "remove", seat }));
  }
  return actions;
}

/**
 * @param {Session} session
 * @param {PlayerInfo} player
 */
async function giveNewLink(session, { seat, name }) {
  const answer = await session.act({ type: "new_link", seat });
  if (!answer?.token) return;
  const path = `r/${session.room}#seat=${answer.token}`;
  showLink(t("host.new_link"), t("host.new_link.give", { name }), path);
}

/**
 * @param {Session} session
 * @param {number} id the player's, since seats renumber
 */
export function openPlayer(session, id) {
  const find = () => session.state.players.find((player) => player.id === id);
  const firstName = find()?.name ?? "";
  openDialog(firstName, ({ close }) => {
    const player = find();
    if (!player) return html`<p>${t("player.gone")}</p>`;
    const rename = withName(async (name) => {
      if (!(await session.act({ type: "rename", name }))) return;
      prefer({ name });
      close();
    });
    const renaming = html`<form class="joined" @submit=${rename}>
      ${nameField(firstName)}<button class="button">${t("player.rename")}</button>
    </form>`;
    return html`<p>${factsAbout(session, player).join(" · ")}</p>
      ${player === session.me ? renaming : nothing} ${actionButtons(actionsOn(session, player), close)}`;
  });
}

/**
 * @param {Action[]} actions
 * @param {() => void} [first] run before the action, to close the dialog that offers it
 */
export function actionButtons(actions, first) {
  return actions.map(({ label, run }) => {
    const press = () => {
      first?.();
      run();
    };
    return html`<button class="button" @click=${press}>${label}</button>`;
  });
}
