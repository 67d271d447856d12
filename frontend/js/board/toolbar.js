// The board's own buttons.

import { t } from "../base/i18n.js";
import { tableKey } from "../model/cards.js";
import { nextSort } from "../model/hand-order.js";
import { element, setAttribute, setChildren, setText, shape } from "./dom.js";

/** @import { Workspace } from "../model/workspace.js" */
/** @typedef {keyof typeof ICONS} Tool */

const ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h4",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  look: "M2 12q10-13 20 0-10 13-20 0m10-2.5a2.5 2.5 0 1 0 .01 0",
  park: "M3 14v6h18v-6M12 3v11m-4-4 4 4 4-4",
  tidy: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  sort: "M4 6h6M4 12h11M4 18h16",
  plan: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
};

export class Toolbar {
  element = element("div", "board-tools", { role: "group", "aria-label": t("board.tools") });
  /** @type {Map<Tool, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {(tool: Tool) => void} use */
  constructor(use) {
    for (const tool of /** @type {Tool[]} */ (Object.keys(ICONS))) {
      const path = shape("path", { d: ICONS[tool] });
      const icon = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
      const attributes = {
        type: "button",
        "data-action": tool,
        title: t(`board.tool.${tool}.tip`),
      };
      const button = element("button", "board-tool", attributes, icon, element("span", ""));
      button.addEventListener("click", () => use(tool));
      this.#buttons.set(tool, button);
    }
  }

  /** Cards can be dropped on this button. */
  get park() {
    return /** @type {HTMLElement} */ (this.#buttons.get("park"));
  }

  /** @param {Workspace} workspace @param {boolean} holding */
  render(workspace, holding) {
    const { scene, work, looking, planning } = workspace;
    const changed = work !== null && tableKey(work.table) !== tableKey(work.found);
    const plans = scene.mode === "plan";
    /** @type {Record<Tool, {offered?: boolean, enabled: boolean, pressed?: boolean}>} */
    const states = {
      undo: { enabled: Boolean(work?.past.length) },
      redo: { enabled: Boolean(work?.future.length) },
      reset: { offered: plans || Boolean(scene.freeReset), enabled: changed },
      look: {
        offered: !plans && Boolean(scene.freeReset),
        enabled: changed || looking,
        pressed: looking,
      },
      plan: { offered: plans, enabled: true, pressed: planning },
      park: { enabled: holding && workspace.canLay },
      tidy: { enabled: true },
      sort: { enabled: true },
    };
    const shown = [];
    for (const [tool, button] of this.#buttons) {
      const { offered = true, enabled, pressed } = states[tool];
      const label = tool === "sort" ? `sort.${nextSort(workspace.order)}` : tool;
      setText(/** @type {Element} */ (button.lastElementChild), t(`board.tool.${label}`));
      setAttribute(button, "aria-pressed", pressed === undefined ? null : String(pressed));
      button.disabled = !enabled;
      if (offered) shown.push(button);
    }
    setChildren(this.element, shown);
  }
}
