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
 * @returns {Promise<any>}
 * @throws {Refusal}
 */
export async function request(path, body) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  let answer;
  try {
    response = await fetch(addressOf(path), { ...post, signal: AbortSignal.timeout(PATIENCE_MS) });
    answer = await response.json();
  } catch {
    throw new Refusal("offline");
  }
  if (!response.ok) throw new Refusal(answer?.code ?? "offline", answer?.data);
  return answer;
}

/** @returns {Promise<{password_required: boolean, share_url: string | null}>} */
export function serverInfo() {
  return request("api/info").catch(() => ({ password_required: false, share_url: null }));
}
