// All the help there is at a table: its game, the gestures and the keys.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openDialog } from "../ui/dialog.js";
import { guideTo, traditionalGuide } from "./guide.js";
import { bullets } from "./words.js";

/** @import { Rules } from "../net/frames" */

/**
 * @param {Rules} [rules] without them it tells the traditional game
 * @param {number} [players]
 * @param {(route: string) => void} [learn] opens a lesson
 */
export function openHelp(rules, players, learn) {
  const taught = [rules?.joker_swap && "swap", rules?.opening_points && "opening"].filter(Boolean);
  const lessons = (learn ? taught : []).map((lesson) => {
    const open = () => {
      dialog.close();
      learn?.(`tutorial/${lesson}`);
    };
    return html`<button class="button" @click=${open}>${t(`help.lesson.${lesson}`)}</button>`;
  });
  /** @type {Record<string, unknown>} Drawn once, so that a redraw keeps the reader's place. */
  const topics = {
    rules: [rules ? guideTo(rules, players) : traditionalGuide(), lessons],
    gestures: bullets(t("board.help.gestures").split("\n")),
    keys: bullets([...t("board.help.keys").split("\n"), t("help.turn_keys")]),
  };
  let shown = "rules";
  const dialog = openDialog(
    t("help.title"),
    ({ redraw }) => {
      const tabs = Object.keys(topics).map((topic) => {
        const show = () => {
          shown = topic;
          redraw();
        };
        return html`<button class="button small" aria-pressed=${topic === shown} @click=${show}>${t(`help.${topic}`)}</button>`;
      });
      return html`<div class="row filled">${tabs}</div>${topics[shown]}`;
    },
    { className: "wide help" },
  );
}
