// Mouse, finger and pen. One threshold turns a tap into a drag.

import { Band } from "./band.js";
import { cardsIn, closest } from "./dom.js";
import { Drag } from "./drag.js";

/** @import { Actions } from "./actions.js" */
/** @import { Point } from "./drag.js" */
/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {HTMLElement} target a card, a meld or a zone
 * @property {number} furthest how far the pointer has strayed
 * @property {Drag | Band} [gesture]
 * @property {boolean} [swiping]
 */

const DRAG_FROM = 6;
/** An unsteady finger that strays no further than this still meant to tap. */
const TAP_WITHIN = 11;
const DOUBLE_TAP_MS = 400;
const LONG_TAP_MS = 700;
/** Where the cloth scrolls, a finger that rests this long on a card has picked it up. */
const LIFT_MS = 250;
const TARGETS = "[data-card], [data-meld], [data-zone]";

/** @param {MouseEvent} event @returns {Point} */
const pointOf = (event) => ({ x: event.clientX, y: event.clientY });

/** The card itself, or all of a meld. @param {HTMLElement} target */
const cardsOf = (target) => (target.dataset.card ? [target.dataset.card] : cardsIn(target));

/**
 * @param {Actions} actions
 * @param {AbortSignal} signal
 * @returns {() => void} drops the gesture in progress if its cards can no longer be held
 */
export function listenToPointer(actions, signal) {
  const { view, workspace } = actions;
  /** @type {Press | null} */
  let press = null;
  let lastTap = { card: "", time: 0 };

  function cancel() {
    const gesture = press?.gesture;
    press = null;
    gesture?.cancel();
  }

  /** @param {Press} pressed */
  function begin({ down, target }) {
    if (target.dataset.zone) {
      return down.pointerType === "mouse" ? new Band(actions, pointOf(down)) : undefined;
    }
    const { card } = target.dataset;
    const touched = card && down.shiftKey ? actions.tail(card) : cardsOf(target);
    if (!touched.length || !touched.every((each) => workspace.canHold(each))) return undefined;
    const { selected } = workspace;
    const cards = touched.every((each) => selected.includes(each)) ? selected : touched;
    const shown = [...workspace.table.flat(), ...workspace.hand].filter((each) =>
      cards.includes(each),
    );
    return new Drag(actions, shown, touched[0], pointOf(down));
  }

  /**
   * A finger that sets off up or down at once, where that scrolls, has picked nothing up.
   * @param {Press} pressed
   * @param {PointerEvent} event
   */
  function isSwipe({ down, target }, event) {
    if (down.pointerType === "mouse" || !target.closest(".scrolls")) return false;
    const upright = Math.abs(event.clientY - down.clientY) > Math.abs(event.clientX - down.clientX);
    const chosen = cardsOf(target).every((card) => workspace.selected.includes(card));
    return upright && !chosen && event.timeStamp - down.timeStamp < LIFT_MS;
  }

  /** @param {HTMLElement} target @param {MouseEvent} event @param {number} [heldMs] */
  function tap(target, event, heldMs = 0) {
    const { zone, card = "" } = target.dataset;
    const isDouble = card === lastTap.card && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    lastTap = { card: isDouble ? "" : card, time: event.timeStamp };
    if (zone) {
      if (!workspace.selected.length) return;
      if (zone === "hand") actions.put(workspace.selected, { to: "hand" });
      else actions.put(workspace.selected, { to: "felt" }, { point: pointOf(event) });
    } else if (card && isDouble && workspace.selected.includes(card) && actions.tail(card)[1]) {
      actions.select([...workspace.selected, ...actions.tail(card)]);
    } else if (event.shiftKey || event.ctrlKey || event.metaKey || heldMs > LONG_TAP_MS) {
      actions.toggle(cardsOf(target));
    } else {
      const meld = closest(target, "[data-meld]");
      actions.tap(cardsOf(target), meld ? cardsIn(meld) : []);
    }
  }

  /** @param {PointerEvent} down */
  function onDown(down) {
    if (!down.isPrimary || down.button !== 0) return;
    cancel();
    const target = closest(down.target, TARGETS);
    const onScrollBar =
      target?.dataset.zone && down.target === target && down.offsetX > target.clientWidth;
    if (target && !onScrollBar) press = { down, target, furthest: 0 };
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { clientX, clientY } = press.down;
    const strayed = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    press.furthest = Math.max(press.furthest, strayed);
    if (strayed > DRAG_FROM && !press.gesture) {
      press.swiping ||= isSwipe(press, event);
      if (!press.swiping) press.gesture = begin(press);
    }
    // Capture spares the browser a search for what the pointer hovers over, on every frame.
    if (press.gesture && event.buttons) view.root.setPointerCapture(event.pointerId);
    press.gesture?.move(pointOf(event));
  }

  /** @param {PointerEvent} event */
  function onUp(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    onMove(event);
    const { gesture, target, down, furthest } = press;
    press = null;
    if (furthest > TAP_WITHIN) {
      gesture?.drop();
      return;
    }
    gesture?.cancel();
    tap(target, event, event.timeStamp - down.timeStamp);
  }

  /** A screen reader clicks with no pointer, or with one that has just tapped. @param {MouseEvent} event */
  function onClick(event) {
    const target = closest(event.target, "[data-card], [data-meld]");
    if (event.detail !== 0 || event.timeStamp - lastTap.time < DOUBLE_TAP_MS / 4) return;
    if (event.target === view.felt.newMeld) actions.put(workspace.selected, { to: "felt" });
    else if (target) tap(target, event);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Escape" || !press) return;
    event.preventDefault();
    event.stopPropagation();
    cancel();
  }

  /** A long press must not open a menu over the table. @param {MouseEvent} event */
  function onMenu(event) {
    if (press?.down.pointerType === "touch") event.preventDefault();
    else cancel();
  }

  /** @param {PointerEvent} event */
  function onCancel(event) {
    if (event.pointerId === press?.down.pointerId) cancel();
  }

  /** Or the cloth would scroll under a lifted card, and a flick would swallow the next tap. */
  function onTouchMove(/** @type {TouchEvent} */ event) {
    if (press?.gesture && event.cancelable) event.preventDefault();
  }

  view.root.addEventListener("touchmove", onTouchMove, { signal, passive: false });
  view.root.addEventListener("pointerdown", onDown, { signal });
  view.root.addEventListener("click", onClick, { signal });
  view.root.addEventListener("contextmenu", onMenu, { signal });
  // On the window, since a new state may move the pressed card to another parent.
  addEventListener("pointermove", onMove, { signal, passive: true });
  addEventListener("pointerup", onUp, { signal });
  addEventListener("pointercancel", onCancel, { signal });
  addEventListener("keydown", onKey, { signal, capture: true });
  addEventListener("blur", cancel, { signal });
  signal.addEventListener("abort", cancel);

  return () => {
    if (!view.dragged.every((card) => workspace.canHold(card))) cancel();
  };
}
