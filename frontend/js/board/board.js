// The table component: felt, hand and tools. It knows no socket; types.d.ts describes its API.

import { needs } from "../base/needs.js";
import { Workspace } from "../model/workspace.js";
import { Actions } from "./actions.js";
import { listenToKeys } from "./keyboard.js";
import { shake } from "./motion.js";
import { listenToPointer } from "./pointer.js";
import { Toolbar } from "./toolbar.js";
import { View } from "./view.js";
import { describeFault } from "./words.js";

export { cardElement } from "./card.js";
export { cardName, describeFault, describeStep, shortNames } from "./words.js";

/** @import { Board, BoardOptions } from "./types.js" */

needs({ styles: ["board"] });

/**
 * Fills `container`, which needs a definite height. The `board` strings must be loaded.
 * @param {HTMLElement} container
 * @param {BoardOptions} [options]
 * @returns {Board}
 */
export function createBoard(container, options = {}) {
  const workspace = new Workspace();
  const view = new View(workspace, new Toolbar((tool) => actions.use(tool)), options.origin);
  const actions = new Actions(view, options);
  const life = new AbortController();
  const checkDrag = listenToPointer(actions, life.signal);
  listenToKeys(actions, life.signal);
  view.cancel.addEventListener("click", () => actions.select([]));
  view.usePlan.addEventListener("click", () => actions.replace(workspace.offer ?? workspace.draft));
  container.append(view.root);

  // A phone's address bar comes and goes: that must not rearrange the table under a player's hands.
  const isBusy = () =>
    Boolean(workspace.work?.touched) || view.dragged.length + workspace.selected.length > 0;
  const onResize = () => {
    if (view.isStale) view.render({ refit: !isBusy(), still: true });
  };
  // Drawing may resize the felt, which an observer's own callback must not do.
  const observer = new ResizeObserver(() => requestAnimationFrame(onResize));
  observer.observe(view.felt.element);
  addEventListener("resize", onResize, { signal: life.signal });

  let shownScene = "";
  return {
    slot: view.slot,
    show(scene) {
      const text = JSON.stringify(scene);
      if (text === shownScene) return;
      shownScene = text;
      const isNewTurn = workspace.show(JSON.parse(text));
      if (isNewTurn) view.notice = "";
      view.render({ refit: isNewTurn || (!workspace.work && view.felt.overflows) });
      checkDrag();
    },
    draft: () => workspace.draft,
    status: () => workspace.status,
    setDraft(table) {
      if (workspace.scene.mode !== "edit" || !workspace.turn.allows(table)) return false;
      actions.replace(table);
      return true;
    },
    highlight(cards) {
      workspace.highlighted = cards;
      view.paint();
      view.reveal(cards[0]);
    },
    flagFaults() {
      const [first] = workspace.status.faults;
      if (!first) return;
      workspace.looking = false;
      view.notice = describeFault(first.cards, workspace.rules);
      view.announce(view.notice);
      view.render();
      view.reveal(first.cards[0]);
      view.root.querySelectorAll('[data-valid="false"]').forEach(shake);
    },
    focus() {
      const zone = workspace.hand.length ? view.hand.element : view.felt.element;
      /** @type {HTMLElement | null} */ (zone.querySelector('[tabindex="0"]'))?.focus();
    },
    destroy() {
      life.abort();
      observer.disconnect();
      view.root.remove();
    },
  };
}
