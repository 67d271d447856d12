// What a banner, a dialog or a result offers to do.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { confirmFirst } from "../ui/dialog.js";

/** @import { PlayerInfo } from "../net/frames" */
/** @import { Session } from "./session.js" */
/**
 * @typedef {object} Action
 * @property {string} [name]
 * @property {unknown} label
 * @property {() => unknown} run
 * @property {number} [about] the claim, recovery or player: with another, it is another button
 * @property {boolean} [primary]
 */

/**
 * @param {Action[]} actions
 * @param {() => void} [first] run before the action, to close the dialog that offers it
 */
export function actionButtons(actions, first) {
  return actions.map(({ name, about, label, run, primary }) => {
    const press = () => {
      first?.();
      run();
    };
    return html`<button class="button ${primary ? "primary" : ""}" data-action=${name ?? nothing} data-about=${about ?? nothing} @click=${press}><span>${label}</span></button>`;
  });
}

/**
 * What may be done about a player elsewhere who keeps the others waiting.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {Action[]}
 */
export function absenceActions(session, { id, name }) {
  if (session.seatOf(id)?.away === false) return [];
  const [label, text] = [t("away.resign"), t("away.resign.text", { name })];
  const mind = () => session.act({ type: "mind", player: id });
  const resign = () => {
    const { move } = session.state;
    const holds = () => session.state.move === move && session.may("resign", id);
    confirmFirst(label, text, label, () => session.act({ type: "resign", player: id }), holds);
  };
  return [
    { name: "mind", about: id, label: t("away.mind"), run: mind },
    { name: "resign", about: id, label, run: resign },
  ].filter((action) => session.may(action.name, id));
}
