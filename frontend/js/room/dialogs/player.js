// One player, and what may be done to their seat.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { prefer } from "../../base/preferences.js";
import { openDeviceLink } from "../../me/devices.js";
import { request } from "../../net/api.js";
import { refusalInWords } from "../../rules/refusals.js";
import { avatar } from "../../ui/avatar.js";
import { confirmFirst, openDialog } from "../../ui/dialog.js";
import { entry } from "../../ui/entry.js";
import { showLink } from "../../ui/links.js";
import { nameField, withName } from "../../ui/name-field.js";
import { toast } from "../../ui/toast.js";
import { claimPrompt, claimsFor } from "../banners/claims.js";
import { absenceActions, actionButtons, factsAbout } from "../players.js";
import { isAway, powersOver } from "../powers.js";

/** @import { PlayerInfo } from "../../net/frames" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Power } from "../powers.js" */
/** @import { Session } from "../session.js" */
/**
 * @typedef {object} Deed named by the string `deed.NAME`, and explained by `deed.NAME.text`
 * @property {string} name
 * @property {IconName} picture
 * @property {() => void} run
 * @property {boolean} [grave] whether it is asked about first
 */

/**
 * @param {Session} session
 * @param {number} id the player's, since seats renumber
 */
export function showPlayer(session, id) {
  const firstName = session.player(id)?.name ?? "";
  openDialog(firstName, ({ close }) => {
    const player = session.player(id);
    if (!player) return html`<p>${t("player.gone")}</p>`;
    const claims = claimsFor(session).filter((claim) => claim.player === id);
    const prompts = claims.map((claim) => claimPrompt(session, claim));
    const deeds = deedsOn(session, player);
    return html`<p class="portrait">${avatar(player, { absent: isAway(player) })}${factsAbout(session, player).join(" · ")}</p>
      ${prompts.map(({ text, actions }) => html`<div class="row filled" role="group" aria-label=${text}><p>${text}</p>${actionButtons(actions, close)}</div>`)}
      ${player === session.me ? renaming(session, firstName, close) : nothing}
      ${actionButtons(absenceActions(session, player), close)}
      ${deeds.length ? html`<div class="entries">${deeds.map((deed) => offer(deed, player, close))}</div>` : nothing}`;
  });
}

/**
 * @param {Session} session
 * @param {string} current
 * @param {() => void} close
 */
function renaming(session, current, close) {
  const rename = withName(async (name) => {
    if (!(await session.act({ type: "rename", name }))) return;
    prefer({ name });
    close();
  });
  return html`<form class="joined" @submit=${rename}>
    ${nameField(current)}<button class="button">${t("player.rename")}</button>
  </form>`;
}

/**
 * @param {Deed} deed
 * @param {PlayerInfo} player
 * @param {() => void} close
 */
function offer({ name, picture, run, grave }, player, close) {
  const label = t(`deed.${name}`);
  const text = t(`deed.${name}.text`, { name: player.name });
  const press = () => {
    close();
    if (grave) confirmFirst(label, text, label, run);
    else run();
  };
  return entry(picture, label, press, { note: grave ? "" : text, danger: picture === "leave" });
}

/**
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {Deed[]}
 */
function deedsOn(session, player) {
  const { id, bot, assisted } = player;
  /** @type {(type: "pass_host" | "hand_over" | "remove" | "put_out") => () => void} */
  const sending = (type) => () => session.act({ type, player: id });
  const assist = () => session.act({ type: "assist", player: id, on: !assisted });
  const relink = () => giveNewLink(session, player);
  /** @type {Partial<Record<Power, Deed>>} */
  const byPower = {
    take_host: { name: "take_host", picture: "swap", run: sending("pass_host") },
    assist: { name: assisted ? "unassist" : "assist", picture: "hint", run: assist },
    pass_host: { name: "pass_host", picture: "swap", run: sending("pass_host") },
    new_link: { name: "new_link", picture: "link", run: relink, grave: true },
    hand_over: { name: "hand_over", picture: "crown", run: sending("hand_over"), grave: true },
    remove: { name: "remove", picture: "leave", run: sending("remove"), grave: !bot },
    put_out: { name: "put_out", picture: "leave", run: sending("put_out"), grave: true },
  };
  const powers = powersOver(session.state, player, session.now());
  const deeds = powers.flatMap((power) => byPower[power] ?? []);
  if (player === session.me) {
    deeds.unshift(
      { name: "device", picture: "device", run: openDeviceLink },
      { name: "revoke", picture: "lock", run: () => signOutOthers(session), grave: true },
    );
  } else if (!session.me && !session.state.claim && !bot && !player.put_out) {
    const claim = () => session.claim(id).catch(tellRefusal);
    deeds.push({ name: "claim", picture: "people", run: claim });
  }
  return deeds;
}

/** @param {unknown} refusal */
function tellRefusal(refusal) {
  toast(refusalInWords(refusal), "problem");
}

/**
 * @param {Session} session
 * @param {PlayerInfo} player
 */
async function giveNewLink(session, { id, name }) {
  const answer = await session.act({ type: "new_link", player: id });
  if (!answer?.token) return;
  const path = `r/${session.room}#seat=${answer.token}`;
  showLink(t("deed.new_link"), t("deed.new_link.give", { name }), path);
}

/** Devices may share a token, so this one first moves to a token of its own. @param {Session} session */
async function signOutOthers(session) {
  try {
    const { token } = await request(
      `api/rooms/${session.room}/tokens`,
      {},
      { token: session.token },
    );
    session.adopt(token);
    if (await session.act({ type: "revoke" })) toast(t("deed.revoke.done"));
  } catch (refusal) {
    tellRefusal(refusal);
  }
}
