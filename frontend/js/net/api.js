// The server's HTTP routes.

const PATIENCE_MS = 15_000;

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
 * @param {{method?: string, token?: string | null, credentials?: RequestCredentials}} [options]
 *   `token` is a seat's, for the routes that ask who is calling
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
        ...(body && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      signal: patience.signal,
      ...options,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw new Refusal("offline");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Refusal(answer?.code ?? "offline", answer?.data);
  return answer;
}

/** @returns {Promise<{password_required: boolean, share_url: string | null, push_key?: string | null}>} */
export function serverInfo() {
  return request("api/info").catch(() => ({ password_required: false, share_url: null }));
}
