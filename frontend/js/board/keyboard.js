// The whole table from the keyboard. The keys work while the focus is inside the board.

import { t } from "../base/i18n.js";
import { cardsIn, closest } from "./dom.js";

/** @import { Actions } from "./actions.js" */

/** On a keyboard of another alphabet, a letter is known by its place. @param {KeyboardEvent} event */
function keyOf({ key, code }) {
  const foreign = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (foreign ? code.replace("Key", "") : key).toLowerCase();
}

/**
 * @param {Actions} actions
 * @param {AbortSignal} signal
 */
export function listenToKeys(actions, signal) {
  const { view, workspace } = actions;

  /**
   * The keys that work on the focused card.
   * @param {HTMLElement} focused
   * @param {boolean} shift
   * @returns {Record<string, () => void>}
   */
  function cardKeys(focused, shift) {
    const card = focused.dataset.card ?? "";
    const meld = closest(focused, "[data-meld]");
    const zone = /** @type {Element} */ (closest(focused, "[data-zone]"));
    const row = cardsIn(zone);
    const place = row.indexOf(card);
    const held = workspace.selected.length ? workspace.selected : [card];
    const focus = (/** @type {string | undefined} */ name) => view.cards.get(name ?? "")?.focus();
    /** @param {number} way */
    const sideways = (way) => {
      if (!shift) return focus(row[place + way]);
      if (meld) return focus(view.felt.layout.melds[Number(meld.dataset.meld) + way]?.cards[0]);
      if (!row[place + way]) return;
      actions.put([card], { to: "hand" }, { slot: { next: row[way < 0 ? place - 1 : place + 2] } });
      view.announce(t("board.said.place", { place: place + way + 1, count: row.length }));
    };
    return {
      arrowleft: () => sideways(-1),
      arrowright: () => sideways(1),
      arrowup: () => nearestInNextRow(focused, [...view.cards.values()], -1)?.focus(),
      arrowdown: () => nearestInNextRow(focused, [...view.cards.values()], 1)?.focus(),
      home: () => focus(row[0]),
      end: () => focus(row.at(-1)),
      " ": () => actions.toggle([card]),
      enter: () => {
        const cards = meld ? cardsIn(meld) : [];
        const fromElsewhere = workspace.selected.some((each) => !cards.includes(each));
        if (meld && fromElsewhere) actions.put(workspace.selected, { to: "meld", meld: cards });
        else actions.toggle([card]);
      },
      m: () => actions.toggle(meld ? cardsIn(meld) : [card]),
      t: () => actions.toggle(actions.tail(card)),
      n: () => actions.put(held, { to: "felt" }),
      k: () => actions.put(held, { to: "park" }),
      b: () => actions.put(held, { to: "hand" }),
    };
  }

  /** The caller's buttons name their own keys. @param {KeyboardEvent} event */
  function buttonKeys({ repeat }) {
    const buttons = repeat || view.slot.hidden ? [] : [...view.slot.querySelectorAll("button")];
    return Object.fromEntries(
      buttons.map((button) => [
        button.getAttribute("aria-keyshortcuts")?.toLowerCase(),
        () => button.click(),
      ]),
    );
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const key = keyOf(event);
    const focused = closest(event.target, "[data-card]");
    const undo = () => actions.use(event.shiftKey ? "redo" : "undo");
    const redo = () => actions.use("redo");
    /** @type {Record<string, (() => void) | undefined>} */
    const keys =
      event.ctrlKey || event.metaKey
        ? { z: undo, y: redo }
        : {
            ...buttonKeys(event),
            u: undo,
            y: redo,
            escape: workspace.selected.length ? () => actions.select([]) : undefined,
            ...(focused && cardKeys(focused, event.shiftKey)),
          };
    if (event.altKey || !keys[key] || closest(event.target, "input, select, textarea")) return;
    event.preventDefault();
    keys[key]();
  }

  /** Firefox clicks a button when Space comes up, even if its going down was handled. */
  function onKeyUp(/** @type {KeyboardEvent} */ event) {
    if (event.key === " " && closest(event.target, "[data-card]")) event.preventDefault();
  }

  // The hand has the focus from the deal on, and its ring would puzzle those who use no keys.
  addEventListener("keydown", () => view.root.classList.add("keyed"), { signal, capture: true });
  view.root.addEventListener("keydown", onKey, { signal });
  view.root.addEventListener("keyup", onKeyUp, { signal });
  view.root.addEventListener("focusin", () => view.keepTabStops(), { signal });
}

/**
 * @param {HTMLElement} from
 * @param {HTMLElement[]} cards
 * @param {number} way -1 for up, 1 for down
 */
function nearestInNextRow(from, cards, way) {
  const start = from.getBoundingClientRect();
  const zone = from.closest("[data-zone]");
  const towardsOtherZone = (zone?.getAttribute("data-zone") === "hand") === way < 0;
  const costs = cards.map((card) => {
    const { left, top } = card.getBoundingClientRect();
    const across = Math.abs(left - start.left);
    // A table that scrolls runs on under the hand, so the zones are ordered before the rows are.
    if (!zone?.contains(card)) return towardsOtherZone ? 1e9 + top * way * 1e4 + across : Infinity;
    const ahead = (top - start.top) * way;
    return ahead > 1 ? ahead * 1e4 + across : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? cards[costs.indexOf(least)] : undefined;
}
