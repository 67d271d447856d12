// The service worker. The server writes the build into it, so each upgrade replaces it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const STATIC = `${ROOT}{{static}}/`;

worker.addEventListener("install", () => worker.skipWaiting());

importScripts(`${STATIC}worker/pushes.js`, `${STATIC}worker/offline.js`);
