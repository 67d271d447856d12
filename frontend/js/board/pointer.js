// Mouse, finger and pen. One threshold turns a tap into a drag.

import { without } from "../model/cards.js";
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
 * @property {number} [lift] the timer that lifts the card under a resting finger
 */

const DRAG_FROM = 6;
/** An unsteady finger that strays no further than this still meant to tap. */
const TAP_WITHIN = 11;
const DOUBLE_TAP_MS = 400;
const LONG_TAP_MS = 700;
/** Where the cloth scrolls, a card rises under a finger that rests this long, and can be carried. */
const LIFT_MS = 450;
/** A cloth that a swipe has set rolling is still on the move this long after its last step. */
const ROLLING_MS = 120;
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
  /** When the cloth last moved, since a finger began to scroll it. @type {number | undefined} */
  let rolledAt;

  function cancel() {
    const gesture = press?.gesture;
    clearTimeout(press?.lift);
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
    if (actions.refusesLocked(touched)) return undefined;
    if (!touched.length || !touched.every((each) => workspace.canHold(each))) return undefined;
    const { selected } = workspace;
    const cards = touched.every((each) => selected.includes(each)) ? selected : touched;
    const shown = [...workspace.table.flat(), ...workspace.hand].filter((each) =>
      cards.includes(each),
    );
    return new Drag(actions, shown, touched[0], pointOf(down));
  }

  /** Whether this finger is on something that it could scroll. @param {Press} pressed */
  function mayScroll({ down, target }) {
    const chosen = !target.dataset.zone && !without(cardsOf(target), workspace.selected).length;
    return down.pointerType !== "mouse" && target.closest(".scrolls") !== null && !chosen;
  }

  /**
   * Decides what a pointer that sets off is doing. Where a finger could scroll, it carries a card
   * up or down only if that was seen to rise first.
   * @param {Press} pressed
   * @param {PointerEvent} event
   */
  function setOff(pressed, event) {
    const { down, gesture } = pressed;
    const upright = Math.abs(event.clientY - down.clientY) > Math.abs(event.clientX - down.clientX);
    // A busy page may run the timer before it hears of a move that came earlier.
    const risen = gesture && event.timeStamp - down.timeStamp >= LIFT_MS;
    clearTimeout(pressed.lift);
    const swiping = upright && !risen && mayScroll(pressed);
    if (swiping) gesture?.cancel();
    pressed.gesture = swiping ? undefined : (gesture ?? begin(pressed));
  }

  /** @param {Press} pressed */
  function lift(pressed) {
    pressed.gesture = begin(pressed);
    if (pressed.gesture instanceof Drag) pressed.gesture.raise();
  }

  /** @param {HTMLElement} target @param {MouseEvent} event @param {number} [heldMs] */
  function tap(target, event, heldMs = 0) {
    const { zone, card = "" } = target.dataset;
    const isDouble = card === lastTap.card && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    lastTap = { card: isDouble ? "" : card, time: event.timeStamp };
    if (actions.tapHinted(card)) return;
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
    const stopsScroll = down.timeStamp - (rolledAt ?? -Infinity) < ROLLING_MS;
    rolledAt = undefined;
    if (!target || onScrollBar || (stopsScroll && target.closest(".scrolls"))) return;
    press = { down, target, furthest: 0 };
    if (mayScroll(press) && !target.dataset.zone) press.lift = setTimeout(lift, LIFT_MS, press);
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { clientX, clientY } = press.down;
    const strayed = Math.hypot(event.clientX - clientX, event.clientY - clientY);
    if (strayed > DRAG_FROM && press.furthest <= DRAG_FROM) setOff(press, event);
    press.furthest = Math.max(press.furthest, strayed);
    // Capture spares the browser a search for what the pointer hovers over, on every frame.
    if (press.gesture && event.buttons) view.root.setPointerCapture(event.pointerId);
    press.gesture?.move(pointOf(event));
  }

  /** @param {PointerEvent} event */
  function onUp(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    onMove(event);
    const { gesture, target, down, furthest } = press;
    clearTimeout(press.lift);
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
    // That is how the browser says that it has begun to scroll.
    rolledAt = -Infinity;
    if (event.pointerId === press?.down.pointerId) cancel();
  }

  /** @param {Event} event */
  function onScroll({ timeStamp }) {
    if (rolledAt !== undefined) rolledAt = timeStamp;
  }

  /** Or the cloth would scroll under a lifted card, and a flick would swallow the next tap. */
  function onTouchMove(/** @type {TouchEvent} */ event) {
    if (press?.gesture && event.cancelable) event.preventDefault();
  }

  view.root.addEventListener("touchmove", onTouchMove, { signal, passive: false });
  view.root.addEventListener("scroll", onScroll, { signal, capture: true });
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
