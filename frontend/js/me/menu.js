// My profile: my name, and the way to all the rest.

import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { prefer, preferences } from "../base/preferences.js";
import { openDialog } from "../ui/dialog.js";
import { entry } from "../ui/entry.js";
import { nameField, withName } from "../ui/name-field.js";
import { toast } from "../ui/toast.js";
import { openAnotherDevice } from "./devices.js";
import { openMyDevices } from "./my-devices.js";
import { askProfile, refreshAgain } from "./profile.js";
import { openRecord } from "./record.js";
import { complain } from "./trouble.js";

needs({ strings: ["devices"] });

/** @param {string} name */
async function rename(name) {
  await askProfile("", { name }, "PATCH");
  prefer({ name });
  await refreshAgain();
  toast(t("mine.renamed"));
}

export function openMe() {
  openDialog(
    t("mine.title"),
    () => html`<form class="joined" @submit=${withName((name) => rename(name).catch(complain))}>
        ${nameField(preferences().name)}
        <button class="button">${t("save")}</button>
      </form>
      <div class="entries">
        ${entry("trophy", t("mine.record"), openRecord)}
        ${entry("device", t("devices.title"), openAnotherDevice, { note: t("mine.another.note") })}
        ${entry("key", t("mine.devices"), openMyDevices, { note: t("mine.devices.note") })}
      </div>`,
  );
}
