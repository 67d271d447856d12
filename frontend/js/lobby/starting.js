// What lies in the middle of the lobby's table: Start, or who is waited for.

import { html, nothing } from "../../vendor/lit-html.js";
import { listOf, t } from "../base/i18n.js";
import { awaited, isAway } from "../room/powers.js";
import { icon } from "../ui/icons.js";

/** @import { Session } from "../room/session.js" */

/**
 * @param {Session} session
 * @param {() => void} askAboutAbsent
 */
export function starting(session, askAboutAbsent) {
  const { players, host, capacity, practice, phase, rules, start_when: wanted } = session.state;
  const lily = html`<span class="lily"></span>`;
  if (!session.me && !session.bigScreen) return lily;
  if (phase === "over") return afterMatch(session);
  const byItself =
    wanted > players.length && t("lobby.by_itself", { count: wanted - players.length });
  if (!session.hosting) {
    const { name, connected } = players[host];
    return html`${lily}<p>${byItself || t(connected ? "lobby.waiting" : "lobby.waiting.away", { name })}</p>`;
  }
  const missing = (practice ? capacity : 2) - players.length;
  // Over days nobody is expected to be here, and a practice deal has a hand for everybody.
  const doubtful = players.some(isAway) && !rules.correspondence && !practice;
  const start = () => (doubtful ? askAboutAbsent() : session.act({ type: "start" }));
  const button = html`<button class="button ${byItself ? "small" : "primary large"}" data-action="start" @click=${start}>${t(byItself ? "lobby.start_now" : "lobby.start")}</button>`;
  if (byItself) return html`<p>${t("lobby.may_leave")}</p>${missing > 0 ? nothing : button}`;
  return missing > 0 ? html`${lily}<p>${t("lobby.missing", { count: missing })}</p>` : button;
}

/** How many must sit down for the cards to be dealt with nobody here. @param {Session} session */
export function quorum(session) {
  const { players, capacity, phase, rules, start_when: wanted } = session.state;
  if (!session.hosting || phase !== "lobby" || !(rules.correspondence || wanted)) return nothing;
  const counts = Array.from(
    { length: capacity - players.length },
    (_, n) => players.length + n + 1,
  );
  /** @param {{target: HTMLSelectElement}} event */
  const choose = ({ target }) => session.act({ type: "start_when", players: Number(target.value) });
  return html`<label class="quorum">
    ${icon("clock")}${t("lobby.start_when")}
    <select name="start_when" @change=${choose}>
      ${[0, ...counts].map(
        (count) => html`<option value=${count} .selected=${count === wanted}>
          ${count ? t("lobby.start_when.count", { count }) : t("lobby.start_when.never")}
        </option>`,
      )}
    </select>
  </label>`;
}

/** For somebody who sat down at a finished match. @param {Session} session */
function afterMatch(session) {
  const waited = awaited(session.state);
  const ready = () => session.act({ type: "ready", on: true });
  if (session.me && waited.includes(session.me)) {
    return html`<button class="button primary large" data-action="rematch" @click=${ready}>${t("lobby.new_match")}</button>`;
  }
  const names = listOf(waited.map(({ name }) => name));
  return html`<span class="lily"></span><p>${t("lobby.reading", { names })}</p>`;
}
