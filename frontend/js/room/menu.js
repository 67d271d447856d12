export { menuButton } from "./dialogs/menu.js";
