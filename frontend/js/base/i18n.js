// The page's words, in the player's language.

import { preferences } from "./preferences.js";

export const LOCALES = ["en", "it"];

/** @type {Record<string, string>} */
const strings = {};

/** The language chosen in the settings, else the first of the browser's that we speak. */
export function locale() {
  const wanted = [preferences().language, ...(globalThis.navigator?.languages ?? [])];
  return wanted.map((tag) => tag.slice(0, 2)).find((code) => LOCALES.includes(code)) ?? "en";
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

/**
 * The string for a key, with its `{placeholders}` filled. A `count` picks `key.one`, `key.other`…
 * @param {string} key
 * @param {Record<string, string | number>} [params]
 */
export function t(key, params = {}) {
  const plural =
    strings[`${key}.${plurals.select(Number(params.count))}`] ?? strings[`${key}.other`];
  const text = ("count" in params ? plural : undefined) ?? strings[key] ?? key;
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(params[name] ?? whole));
}

/** @param {string} key */
export function hasString(key) {
  return key in strings;
}

/**
 * "A, B and C".
 * @param {string[]} items
 */
export function listOf(items) {
  return new Intl.ListFormat(locale()).format(items);
}
