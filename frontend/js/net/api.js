// The server's HTTP routes.

import { noteServerTime } from "../base/time.js";

const PATIENCE_MS = 15_000;
// No cache keeps these, so their Date header is the server's time, to the second and a slow line.
const NEVER_CACHED = /^api\/(me|info)\b/;
const DOUBT_SECONDS = 5;

/** The server said no, or (with the code `offline`) said nothing. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {Record<string, unknown>} [data]
   */
  constructor(code, data = {}) {
    super(code);
    this.code = code;
    this.data = data;
  }
}

/**
 * For `.catch`, where a refusal is no fault of the page's. Any other error goes on.
 * @param {unknown} error
 */
export function shrug(error) {
  if (!(error instanceof Refusal)) throw error;
  return undefined;
}

/**
 * A full address, from one relative to the app's root, which may be a sub-path.
 * @param {string} path
 */
export function addressOf(path) {
  return new URL(path, document.baseURI).href;
}

/**
 * GETs a route, or POSTs a body to it.
 * @param {string} path
 * @param {object} [body]
 * @param {{method?: string, token?: string | null}} [options] `token` is a seat's, or this device's
 *   key. It leaves `Authorization` to a proxy
 * @returns {Promise<any>} null for an answer with no content
 * @throws {Refusal}
 */
export async function request(path, body, { token, ...options } = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let response;
  let answer;
  try {
    response = await fetch(addressOf(path), {
      method: body ? "POST" : "GET",
      headers: {
        // Behind a proxy that strips a sub-path, only the page knows where its cookie belongs.
        "x-machiavelli-root": new URL(addressOf("./")).pathname,
        ...(body && { "content-type": "application/json" }),
        ...(token && { "x-machiavelli-key": token }),
      },
      body: body && JSON.stringify(body),
      signal: patience.signal,
      ...options,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    // Any other answer that is not ours is a proxy's, or a hotel's.
    throw new Refusal(response?.status === 500 ? "unknown" : "offline");
  } finally {
    clearTimeout(timer);
  }
  if (NEVER_CACHED.test(path)) {
    noteServerTime(Date.parse(response.headers.get("date") ?? "") / 1000, DOUBT_SECONDS);
  }
  if (!response.ok) throw new Refusal(answer?.code ?? "offline", answer?.data);
  return answer;
}

/** @returns {Promise<{password_required: boolean, share_url: string | null, push_key?: string | null}>} */
export function serverInfo() {
  return request("api/info").catch(() => ({ password_required: false, share_url: null }));
}
