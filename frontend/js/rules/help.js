// All the help there is at a table: the game, the gestures and the keys.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { openDialog } from "../ui/dialog.js";
import { guide } from "./page.js";

/** @param {string} text */
function list(text) {
  return html`<ul class="plain-words">${text.split("\n").map((line) => html`<li>${line}</li>`)}</ul>`;
}

const TOPICS = {
  rules: guide,
  gestures: () => list(t("board.help.gestures")),
  keys: () => list(`${t("board.help.keys")}\n${t("help.turn_keys")}`),
};

export function openHelp() {
  let shown = "rules";
  openDialog(
    t("help.title"),
    ({ redraw }) => {
      const topics = Object.entries(TOPICS);
      const tabs = topics.map(([topic]) => {
        const show = () => {
          shown = topic;
          redraw();
        };
        return html`<button class="button small" aria-pressed=${topic === shown} @click=${show}>${t(`help.${topic}`)}</button>`;
      });
      return html`<div class="row filled">${tabs}</div>${topics.find(([topic]) => topic === shown)?.[1]()}`;
    },
    { className: "wide help" },
  );
}
