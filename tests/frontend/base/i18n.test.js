import assert from "node:assert/strict";
import { test } from "node:test";
import { languageName, loadStrings, t, useWording } from "../../../frontend/js/base/i18n.js";

globalThis.fetch = async () =>
  Response.json({
    "language.elisions": "a:ad:a,de:d’:aeiou",
    turn: "Tocca a {name}",
    hand: "La main de {name}, la sua {name}",
    "cards.one": "1 card",
    "cards.other": "{count} cards",
    "cards@tiles.one": "1 tile",
    "cards@tiles.other": "{count} tiles",
  });
await loadStrings("common");

test("a word changes before the letters that its language names, and only a whole word", () => {
  assert.equal(t("turn", { name: "Anna" }), "Tocca ad Anna");
  assert.equal(t("turn", { name: "Elena" }), "Tocca a Elena");
  assert.equal(t("hand", { name: "Ágata" }), "La main d’Ágata, la sua Ágata");
  assert.equal(t("turn", { name: "" }), "Tocca a ");
});

test("a name that looks like a placeholder stays a name", () => {
  assert.equal(t("turn", { name: "{count} $&", count: 3 }), "Tocca a {count} $&");
});

test("tiles have their own words where there are any", () => {
  useWording("tiles");
  assert.deepEqual([t("cards", { count: 1 }), t("cards", { count: 2 })], ["1 tile", "2 tiles"]);
  assert.equal(t("turn", { name: "Bruno" }), "Tocca a Bruno");
  assert.equal(useWording(null), "tiles");
  assert.equal(t("cards", { count: 2 }), "2 cards");
});

test("a language is listed under its own name", () => {
  assert.deepEqual(["de", "fr"].map(languageName), ["Deutsch", "Français"]);
});
