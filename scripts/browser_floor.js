// Checks the page's scripts and styles against MDN's data for the oldest browsers that it names.
// Scripts are checked by name: a member is too new when nothing in those browsers has one so called.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "acorn";
import { full } from "acorn-walk";
import * as css from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const FRONTEND = new URL("../frontend/", import.meta.url);
const read = (name) => readFileSync(new URL(name, FRONTEND), "utf8");

const [, safari_ios, chrome, firefox] = /iOS ([\d.]+), Chrome (\d+), Firefox (\d+)/.exec(
  read("index.html"),
);
const FLOOR = Object.entries({ safari_ios, chrome, firefox });

/** The page asks for each of these before it uses it, or loses only polish without it. */
const OPTIONAL = new Set(
  `Notification PushManager pushManager showNotification getNotifications getSubscription
  requestPermission applicationServerKey expirationTime share canShare vibrate wakeLock setAppBadge
  clearAppBadge requestIdleCallback standalone userAgentData userActivation hasBeenActive
  notification permission unsubscribe watch trustedTypes createPolicy createHTML emptyScript
  accent-color overscroll-behavior scrollbar-color scrollbar-width scrollbar-gutter
  text-size-adjust text-wrap forced-color-adjust forced-colors cursor :focus-visible ::marker
  outline resize user-select align-content -webkit-tap-highlight-color -webkit-touch-callout`.split(
    /\s+/,
  ),
);

function isOldEnough(feature, prefixed = false) {
  return FLOOR.every(([browser, oldest]) =>
    [feature.__compat.support[browser]].flat().some((way) => {
      const since = Number.parseFloat(String(way?.version_added).replace("≤", ""));
      const until = Number.parseFloat(way?.version_removed ?? "Infinity");
      const plain = !way?.flags && !way?.alternative_name && (prefixed || !way?.prefix);
      return plain && since <= Number(oldest) && until > Number(oldest);
    }),
  );
}

const isTooNew = (feature, prefixed) => feature?.__compat && !isOldEnough(feature, prefixed);
const children = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const descendants = (feature) =>
  children(feature).flatMap((child) => [child, ...descendants(child[1])]);

function namesWithNoOldUse(features) {
  const usable = features.filter(([, feature]) => !isTooNew(feature)).map(([name]) => name);
  const old = new Set(usable);
  return new Set(features.map(([name]) => name).filter((name) => !old.has(name)));
}

const GLOBALS = { ...data.api, ...data.javascript.builtins };
const NEW_MEMBERS = namesWithNoOldUse(descendants(GLOBALS));
const NEW_FUNCTIONS = namesWithNoOldUse(descendants(data.css.types));
const syntaxOf = (text) => parse(text, { ecmaVersion: 2022, sourceType: "module" });

const isStyle = (node) => node?.property?.name === "style";

function inScript(text, ownNames = new Set()) {
  const found = [];
  full(syntaxOf(text), (node) => {
    if (node.type === "Identifier" && /^[A-Z]/.test(node.name) && !ownNames.has(node.name)) {
      if (isTooNew(GLOBALS[node.name])) found.push(node.name);
    } else if (node.property?.type === "Identifier" && !node.computed && !isStyle(node.object)) {
      const { name } = node.property;
      const owner = GLOBALS[node.object?.name];
      const exact = owner?.[`${name}_static`] ?? owner?.[name];
      if (exact ? isTooNew(exact) : NEW_MEMBERS.has(name) && !ownNames.has(name)) found.push(name);
    } else if (node.type === "StaticBlock") found.push("static {}");
    else if (/\(\?<[=!]/.test(node.regex?.pattern ?? "")) found.push("lookbehind");
  });
  return found;
}

function inStyles(text) {
  const found = [];
  const check = (name, feature, prefixed) => isTooNew(feature, prefixed) && found.push(name);
  css.walk(css.parse(text, { parseCustomProperty: true }), function (node) {
    const { type, name, property, unit } = node;
    if (type === "Atrule" && name === "supports") return this.skip;
    if (type === "Atrule") check(`@${name}`, data.css["at-rules"][name]);
    if (type === "Feature") check(name, data.css["at-rules"].media[name]);
    if (type === "PseudoClassSelector") check(`:${name}`, data.css.selectors[name]);
    if (type === "PseudoElementSelector") check(`::${name}`, data.css.selectors[name]);
    if (type === "NestingSelector" || type === "FeatureRange" || type === "Raw") found.push(type);
    if (type === "Function" && NEW_FUNCTIONS.has(name)) found.push(`${name}()`);
    if (type === "Dimension" && /^([dsl]v|cq|r?lh)/.test(unit)) found.push(unit);
    if (type === "Declaration") {
      const twin = this.block?.children.some((each) => each.property === `-webkit-${property}`);
      check(property, data.css.properties[property], twin);
    }
    const of = type === "Identifier" && this.declaration?.property;
    if (of && !OPTIONAL.has(of)) check(`${of}: ${name}`, data.css.properties[of]?.[name], true);
  });
  return found;
}

/** What the page itself declares: fields, methods and classes, in code and in types. */
function declaredIn(sources) {
  const declarations =
    /\b(\w+)\??:|^\s*(?:get |async |this\.)?(\w+)(?: =|\(.*\) \{)|(?:class|function|const) (\w+)/gm;
  return new Set([...sources.join().matchAll(declarations)].map((m) => m[1] ?? m[2] ?? m[3]));
}

assert.deepEqual(inScript("a.toSorted(); Object.groupBy(a); a.at(0)"), ["toSorted", "groupBy"]);
assert.deepEqual(inStyles("a:has(b) { top: 1dvh; inset: 0 }"), [":has", "dvh"]);

const files = readdirSync(FRONTEND, { recursive: true });
const own = declaredIn(files.filter((name) => /^js\b.*\.[jt]s$/.test(name)).map(read));
for (const name of files.filter((each) => /\.(js|css)$/.test(each))) {
  const found = name.endsWith(".js") ? inScript(read(name), own) : inStyles(read(name));
  const faults = [...new Set(found)].filter((feature) => !OPTIONAL.has(feature));
  if (faults.length) {
    console.error(`frontend/${name} needs a newer browser: ${faults.join(", ")}`);
    process.exitCode = 1;
  }
}
