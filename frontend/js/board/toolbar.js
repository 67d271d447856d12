// The board's own buttons. Each shows only while it can be used, and always in the same place.

import { t } from "../base/i18n.js";
import { nextSort } from "../model/hand-order.js";
import { element, setAttribute, setHidden, setPixels, setText, shape } from "./dom.js";

/** @import { Workspace } from "../model/workspace.js" */
/** @typedef {keyof typeof ICONS} Tool */

const ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  redo: "m15 4 5 5-5 5m5-5H10a5.5 5.5 0 0 0 0 11h4",
  plan: "m4 20 1-5L16 4l4 4L9 19zM13 7l4 4",
  look: "M2 12q10-13 20 0-10 13-20 0m10-2.5a2.5 2.5 0 1 0 .01 0",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  park: "M3 14v6h18v-6M12 3v11m-4-4 4 4 4-4",
  tidy: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
  sort: "M4 6h6M4 12h11M4 18h16",
};
const TOOLS = /** @type {Tool[]} */ (Object.keys(ICONS));
/** Those of the bar, where Plan and Before share a place. The others stand beside the advice. */
const IN_BAR = TOOLS.slice(0, 5);
const PLACES = 4;
/** In rem, as board-bar.css has them. */
const [TARGET, TURN_BUTTONS, COLUMN, TALL] = [2.75, 10, 8.5, 38];

export class Toolbar {
  #ruler = document.createElement("canvas").getContext("2d");

  /** @param {(tool: Tool) => void} use */
  constructor(use) {
    this.buttons = /** @type {Record<Tool, HTMLButtonElement>} */ (
      Object.fromEntries(TOOLS.map((tool) => [tool, toolButton(tool, () => use(tool))]))
    );
    const group = { role: "group", "aria-label": t("board.tools") };
    this.element = element(
      "div",
      "board-tools",
      group,
      ...IN_BAR.map((tool) => this.buttons[tool]),
    );
  }

  /**
   * Sizes the places for this language's words. Where they do not fit beside the turn's buttons,
   * the tools take a row of their own on a tall board, and else go without them.
   * @param {{width: number, height: number, rem: number, low: boolean}} board
   * @returns {"named" | "stacked" | "bare"}
   */
  fit({ width, height, rem, low }) {
    const { fontSize, fontFamily } = getComputedStyle(this.buttons.undo);
    if (this.#ruler) this.#ruler.font = `${fontSize} ${fontFamily}`;
    const words = IN_BAR.map(
      (tool) => this.#ruler?.measureText(t(`board.tool.${tool}`)).width ?? 0,
    );
    const place = Math.max(TARGET * rem, Math.ceil(Math.max(...words)) + 4);
    const beside = low ? 2 * place <= COLUMN * rem : PLACES * place + TURN_BUTTONS * rem <= width;
    const above = !low && height >= TALL * rem && PLACES * place + rem <= width;
    if (beside || above) setPixels(this.element, { "--place": place });
    else this.element.style.removeProperty("--place");
    return beside ? "named" : above ? "stacked" : "bare";
  }

  /** @param {Workspace} workspace @param {{holding: boolean, untidy: boolean}} board */
  render(workspace, { holding, untidy }) {
    const { scene, work, looking, planning, tidied, selected } = workspace;
    const changed = Boolean(work?.changed);
    const park = holding && workspace.canLay;
    /** @type {Record<Tool, boolean>} */
    const usable = {
      undo: Boolean(work?.past.length),
      redo: Boolean(work?.future.length),
      plan: scene.mode === "plan" || workspace.offer !== null,
      look: looking || (changed && !planning && workspace.freeUndo),
      reset: changed && workspace.freeUndo,
      park,
      tidy: !park && (tidied || untidy),
      sort: !selected.length && workspace.hand.length > 1,
    };
    /** @type {Partial<Record<Tool, boolean>>} */
    const pressed = { plan: planning, look: looking, tidy: tidied };
    for (const tool of TOOLS) {
      const button = this.buttons[tool];
      const label = tool === "sort" ? `sort.${nextSort(workspace.order)}` : tool;
      setText(/** @type {Element} */ (button.lastElementChild), t(`board.tool.${label}`));
      setAttribute(button, "aria-label", t(`board.tool.${label}`));
      setAttribute(button, "title", t(`board.tool.${tool}.tip`));
      setAttribute(button, "aria-pressed", pressed[tool]?.toString() ?? null);
      setHidden(button, !usable[tool]);
      button.disabled = !usable[tool];
    }
  }
}

/** @param {Tool} tool @param {() => void} press */
function toolButton(tool, press) {
  const path = shape("path", { d: ICONS[tool] });
  const icon = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
  const attributes = { type: "button", "data-action": tool };
  const button = element("button", "board-tool", attributes, icon, element("span", ""));
  button.addEventListener("click", press);
  return button;
}
