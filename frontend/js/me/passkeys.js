// The browser's side of a passkey. The server speaks WebAuthn's JSON, which older browsers cannot read.

import { t } from "../base/i18n.js";
import { request } from "../net/api.js";
import { toast } from "../ui/toast.js";
import { profileCopy } from "./copy.js";
import { askProfile, changeProfile } from "./profile.js";
import { complain } from "./trouble.js";

const NUMERIC_HOST = /^[\d.]+$|^\[/;

/** A passkey needs https or localhost, and a host name to belong to. */
export function passkeysWork() {
  const here = "PublicKeyCredential" in globalThis && !NUMERIC_HOST.test(location.hostname);
  return here && (profileCopy()?.passkeys_work ?? true);
}

/** @param {string} text in base64url */
function bytesOf(text) {
  const digits = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(digits, (digit) => digit.charCodeAt(0));
}

/** @param {ArrayBuffer} buffer */
function textOf(buffer) {
  const digits = btoa(String.fromCharCode(...new Uint8Array(buffer)));
  return digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {{id: string}} named */
const withBytes = (named) => ({ ...named, id: bytesOf(named.id) });

/**
 * @param {Credential | null} credential
 * @param {string[]} parts of its response
 */
function inJson(credential, parts) {
  const { id, type, response } = /** @type {PublicKeyCredential} */ (credential);
  const given = parts.filter((part) => Reflect.get(response, part));
  const texts = given.map((part) => [part, textOf(Reflect.get(response, part))]);
  return { id, rawId: id, type, response: Object.fromEntries(texts) };
}

/** A browser does not say whether its owner cancelled, or had no passkey. @param {unknown} error */
function explain(error) {
  if (!(error instanceof DOMException)) return complain(error);
  toast(t(error.name === "InvalidStateError" ? "passkey.already" : "passkey.not_used"), "problem");
  return undefined;
}

/** Call it straight from a press. @returns {Promise<boolean>} whether one was made */
export async function makePasskey() {
  try {
    const options = await askProfile("/passkeys/options", {});
    const publicKey = {
      ...options,
      challenge: bytesOf(options.challenge),
      user: withBytes(options.user),
      excludeCredentials: options.excludeCredentials?.map(withBytes),
    };
    const made = await navigator.credentials.create({ publicKey });
    const credential = inJson(made, ["clientDataJSON", "attestationObject"]);
    await changeProfile("/passkeys", { credential }, "POST");
    toast(t("passkey.made"));
    return true;
  } catch (error) {
    return explain(error) ?? false;
  }
}

/** Call it straight from a press. @returns {Promise<string | undefined>} a new device's key */
export async function usePasskey() {
  try {
    const options = await request("api/me/sign-in/options", {});
    const publicKey = { ...options, challenge: bytesOf(options.challenge) };
    const used = await navigator.credentials.get({ publicKey });
    const parts = ["clientDataJSON", "authenticatorData", "signature", "userHandle"];
    return (await request("api/me/sign-in", { credential: inJson(used, parts) })).key;
  } catch (error) {
    return explain(error);
  }
}
