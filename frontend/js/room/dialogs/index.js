// The dialogs of a room, which are fetched together.

import { needs } from "../../base/needs.js";

export { openSettings } from "../../me/settings.js";
export { openHelp } from "../../rules/help.js";
export { showPlayer } from "./player.js";
export { showInvitation, showTable, showTitle } from "./table.js";

needs({ styles: ["room-dialogs"], strings: ["room-dialogs"] });
