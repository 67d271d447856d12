import { html } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { BOT_LEVELS } from "../shared/house-rules.js";
import { rulesForm } from "../shared/rules-form.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";

/** @import { Session } from "../room/session.js" */

/** @param {Session} session */
export function openBotChoice(session) {
  openDialog(t("lobby.add_bot"), ({ close }) =>
    BOT_LEVELS.map((level) => {
      const add = () => {
        close();
        session.act({ type: "add_bot", level });
      };
      return html`<button class="button described" data-level=${level} @click=${add}>
        ${t(`bot.${level}`)}<small>${t(`bot.${level}.note`)}</small>
      </button>`;
    }),
  );
}

/** @param {Session} session */
export function openRulesEditor(session) {
  let { rules } = session.state;
  openDialog(t("rules.title"), ({ close, redraw }) => {
    /** @param {typeof rules} chosen */
    const choose = (chosen) => {
      rules = chosen;
      redraw();
    };
    const save = async () => {
      if (await session.act({ type: "set_rules", rules })) close();
    };
    return html`${rulesForm(rules, choose, { unfolded: true })}
      <button class="button primary" data-action="confirm" @click=${save}>${t("save")}</button>`;
  });
}

/** Over the lobby, so that the seat stays connected; the start of the game closes it. */
export async function openTutorial() {
  const stage = document.createElement("div");
  stage.className = "stage";
  let unmount = () => {};
  const dialog = openDialog(t("lobby.learn"), () => stage, {
    className: "full",
    onClose: () => unmount(),
  });
  try {
    const { mountTutorial } = await import("../learn/index.js");
    if (stage.isConnected) unmount = mountTutorial(stage, { onDone: dialog.close });
  } catch {
    dialog.close();
    toast(t("load.text"), "problem");
  }
}
