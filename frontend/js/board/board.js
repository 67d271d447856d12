// The table component: felt, hand and tools. It knows no socket; types.d.ts describes its API.

import { needs } from "../base/needs.js";
import { readOrder } from "../model/hand-order.js";
import { Workspace } from "../model/workspace.js";
import { Actions } from "./actions.js";
import { describeNews, describeRefusal } from "./advice.js";
import { listenToKeys } from "./keyboard.js";
import { shake } from "./motion.js";
import { listenToPointer } from "./pointer.js";
import { steadyButtons } from "./steady.js";
import { Toolbar } from "./toolbar.js";
import { View } from "./view.js";
import { missingFrom } from "./words.js";

/** @import { Board, BoardOptions } from "./types.js" */

needs({ styles: ["board", "board-bar"] });

/**
 * Fills `container`, which needs a definite height.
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
  steadyButtons(options.screen ?? view.root, life.signal);
  view.cancel.addEventListener("click", () => actions.select([]));
  view.usePlan.addEventListener("click", () => actions.replace(workspace.offer ?? workspace.draft));
  container.append(view.root);

  // A phone's address bar comes and goes: that must not rearrange the table under a player's hands.
  const isBusy = () =>
    Boolean(workspace.work?.touched) || view.dragged.length + workspace.selected.length > 0;
  /** @param {boolean} refit */
  const resize = (refit) => {
    if (!view.isStale) return;
    view.render({ refit, still: true });
    view.revealHighlight();
  };
  // Drawing may resize the felt, which an observer's own callback must not do.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => resize(false)));
  observer.observe(view.felt.element);
  addEventListener("resize", () => resize(!isBusy()), { signal: life.signal });

  let shownScene = "";
  let handedOver = false;
  /** @type {Workspace["news"]} */
  let told = null;
  const tellNews = () => {
    if (workspace.news && workspace.news !== told) view.announce(describeNews(workspace));
    told = workspace.news;
  };
  /** @param {Workspace["highlighted"]} highlighted */
  const highlight = (highlighted) => {
    workspace.highlighted = highlighted;
    view.paint();
    view.revealHighlight();
  };
  return {
    slot: view.slot,
    note: view.note,
    show(scene, drawAround) {
      const text = JSON.stringify(scene);
      if (text === shownScene) return drawAround?.();
      shownScene = text;
      // A card picked up for a plan lands in the plan, whoever's turn it has become.
      if (view.dragged.length && workspace.scene.mode === "plan" && scene.mode === "edit") {
        workspace.setPlanning(true);
      }
      const { table: before, scene: last } = workspace;
      const isNewTurn = workspace.show(JSON.parse(text));
      if (isNewTurn) view.notice = "";
      drawAround?.();
      const inOrder = !workspace.planning && !workspace.looking && !workspace.work?.touched;
      view.render({ refit: isNewTurn || Boolean(last.past), inOrder, still: handedOver });
      handedOver = false;
      checkDrag();
      tellNews();
      const [changed] = missingFrom(workspace.table, before);
      if (before.length && !view.dragged.length) view.reveal(changed?.[0], { gently: true });
    },
    draft: () => view.draft,
    status: () => workspace.status,
    setDraft(table) {
      if (workspace.scene.mode !== "edit" || !workspace.turn.allows(table)) return false;
      actions.replace(table);
      return true;
    },
    highlight: (cards, onto) =>
      highlight({ cards, target: onto ? { to: "meld", meld: [onto] } : undefined }),
    pointOut: ({ cards, target }) => highlight({ cards, target }),
    flagFaults() {
      const { status, draft, turn, rules } = workspace;
      if (!status.refusal) return;
      workspace.looking = false;
      workspace.selected = [];
      view.notice = describeRefusal(draft, turn, rules);
      view.announce(view.notice);
      view.render();
      view.reveal(status.faults[0]?.cards[0]);
      view.root
        .querySelectorAll('[data-valid="false"], .meld[data-joker], .board-advice p')
        .forEach(shake);
    },
    handOver(storageKey) {
      workspace.handOver();
      actions.keepOrderAt(storageKey);
      [handedOver, shownScene, view.notice] = [shownScene !== "", "", ""];
      view.announce("");
    },
    save: () => ({
      work: workspace.save(),
      layout: view.felt.layout.save(),
      order: actions.storageKey ? undefined : workspace.order,
    }),
    restore(saved) {
      if (!saved) return;
      const { layout } = view.felt;
      try {
        if (saved.order) workspace.order = readOrder(saved.order);
        if (workspace.restore(saved.work)) layout.restore(saved.layout);
      } catch (error) {
        // Storage may hold anything, and what is not saved work is as good as none.
        if (!(error instanceof TypeError)) throw error;
      }
      view.render({ still: true, inOrder: !workspace.work?.touched && !workspace.planning });
      tellNews();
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
