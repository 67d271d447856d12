// Plays the turns that a player has missed, one after another.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { request } from "../net/api.js";
import { newsLine } from "./news.js";

/** @import { Table } from "../model/cards.js" */
/** @import { StateFrame } from "../net/frames" */
/** @import { Happening } from "./news.js" */
/**
 * @typedef {object} Moment
 * @property {Table} table
 * @property {Happening} [turn] the one that left this table; none at the start
 * @property {unknown} [caption]
 */

const FIRST_LOOK_MS = 900;
const PLAY_MS = 2000;
const DRAW_MS = 800;

/**
 * Ends when all is shown or `signal` aborts.
 * @param {{room: string, state: StateFrame}} session
 * @param {number} since
 * @param {(moment: Moment) => void} show
 * @param {AbortSignal} signal
 */
export async function playBack(session, since, show, signal) {
  /** @type {{table: Table, turns: (Happening & {at: number, table: Table})[]}} */
  const story = await request(`api/rooms/${session.room}/deal`);
  const missed = story.turns.filter(({ at }) => at > since);
  if (!missed.length) return;
  const start = story.turns[story.turns.length - missed.length - 1]?.table ?? story.table;
  const total = missed.length;
  for (const [n, turn] of [undefined, ...missed].entries()) {
    if (signal.aborted) return;
    const words = turn ? newsLine(turn, session.state) : t("playback.start", { count: total });
    const caption = html`<p class="playback"><span>${words}</span><progress max=${total} value=${n} aria-label=${t("playback.title")}></progress></p>`;
    show({ table: turn?.table ?? start, turn, caption });
    const pause = !turn ? FIRST_LOOK_MS : turn.kind === "played" ? PLAY_MS : DRAW_MS;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
