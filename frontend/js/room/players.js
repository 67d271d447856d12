// What is said of a player, and what may be done about one who keeps the others waiting.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { confirmFirst } from "../ui/dialog.js";
import { isAway, powersOver } from "./powers.js";

export { isAway, isInPlay, isUnderWay } from "./powers.js";

/** @import { PlayerInfo } from "../net/frames" */
/** @import { Session } from "./session.js" */
/** @typedef {{label: string, run: () => void, primary?: boolean}} Action */

needs({ styles: ["room"], strings: ["room"] });

/**
 * A player's state in a few words each.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {string[]}
 */
export function factsAbout({ state }, player) {
  const dealt = state.phase !== "lobby" && !player.sitting_out;
  const hosting =
    player.seat === state.host && t(state.stand_in ? "player.stand_in" : "player.host");
  return [
    player.seat === state.you && t("player.you"),
    hosting || (player.id === state.owner && t("player.owner")),
    player.bot && t("player.bot", { level: t(`bot.${player.bot}`) }),
    player.minded ? t("player.minded") : isAway(player) && t("player.away"),
    player.assisted && t("player.assisted"),
    player.sitting_out && t("player.sitting_out"),
    dealt && (player.excluded ? t("player.out") : t("cards", { count: player.cards })),
    dealt && state.rules.victory === "points" && t("points", { count: player.points }),
    dealt && player.penalties > 0 && t("penalties", { count: player.penalties }),
    player.wins > 0 && t("wins", { count: player.wins }),
  ].filter((fact) => typeof fact === "string");
}

/** The table's title, or else whose it is. @param {Session} session */
export function tableName(session) {
  const { title, practice, owner } = session.state;
  const name = session.player(owner)?.name ?? "";
  return title ?? (practice ? t("practice") : t("table.untitled", { name }));
}

/**
 * What the server would let this player do about another who is not playing.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {Action[]}
 */
export function absenceActions(session, player) {
  const { id, name } = player;
  const powers = powersOver(session.state, player, session.now());
  const mind = { label: t("away.mind"), run: () => session.act({ type: "mind", player: id }) };
  const label = t("away.resign");
  const resign = () => session.act({ type: "resign", player: id });
  const run = () => confirmFirst(label, t("away.resign.text", { name }), label, resign);
  return [
    ...(powers.includes("mind") ? [mind] : []),
    ...(powers.includes("resign") ? [{ label, run }] : []),
  ];
}

/**
 * @param {Action[]} actions
 * @param {() => void} [first] run before the action, to close the dialog that offers it
 */
export function actionButtons(actions, first) {
  return actions.map(({ label, run, primary }) => {
    const press = () => {
      first?.();
      run();
    };
    return html`<button class="button ${primary ? "primary" : ""}" @click=${press}>${label}</button>`;
  });
}
