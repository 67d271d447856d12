// A passing message. It lets every touch through.

const READING_MS = 2500;
const MS_PER_LETTER = 55;
const GAP = 8;

/** @type {HTMLElement | undefined} */
let current;

/**
 * @param {string} text
 * @param {"news" | "problem"} [tone]
 */
export function toast(text, tone = "news") {
  clearToast();
  const element = document.createElement("p");
  element.className = "toast";
  element.dataset.tone = tone;
  element.setAttribute("role", tone === "problem" ? "alert" : "status");
  element.textContent = text;
  current = element;
  placeToast();
  setTimeout(() => element === current && clearToast(), READING_MS + MS_PER_LETTER * text.length);
}

export function clearToast() {
  current?.remove();
  current = undefined;
}

/**
 * Over the open dialog's upper edge; else under all that is marked `data-above-toasts`, as a turn
 * line is; else at the foot of the screen.
 */
export function placeToast() {
  if (!current) return;
  // An open dialog covers, and silences, everything outside it.
  const dialog = document.querySelector("dialog[open]:last-of-type");
  const ground = dialog ?? document.body;
  ground.append(current);
  const kept = [...ground.querySelectorAll("[data-above-toasts]")];
  const top = kept.length
    ? Math.max(0, ...kept.map((each) => each.getBoundingClientRect().bottom)) + GAP
    : (dialog?.getBoundingClientRect().top ?? 0) - current.offsetHeight - GAP;
  current.style.top = top > 0 ? `${top}px` : "";
}
