// My devices and my ways back in, and what I can do with the profile as a whole.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { changeSeats } from "../base/seats.js";
import { ago, dateInWords } from "../base/time.js";
import { confirmFirst, openDialog } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";
import { icon, iconButton } from "../ui/icons.js";
import { verbatim } from "../ui/sentence.js";
import { toast } from "../ui/toast.js";
import { onProfile, profileCopy } from "./copy.js";
import { openAnotherDevice } from "./devices.js";
import { forgetResults, forgetSeats, pruneRooms } from "./forgetting.js";
import { makePasskey, passkeysWork } from "./passkeys.js";
import { askProfile, changeProfile, lists, needProfile, useKeys } from "./profile.js";
import { complain } from "./trouble.js";
import { makeRecoveryLink } from "./way-back.js";

/** @import { IconName } from "../ui/icons.js" */
/** @import { Device, Profile } from "./types" */

needs({ styles: ["me"], strings: ["devices"] });

export async function openMyDevices() {
  await needProfile().catch(complain);
  const life = new AbortController();
  const dialog = openDialog(t("mine.devices"), () => content(profileCopy()), {
    holds: () => profileCopy() !== null,
    onClose: () => life.abort(),
  });
  onProfile(dialog.redraw, life.signal);
}

/**
 * Asks first, with the strings `key`, `key.text` and `key.yes`.
 * @param {string} key
 * @param {() => Promise<unknown>} deed
 * @param {Record<string, string>} [params]
 */
function grave(key, deed, params) {
  return () =>
    confirmFirst(t(key, params), t(`${key}.text`), t(`${key}.yes`), () => deed().catch(complain));
}

/** @param {string} path */
const removing = (path) => () => changeProfile(path, undefined, "DELETE");

/**
 * @param {IconName} picture
 * @param {unknown} name
 * @param {string} note
 * @param {string} removal the label of its button
 * @param {() => void} remove
 */
function line(picture, name, note, removal, remove) {
  return html`<li>${icon(picture)}<span>${name}<small>${note}</small></span>${iconButton("trash", removal, remove)}</li>`;
}

/** @param {Device} device */
function deviceLine({ id, label, last_seen, current }) {
  const key = current ? "mine.sign_out" : "mine.remove";
  const note = current ? t("mine.this") : ago(last_seen) || t("mine.now");
  const deed = current ? () => signOutHere(id) : removing(`/devices/${id}`);
  return line("device", verbatim(label), note, t(key, { label }), grave(key, deed, { label }));
}

/** @param {Profile | null} profile */
function content(profile) {
  if (!profile) return nothing;
  const { devices, passkeys, recovery } = profile;
  const byUse = [...devices].sort((a, b) => +b.current - +a.current || b.last_seen - a.last_seen);
  const passkeyLines = passkeys.map(({ id, label, created }) => {
    const note = t("passkey.since", { label, date: dateInWords(created) });
    const remove = grave("passkey.remove", removing(`/passkeys/${id}`));
    return line("key", t("passkey.title"), note, t("passkey.remove"), remove);
  });
  const recoveryLine =
    recovery === null
      ? nothing
      : line(
          "link",
          t("recovery.title"),
          dateInWords(recovery),
          t("recovery.remove"),
          grave("recovery.remove", removing("/recovery")),
        );
  const others = grave("mine.others", signOutOthers);
  return html`<ul class="my-things">${byUse.map(deviceLine)}</ul>
    <div class="entries">
      ${entry("add", t("devices.title"), openAnotherDevice)}
      ${entry("lock", t("mine.others"), others)}
    </div>
    <h3 class="eyebrow">${t("mine.way_back")}</h3>
    ${passkeys.length || recovery ? html`<ul class="my-things">${passkeyLines}${recoveryLine}</ul>` : html`<p class="soft">${t("mine.no_way_back")}</p>`}
    <div class="entries">
      ${passkeysWork() ? entry("add", t("passkey.make"), makePasskey) : nothing}
      ${recovery ? nothing : entry("add", t("recovery.make"), makeRecoveryLink)}
    </div>
    <div class="entries">
      ${entry("download", t("mine.download"), () => download().catch(complain))}
      ${entry("trash", t("mine.erase"), grave("mine.erase", erase), { danger: true })}
    </div>`;
}

async function signOutOthers() {
  await changeProfile("/devices", undefined, "DELETE");
  // Only the tokens that the profile gives this device are left, and it gives them again.
  forgetSeats((seat) => lists(profileCopy(), seat));
  toast(t(profileCopy()?.passkeys.length ? "mine.others.done.passkeys" : "mine.others.done"));
}

/** @param {string} id */
async function signOutHere(id) {
  await askProfile(`/devices/${id}`, undefined, "DELETE");
  forgetSeats();
  leave();
}

async function erase() {
  await askProfile("", undefined, "DELETE");
  // They still open their tables, and must not make a new profile by themselves.
  changeSeats((seats) => seats.map((seat) => ({ ...seat, offered: true })));
  leave();
}

function leave() {
  forgetResults();
  useKeys(null);
  pruneRooms();
  location.assign(document.baseURI);
}

async function download() {
  const text = JSON.stringify(await askProfile("/data"), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), {
    href,
    download: "machiavelli-profile.json",
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
