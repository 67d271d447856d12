// What lies in the middle of the lobby's table: Start, or who is waited for.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { deal, sayReady } from "../room/dealing.js";
import { awaited, isAway } from "../room/players.js";
import { sentence } from "../ui/sentence.js";

/** @import { Session } from "../room/session.js" */

const LILY = html`<span class="lily"></span>`;

/**
 * @param {string} action
 * @param {string} label
 * @param {() => void} press
 */
function button(action, label, press, look = "primary large") {
  return html`<button class="button ${look}" data-action=${action} @click=${press}>${label}</button>`;
}

/**
 * @param {Session} session
 * @param {(question: "askAboutAbsent" | "askHowMany") => () => void} asking
 */
export function starting(session, asking) {
  const { players, capacity, practice, phase, rules, start_when: wanted } = session.state;
  if (!session.me && !session.bigScreen) return LILY;
  if (phase === "over") return afterMatch(session);
  if (!session.may("start")) {
    const seat = html`<span class="visually-hidden">${t("lobby.seated")}</span>`;
    return html`${LILY}<p>${session.me ? seat : nothing} ${waiting(session)}</p>`;
  }
  const missing = (practice ? capacity : 2) - players.length;
  // Over days nobody is expected to be here, and a practice deal has a hand for everybody.
  const doubtful = players.some(isAway) && !rules.correspondence && !practice;
  const start = doubtful ? asking("askAboutAbsent") : () => deal(session);
  if (wanted > players.length) {
    return html`<p>${t("lobby.may_leave")}</p>
      ${button("start_when", t("lobby.start_when", { count: wanted }), asking("askHowMany"), "small")}
      ${missing > 0 ? nothing : button("start", t("lobby.start_now"), start, "small quiet")}`;
  }
  const plannable = rules.correspondence && session.may("start_when") && players.length < capacity;
  /** @param {string} look */
  const plan = (look) => button("start_when", t("lobby.how_many"), asking("askHowMany"), look);
  if (missing <= 0)
    return [button("start", t("lobby.start"), start), plannable ? plan("small quiet") : nothing];
  return plannable
    ? plan("primary")
    : html`${LILY}<p>${t("lobby.missing", { count: missing })}</p>`;
}

/** @param {Session} session */
function waiting({ state: { players, host, start_when: wanted } }) {
  const { name, connected } = players[host];
  if (wanted > players.length) return t("lobby.by_itself", { count: wanted - players.length });
  return sentence(connected ? "lobby.waiting" : "lobby.waiting.away", { name });
}

/** For somebody who sat down at a finished match. @param {Session} session */
function afterMatch(session) {
  if (session.empowered("ready").some(({ player }) => !player?.ready)) {
    return button("rematch", t("lobby.new_match"), () => sayReady(session, true));
  }
  const names = listOf(awaited(session).map(({ name }) => name));
  return html`${LILY}<p>${names && sentence("lobby.reading", { names })}</p>`;
}
