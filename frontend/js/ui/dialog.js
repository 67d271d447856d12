// Modal dialogs, whose content is drawn again whenever the room changes.

import { html, render } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { load } from "../base/needs.js";
import { iconButton } from "./icons.js";
import { clearToast, placeToast, toast } from "./toast.js";
import "./translated.js";

/** @typedef {{close: () => void, redraw: () => void, element: HTMLDialogElement}} Dialog */

/** @type {Set<Dialog>} */
const shown = new Set();

/**
 * @param {string} title
 * @param {(dialog: Dialog) => unknown} content
 * @param {object} [options]
 * @param {string} [options.className] `wide` gives more room, and `full` the whole screen
 * @param {() => void} [options.onClose]
 * @param {() => boolean} [options.holds] the dialog closes once what it is about is over
 * @returns {Dialog}
 */
export function openDialog(title, content, { className = "", onClose, holds } = {}) {
  const element = document.createElement("dialog");
  element.className = className;
  element.tabIndex = -1;
  element.setAttribute("aria-label", title);
  const dialog = {
    element,
    close() {
      if (!shown.delete(dialog)) return;
      element.close();
      element.remove();
      placeToast();
      setTimeout(followWithHistory);
      onClose?.();
    },
    redraw() {
      if (holds?.() === false) return dialog.close();
      render(
        html`<div class="dialog-head">
            <h2 dir="auto">${title}</h2>
            ${iconButton("close", t("close"), dialog.close)}
          </div>
          <div class="stack">${content(dialog)}</div>`,
        element,
      );
    },
  };
  element.addEventListener("close", dialog.close);
  element.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const box = element.getBoundingClientRect();
    const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (target === element && outside) dialog.close();
  });
  clearToast();
  shown.add(dialog);
  dialog.redraw();
  if (!shown.has(dialog)) return dialog;
  document.body.append(element);
  element.showModal();
  // Left alone, the focus would put its ring on the close button.
  if (!element.querySelector("[autofocus]")) element.focus();
  followWithHistory();
  return dialog;
}

const pagesShown = () => [...shown].filter(({ element }) => element.matches(".full")).length;
const pagesInHistory = () => Number(history.state?.covered ?? 0);

/** A dialog that fills the screen looks like a page, so each has an entry, and Back closes one. */
function followWithHistory() {
  const covered = pagesShown();
  const extra = pagesInHistory() - covered;
  if (extra < 0) {
    history.pushState({ covered }, "");
    addEventListener("popstate", goBack);
  } else if (extra > 0) {
    history.replaceState({ covered }, "");
    history.go(-extra);
  }
}

function goBack() {
  for (const dialog of [...shown].reverse()) if (pagesShown() > pagesInHistory()) dialog.close();
}

/**
 * For dialogs that are fetched when first opened, to keep the first visit light.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {(module: Module) => unknown} open
 */
export function whenLoaded(loading, open) {
  load(loading).then(open, () => toast(t("load.text"), "problem"));
}

export function redrawDialogs() {
  for (const dialog of shown) dialog.redraw();
}

export function closeDialogs() {
  for (const dialog of shown) dialog.close();
}

/** Closes all but those that fill the screen, which are pages in their own right. */
export function closeSheets() {
  for (const dialog of shown) if (!dialog.element.matches(".full")) dialog.close();
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} text
 * @param {string} yes the label of the button that goes ahead
 * @param {() => void} proceed
 * @param {() => boolean} [holds] whether the question still stands
 */
export function confirmFirst(title, text, yes, proceed, holds) {
  /** @param {Dialog} dialog */
  const question = ({ close }) => {
    const agree = () => {
      close();
      if (holds?.() !== false) proceed();
    };
    return html`<p>${text}</p>
      <div class="row filled">
        <button class="button" @click=${close}>${t("cancel")}</button>
        <button class="button primary" data-action="confirm" @click=${agree}>${yes}</button>
      </div>`;
  };
  return openDialog(title, question, { holds });
}
