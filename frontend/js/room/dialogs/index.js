// The dialogs of a room, which are fetched together.

import { needs } from "../../base/needs.js";

export { openSettings } from "../../me/settings.js";
export { addGuest } from "../sharing/add-guest.js";
export { showDaily } from "./daily.js";
export { askToLeave, showPlayer } from "./player.js";
export { showHelp, showInvitation, showTable, showTitle } from "./table.js";

needs({ styles: ["room-dialogs"], strings: ["room-dialogs"] });
