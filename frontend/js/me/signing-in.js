// Making this device one of a profile's: by a link, a short code or a passkey, and never unasked.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { addressOf, Refusal, request, shrug } from "../net/api.js";
import { openDialog } from "../ui/dialog.js";
import { sentence } from "../ui/sentence.js";
import { toast } from "../ui/toast.js";
import { codeInLink, keysInLink, tableInText, typedCode } from "./addresses.js";
import { profileCopy, thisDevice } from "./copy.js";
import { forgetResults, forgetSeats } from "./forgetting.js";
import { receiveTables } from "./old-link.js";
import { passkeysWork, usePasskey } from "./passkeys.js";
import {
  askProfile,
  deviceKey,
  hasPast,
  refreshAgain,
  refreshProfile,
  useKeys,
} from "./profile.js";
import { complain } from "./trouble.js";

/** @import { Profile } from "./types" */
/** @typedef {"bring" | "leave"} Choice what becomes of all that this device has */

needs({ styles: ["me"], strings: ["devices"] });

/**
 * @param {string | null} name the profile's
 * @returns {Promise<Choice | undefined>} none for a no
 */
function ask(name) {
  const names = { name: name ?? t("name.unnamed") };
  const mine = preferences().name;
  return new Promise((resolve) => {
    /** @param {Choice} choice */
    const choose = (choice) => () => {
      resolve(choice);
      dialog.close();
    };
    /** @param {Choice} choice */
    const way = (
      choice,
    ) => html`<button class="button described" data-action=${choice} @click=${choose(choice)}>
      <span>${sentence(`sign_in.${choice}`, names)}</span><small>${sentence(`sign_in.${choice}.note`, names)}</small>
    </button>`;
    const switching = html`<p>${mine ? sentence("sign_in.taken", { name: mine }) : t("sign_in.used")}</p>
      ${way("bring")} ${way("leave")}`;
    const fresh = html`<button class="button primary large" data-action="confirm" @click=${choose("bring")}><span>${sentence("sign_in.yes", names)}</span></button>`;
    const dialog = openDialog(
      t("sign_in.question", names),
      ({ close }) => html`<p>${sentence("sign_in.warning", names)}</p>
        ${hasPast() ? switching : fresh}
        <button class="button" data-action="cancel" @click=${close}>${t("sign_in.no")}</button>`,
      { onClose: () => resolve(undefined) },
    );
  });
}

/**
 * @param {string} key
 * @param {Choice} choice
 */
async function become(key, choice) {
  const old = deviceKey();
  const device = thisDevice();
  if (choice === "leave") {
    // Or that profile's pushes would go on coming here.
    if (device) await askProfile(`/devices/${device.id}`, undefined, "DELETE").catch(shrug);
    forgetSeats();
    forgetResults();
  }
  prefer({ name: "" });
  useKeys({ key, bringing: choice === "bring" ? old : undefined });
  await refreshAgain();
  const { name } = preferences();
  toast(name ? t("sign_in.done", { name }) : t("sign_in.done.unnamed"));
}

/**
 * @param {string} code
 * @returns {Promise<boolean>} false if it was refused, and the player has been told why
 */
export async function signInByCode(code) {
  try {
    await refreshProfile({ unlessFresh: true });
    const { id, name } = await request("api/me/peek", { code });
    if (id === profileCopy()?.id) {
      toast(t("sign_in.already"));
      return true;
    }
    const choice = await ask(name);
    if (choice) await become((await request("api/me/devices", { code })).key, choice);
    return true;
  } catch (error) {
    const spent = error instanceof Refusal && error.code === "not_found";
    if (spent) toast(t("sign_in.spent"), "problem");
    else complain(error);
    return false;
  }
}

/** A passkey is its owner's word, so only a device with a past of its own is asked. */
async function signInByPasskey() {
  const key = await usePasskey();
  /** @type {Profile | undefined} */
  const profile = key && (await request("api/me", undefined, { token: key }).catch(complain));
  if (!key || !profile) return false;
  const same = profile.id === profileCopy()?.id;
  const choice = same ? undefined : hasPast() ? await ask(profile.name) : "bring";
  if (choice) await become(key, choice);
  else {
    const unwanted = `api/me/devices/${profile.devices.find(({ current }) => current)?.id}`;
    await request(unwanted, undefined, { method: "DELETE", token: key }).catch(shrug);
    await refreshAgain();
    if (same) toast(t("sign_in.already"));
  }
  return true;
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether it led anywhere
 */
async function follow(text) {
  const code = codeInLink(text) ?? typedCode(text);
  const keys = keysInLink(text);
  const path = tableInText(text);
  if (code) return signInByCode(code);
  if (keys.length) return receiveTables(keys);
  if (path) location.assign(addressOf(path));
  else toast(t("paste.unknown"), "problem");
  return false;
}

/**
 * It takes a table's link too, as an installed app on an iPhone is never opened by one.
 * @param {string} title
 */
export function openSignIn(title) {
  let busy = false;
  /** @param {() => Promise<boolean>} attempt */
  const run = async (attempt) => {
    if (busy) return;
    busy = true;
    const done = await attempt();
    busy = false;
    if (done) dialog.close();
  };
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    run(() => follow(String(form.get("link"))));
  };
  const passkey = html`<button class="button primary large" data-action="use_passkey" @click=${() => run(signInByPasskey)}>${t("passkey.use")}</button>`;
  const dialog = openDialog(
    title,
    () => html`${passkeysWork() ? passkey : nothing}
      <p>${t("paste.text")}</p>
      <form class="joined" @submit=${submit}>
        <input name="link" required autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false" aria-label=${t("paste.title")} placeholder=${t("paste.title")} />
        <button class="button ${passkeysWork() ? "" : "primary"}" data-action="open">${t("paste.open")}</button>
      </form>`,
  );
}
