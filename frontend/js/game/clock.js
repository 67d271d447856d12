// The time left for a turn: seconds when they matter, else words.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { region, timeInWords } from "../base/time.js";

/** @import { Session } from "../room/session.js" */

const HURRY_SECONDS = 10;

/** @param {Session} session */
export function clock(session) {
  const { deadline, rules } = session.state;
  if (deadline === null || session.status !== "open") return nothing;
  const left = Math.min(rules.turn_seconds, Math.max(0, Math.ceil(deadline - session.now())));
  const time = timeInWords(left);
  const end = new Date(1000 * deadline).toLocaleString(region(), {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  return html`<span class="clock ${left <= HURRY_SECONDS ? "hurry" : ""}" role="timer"
    title=${t("turn.until", { time: end })} aria-label=${t("turn.clock", { time })}>${time}</span>`;
}
