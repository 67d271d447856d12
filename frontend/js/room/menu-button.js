import { t } from "../base/i18n.js";
import { whenLoaded } from "../ui/dialog.js";
import { iconButton } from "../ui/icons.js";

/** @param {import("./session.js").Session} session */
export function menuButton(session) {
  const open = () => whenLoaded(import("./menu.js"), (menu) => menu.openMenu(session));
  return iconButton("menu", t("menu.title"), open);
}
