// What the browser keeps for us. Where storage is blocked or full, values last as long as the page.

const PREFIX = "machiavelli.";

/** @type {Map<string, string | null>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fallback for a value that is missing or unreadable
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    const text = unsaved.has(key) ? unsaved.get(key) : localStorage.getItem(PREFIX + key);
    return JSON.parse(text ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 */
export function remember(key, value) {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
