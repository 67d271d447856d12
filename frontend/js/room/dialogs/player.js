// One player, and what may be done to their seat.

import { html, nothing } from "../../../vendor/lit-html.js";
import { t } from "../../base/i18n.js";
import { prefer } from "../../base/preferences.js";
import { tokenFor } from "../../base/seats.js";
import { avatar } from "../../ui/avatar.js";
import { confirmFirst, openDialog, whenLoaded } from "../../ui/dialog.js";
import { entry } from "../../ui/entry.js";
import { showLink } from "../../ui/links.js";
import { nameField, withName } from "../../ui/name-field.js";
import { absenceActions, actionButtons } from "../actions.js";
import { claimQuestion, claimsFor } from "../banners/claims.js";
import { doorOf } from "../door/door.js";
import { factsAbout, isAway, isUnderWay } from "../players.js";

/** @import { PlayerInfo } from "../../net/frames" */
/** @import { IconName } from "../../ui/icons.js" */
/** @import { Seat } from "../seat.js" */
/** @import { Session } from "../session.js" */
/**
 * @typedef {object} Deed named by the string `deed.NAME`, and explained by `deed.NAME.text`
 * @property {string} name
 * @property {IconName} picture
 * @property {() => unknown} run
 * @property {() => boolean} [askWhile] it is asked about first, for as long as this holds
 */

/**
 * @param {Session} session
 * @param {number} id the player's, since seats renumber
 */
export function showPlayer(session, id) {
  const firstName = session.player(id)?.name ?? "";
  openDialog(firstName, ({ close }) => {
    const player = session.player(id);
    if (!player || player.put_out) return html`<p>${t("player.gone")}</p>`;
    const seat = session.seatOf(id);
    const claims = claimsFor(session).filter((claim) => claim.player === id);
    const questions = claims.map((claim) => claimQuestion(session, claim));
    const deeds = [...ownDeeds(session, player, seat), ...powersOver(session, player)];
    return html`<p class="portrait">${avatar(player, { absent: isAway(player) })}${factsAbout(session, player).join(" · ")}</p>
      ${questions.map(({ text, actions }) => html`<div class="row filled question"><p>${text}</p>${actionButtons(actions, close)}</div>`)}
      ${seat?.state?.unconfirmed ? html`<p class="soft">${t("unconfirmed.text")}</p>` : nothing}
      ${seat?.may("rename") && !seat.away ? renaming(session, seat, firstName, close) : nothing}
      ${actionButtons(absenceActions(session, player), close)}
      ${deeds.length ? html`<div class="entries">${deeds.map((deed) => offer(deed, player, close))}</div>` : nothing}`;
  });
}

/** @param {Session} session @param {Seat} seat */
const isGuest = (session, seat) => seat.token !== tokenFor(session.room);

/**
 * @param {Session} session
 * @param {Seat} seat
 * @param {string} current
 * @param {() => void} close
 */
function renaming(session, seat, current, close) {
  const rename = withName(async (name) => {
    if (!(await session.act({ type: "rename", name }, seat))) return;
    if (!isGuest(session, seat)) prefer({ name });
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
function offer({ name, picture, run, askWhile }, player, close) {
  const label = t(`deed.${name}`);
  const text = t(`deed.${name}.text`, { name: player.name });
  const press = () => {
    close();
    if (askWhile) confirmFirst(label, text, label, run, askWhile);
    else run();
  };
  return entry(picture, label, press, { note: askWhile ? "" : text, danger: picture === "leave" });
}

/**
 * What the server offers this device to do to a seat.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @returns {Deed[]}
 */
function powersOver(session, player) {
  const { id, bot, assisted } = player;
  /** @type {(type: "pass_host" | "hand_over" | "remove" | "put_out") => () => unknown} */
  const sending = (type) => () => session.act({ type, player: id });
  const assist = () => session.act({ type: "assist", player: id, on: !assisted });
  const returning = session.seatOf(id)?.may("pass_host", id);
  /** @type {Record<string, Partial<Deed> & Pick<Deed, "picture" | "run"> & {grave?: boolean}>} */
  const deeds = {
    assist: { name: assisted ? "unassist" : "assist", picture: "hint", run: assist },
    pass_host: {
      name: returning ? "take_host" : "pass_host",
      picture: "swap",
      run: sending("pass_host"),
    },
    new_link: { picture: "link", run: () => giveNewLink(session, player), grave: true },
    hand_over: { picture: "crown", run: sending("hand_over"), grave: true },
    remove: { picture: "leave", run: sending("remove"), grave: !bot },
    put_out: { picture: "leave", run: sending("put_out"), grave: true },
  };
  return Object.entries(deeds).flatMap(([power, { grave, ...deed }]) => {
    const offered = () => session.may(power, id);
    // A player at this device leaves by their own choice.
    const needless = deed.picture === "leave" && session.seatOf(id)?.may("leave");
    return offered() && !needless
      ? [{ name: power, ...deed, askWhile: grave ? offered : undefined }]
      : [];
  });
}

/**
 * What has to do with the devices that a seat is played on.
 * @param {Session} session
 * @param {PlayerInfo} player
 * @param {Seat} [seat] the player's, if it is at this device
 * @returns {Deed[]}
 */
function ownDeeds(session, player, seat) {
  const { me, state, room, seats, shared } = session;
  if (!seat?.token) {
    const run = () => {
      doorOf(session).focus();
      doorOf(session).claim(player);
    };
    return me || state.claim || player.bot ? [] : [{ name: "claim", picture: "people", run }];
  }
  const { token, away } = seat;
  const guest = { player: player.id, name: player.name, token };
  const moveOut = () =>
    whenLoaded(import("../../me/guests.js"), ({ openGuestLink }) =>
      openGuestLink(room, guest, () => session.device.letGo(token)),
    );
  const addDevice = () =>
    whenLoaded(import("../../me/devices.js"), (devices) => devices.openAnotherDevice());
  const listDevices = () =>
    whenLoaded(import("../../me/my-devices.js"), (devices) => devices.openMyDevices());
  const stepAside = () => {
    seat.setAway(!away);
    session.show();
  };
  const company = seats.some((other) => other !== seat && !other.away);
  const leave = () => askToLeave(session, seat);
  /** @type {(Deed | false)[]} */
  const deeds = [
    isGuest(session, seat) && { name: "own_device", picture: "device", run: moveOut },
    !isGuest(session, seat) && { name: "device", picture: "device", run: addDevice },
    !isGuest(session, seat) && { name: "devices", picture: "lock", run: listDevices },
    company &&
      (away || isUnderWay(state)) && {
        name: away ? "return" : "step_away",
        picture: "away",
        run: stepAside,
      },
    shared && !away && seat.may("leave") && { name: "leave", picture: "leave", run: leave },
  ];
  return deeds.filter((deed) => deed !== false);
}

/** @param {Session} session */
export function askToLeave(session, seat = session.front) {
  const { id, name = "" } = seat.player ?? {};
  const { shared, state } = session;
  const leave = async () => {
    const gone = (await session.act({ type: "leave" }, seat)) || seat.farewell === "left";
    if (gone && seat.token) session.device.letGo(seat.token);
    if (gone && !shared) location.assign("./");
  };
  const text = t(id === state.owner ? "leave.owner" : "leave.text", { name });
  confirmFirst(t("menu.leave"), text, t("menu.leave"), leave, () => seat.may("leave"));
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
