// Keeps this build's page and files for a time with no signal. It never sees a table: the routes
// under api/ and the sockets are left alone, and the page that it keeps is the home page's.

/** @typedef {{type: string, text?: string, base64?: string}} KeptFile */
/** @typedef {{build: string, language: string, files: Record<string, KeptFile>}} Kit */

// Several sites may share an origin, each under its own path.
const KITS = `${ROOT}static/`;
const KIT = `${STATIC}kit`;
const PAGE = /^(r\/[^/]+\/?)?$/;
const JOINED = /^(css|locales\/[\w-]+)\/([\w.+-]+)(\.css|\.json)$/;
// On a train the line is more often silent than down.
const PATIENCE_MS = 3000;
// What a proxy says when the server behind it has stopped.
const NO_SERVER = [502, 503, 504, 521, 522, 523, 530];

/** @type {Promise<Kit | undefined> | undefined} */
let opened;

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  if (event.data.keepPage) event.waitUntil(keepPage(event.data.keepPage));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(ROOT)) return;
  if (request.mode === "navigate" && PAGE.test(address.slice(ROOT.length))) {
    event.respondWith(answerPage(request, address === ROOT));
  } else if (address.startsWith(STATIC)) {
    event.respondWith(answerFile(request, address.slice(STATIC.length)));
  }
});

/** No page outlives an upgrade. One that was kept is fetched again, in the same language. */
async function takeOver() {
  await worker.clients.claim();
  for (const name of await caches.keys().catch(() => [])) {
    if (!name.startsWith(KITS) || name === STATIC) continue;
    const old = await kitIn(name);
    await caches.delete(name);
    // Not awaited: every request waits while a worker activates.
    if (old) keepPage(old.language);
  }
}

/** @param {string} name of a cache, and the address of its files @returns {Promise<Kit | undefined>} */
async function kitIn(name) {
  try {
    return await (await caches.match(`${name}kit`, { cacheName: name }))?.json();
  } catch {
    return undefined;
  }
}

function kit() {
  opened ??= kitIn(STATIC);
  return opened;
}

/** @param {string} language */
async function keepPage(language) {
  try {
    if ((await kit())?.language === language && (await keptPage())) return;
    const [page, files] = await Promise.all(
      [ROOT, `${STATIC}offline/${language}.json`].map((address) => fetch(address)),
    );
    // In the middle of an upgrade, either may come from a server of another build.
    const [text, { build }] = await Promise.all([page.clone().text(), files.clone().json()]);
    if (!STATIC.endsWith(`/${build}/`) || !text.includes(`static/${build}/`)) return;
    const cache = await caches.open(STATIC);
    await cache.put(KIT, files);
    opened = undefined;
    await cache.put(ROOT, page);
  } catch {
    // No signal, or no room. The page asks again when it is next opened.
  }
}

const keptPage = () =>
  caches.match(ROOT, { cacheName: STATIC, ignoreVary: true }).catch(() => undefined);

/**
 * The server's page whenever it answers, so that an upgrade is picked up at once.
 * @param {Request} request
 * @param {boolean} isHome a table's page is worth waiting for, as it is nothing without the server
 */
async function answerPage(request, isHome) {
  const asking = fetch(request);
  const answered = asking.catch(() => undefined);
  const page = await keptPage();
  if (!page) return asking;
  /** @type {Promise<undefined>} */
  const silence = new Promise((resolve) => isHome && setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([answered, silence]);
  if (answer && !NO_SERVER.includes(answer.status)) return answer;
  const text = (await page.text()).replace('<base href="./">', `<base href="${ROOT}">`);
  const headers = new Headers(page.headers);
  for (const name of ["content-encoding", "content-length"]) headers.delete(name);
  return new Response(text, { headers });
}

/** A build's files never change, so the kit is as good as the server. @param {Request} request @param {string} name */
async function answerFile(request, name) {
  const kept = await kit();
  if (!kept) return fetch(request);
  const inKeptLanguage = name.replace(/^locales\/[\w-]+/, `locales/${kept.language}`);
  return (
    fileIn(kept, name) ??
    fetch(request).catch(() => fileIn(kept, inKeptLanguage) ?? Response.error())
  );
}

/** Joins `a+b` as the server does. @param {Kit} kit @param {string} name */
function fileIn({ files }, name) {
  const [, folder, stems, ending] = JOINED.exec(name) ?? [];
  const names = stems?.split("+").map((stem) => `${folder}/${stem.replaceAll(".", "/")}${ending}`);
  const parts = (names ?? [name]).map((each) => files[each]);
  if (!parts.every((part) => part?.type)) return undefined;
  const [{ type, base64 }] = parts;
  const texts = parts.map(({ text = "" }) => text);
  const body = base64
    ? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))
    : ending === ".json"
      ? JSON.stringify(Object.assign({}, ...texts.map((text) => JSON.parse(text))))
      : texts.join("");
  return new Response(body, {
    headers: { "content-type": base64 ? type : `${type}; charset=utf-8` },
  });
}
