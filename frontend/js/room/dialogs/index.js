// The dialogs of a room, which are fetched together.

import { needs } from "../../base/needs.js";

export { openHelp } from "../../shared/help.js";
export { openSettings } from "../../shared/settings.js";
export { showPlayer } from "./player.js";
export { showInvitation, showTable, showTitle } from "./table.js";

needs({ styles: ["room-dialogs"], strings: ["room-dialogs"] });
