export { openPlayer } from "./dialogs/open.js";
