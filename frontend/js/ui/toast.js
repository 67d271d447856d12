// A passing message over the top of the page. It lets every touch through.

const READING_MS = 2500;
const MS_PER_LETTER = 55;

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
  // An open dialog covers, and silences, everything outside it.
  (document.querySelector("dialog[open]:last-of-type") ?? document.body).append(element);
  element.textContent = text;
  current = element;
  setTimeout(() => element.remove(), READING_MS + MS_PER_LETTER * text.length);
}

export function clearToast() {
  current?.remove();
}
