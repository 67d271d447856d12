// The board's own buttons. Each shows only while it can be used.

import { t } from "../base/i18n.js";
import { nextSort } from "../model/hand-order.js";
import { element, setAttribute, setText, shape } from "./dom.js";

/** @import { Workspace } from "../model/workspace.js" */
/** @typedef {keyof typeof ICONS} Tool */

const ICONS = {
  plan: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h4",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  look: "M2 12q10-13 20 0-10 13-20 0m10-2.5a2.5 2.5 0 1 0 .01 0",
  park: "M3 14v6h18v-6M12 3v11m-4-4 4 4 4-4",
  tidy: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  sort: "M4 6h6M4 12h11M4 18h16",
};
const TOOLS = /** @type {Tool[]} */ (Object.keys(ICONS));

export class Toolbar {
  /** @param {(tool: Tool) => void} use */
  constructor(use) {
    this.buttons = /** @type {Record<Tool, HTMLButtonElement>} */ (
      Object.fromEntries(TOOLS.map((tool) => [tool, toolButton(tool, () => use(tool))]))
    );
    // These two arrange cards and change nothing, so they stand apart, beside the advice.
    const { tidy, sort, ...moves } = this.buttons;
    const group = { role: "group", "aria-label": t("board.tools") };
    this.element = element("div", "board-tools", group, ...Object.values(moves));
  }

  /** @param {Workspace} workspace @param {{holding: boolean, untidy: boolean}} board */
  render(workspace, { holding, untidy }) {
    const { scene, work, looking, planning, tidied, selected } = workspace;
    const changed = !holding && Boolean(work?.changed);
    /** @type {Record<Tool, boolean>} */
    const usable = {
      plan: scene.mode === "plan" || workspace.offer !== null,
      undo: Boolean(work?.past.length),
      redo: !holding && Boolean(work?.future.length),
      reset: changed && workspace.freeUndo,
      look: looking || (changed && !planning && workspace.freeUndo),
      park: holding && workspace.canLay,
      tidy: !selected.length && (tidied || untidy),
      sort: !selected.length && workspace.hand.length > 1,
    };
    /** @type {Partial<Record<Tool, boolean>>} */
    const pressed = { plan: planning, look: looking, tidy: tidied };
    for (const tool of TOOLS) {
      const button = this.buttons[tool];
      const label = tool === "sort" ? `sort.${nextSort(workspace.order)}` : tool;
      setText(/** @type {Element} */ (button.lastElementChild), t(`board.tool.${label}`));
      setAttribute(button, "aria-pressed", pressed[tool]?.toString() ?? null);
      button.hidden = button.disabled = !usable[tool];
    }
    // One press of Undo too many must not meet Redo in its place.
    this.element.classList.toggle("undone", usable.redo && !usable.undo);
    this.element.classList.toggle("crowded", usable.redo && usable.reset);
  }
}

/** @param {Tool} tool @param {() => void} press */
function toolButton(tool, press) {
  const path = shape("path", { d: ICONS[tool] });
  const icon = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
  const attributes = { type: "button", "data-action": tool, title: t(`board.tool.${tool}.tip`) };
  const button = element("button", "board-tool", attributes, icon, element("span", ""));
  button.addEventListener("click", press);
  return button;
}
