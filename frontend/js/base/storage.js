// What the browser keeps for us. Where storage is blocked or full, values last as long as the page.

const PREFIX = "machiavelli.";

/** @param {() => Storage} storage a function, because merely naming a blocked storage throws */
function shelf(storage) {
  /** @type {Map<string, string | null>} */
  const unsaved = new Map();
  return {
    /**
     * @template T
     * @param {string} key
     * @param {T} fallback for a value that is missing or unreadable
     * @returns {T}
     */
    recall(key, fallback) {
      try {
        const text = unsaved.has(key) ? unsaved.get(key) : storage().getItem(PREFIX + key);
        return JSON.parse(text ?? "null") ?? fallback;
      } catch {
        return fallback;
      }
    },
    /**
     * @param {string} key
     * @param {unknown} value null forgets the key
     */
    remember(key, value) {
      const text = value === null ? null : JSON.stringify(value);
      try {
        if (text === null) storage().removeItem(PREFIX + key);
        else storage().setItem(PREFIX + key, text);
        unsaved.delete(key);
      } catch {
        unsaved.set(key, text);
      }
    },
    keys() {
      const keys = new Set(unsaved.keys());
      try {
        for (const key of Object.keys(storage())) {
          if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
        }
      } catch {
        // Blocked: there is only what this page holds.
      }
      return [...keys].filter((key) => unsaved.get(key) !== null);
    },
  };
}

export const { recall, remember, keys: storedKeys } = shelf(() => localStorage);
export const {
  recall: recallInTab,
  remember: rememberInTab,
  keys: keysInTab,
} = shelf(() => sessionStorage);
