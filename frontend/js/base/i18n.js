// The page's words, in the player's language.

import { preferences } from "./preferences.js";

/** @typedef {Record<string, string | number>} Params */

/** The folders of locales/, which the server lists in the page. */
export const LOCALES = (globalThis.document?.documentElement?.dataset?.languages ?? "en").split(
  " ",
);

/** @type {Record<string, string>} */
const strings = {};

/** The language chosen in the settings, else the first of the browser's that we speak. */
export function locale() {
  const wanted = [preferences().language, ...(globalThis.navigator?.languages ?? [])];
  return wanted.map((tag) => tag.split("-")[0]).find((code) => LOCALES.includes(code)) ?? "en";
}

const plurals = new Intl.PluralRules(locale());

/**
 * Fetches a bundle of strings. The server puts English in place of any that is missing.
 * @param {string} bundle a file of locales/, without its ending
 */
export async function loadStrings(bundle) {
  const response = await fetch(
    new URL(`../../locales/${locale()}/${bundle}.json`, import.meta.url),
  );
  if (!response.ok) throw new Error(`The strings "${bundle}" answered ${response.status}`);
  Object.assign(strings, await response.json());
}

/** @type {"tiles" | null} */
let worded = null;

/**
 * From now on a string `key@tiles` is preferred to `key`, where there is one.
 * @param {"tiles" | null} name
 * @returns the wording that it replaces
 */
export function useWording(name) {
  const before = worded;
  worded = name;
  return before;
}

/** Whether the game on screen is played with tiles, for its pictures as for its words. */
export function wording() {
  return worded;
}

/** @param {string} key @param {Params} params */
function lookUp(key, params) {
  const forms = "count" in params ? [`.${plurals.select(Number(params.count))}`, ".other"] : [];
  for (const stem of worded ? [`${key}@${worded}`, key] : [key]) {
    for (const form of [...forms, ""]) if (stem + form in strings) return strings[stem + form];
  }
  return key;
}

/**
 * A word that changes before some letters, as the Italian "a" does in "ad Anna". A language lists
 * its own in `language.elisions`: `word:changed:letters`, with commas between.
 * @param {string} word with the space after it
 * @param {string} next
 */
function elided(word, next) {
  const initial = next.normalize("NFD").charAt(0).toLowerCase();
  for (const rule of (strings["language.elisions"] ?? "").split(",")) {
    const [from, to, letters] = rule.split(":");
    if (`${from} ` === word && initial && letters?.includes(initial)) {
      return to.endsWith("’") ? to : `${to} `;
    }
  }
  return word;
}

/**
 * The string for a key, cut at its placeholders: text, a placeholder's name, text, and so on.
 * A `count` picks `key.one`, `key.other`…
 * @param {string} key
 * @param {Params} params
 */
export function piecesOf(key, params) {
  const pieces = lookUp(key, params).split(/\{(\w+)\}/);
  return pieces.map((piece, n) =>
    n % 2 || n === pieces.length - 1
      ? piece
      : piece.replace(/\p{L}+ $/u, (word) => elided(word, String(params[pieces[n + 1]] ?? ""))),
  );
}

/**
 * The string for a key, with its `{placeholders}` filled.
 * @param {string} key
 * @param {Params} [params]
 */
export function t(key, params = {}) {
  return piecesOf(key, params)
    .map((piece, n) => (n % 2 ? (params[piece] ?? `{${piece}}`) : piece))
    .join("");
}

/** @param {string} key */
export function hasString(key) {
  return key in strings;
}

/** A language's name for itself. @param {string} code */
export function languageName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}

/**
 * "A, B and C".
 * @param {string[]} items
 */
export function listOf(items) {
  return new Intl.ListFormat(locale()).format(items);
}
