// The lobby's questions, which are fetched when first asked.

import { html, nothing } from "../../vendor/lit-html.js";
import { t } from "../base/i18n.js";
import { needs } from "../base/needs.js";
import { deal, fitting } from "../room/dealing.js";
import { opener } from "../room/dialogs/open.js";
import { isAway, seated } from "../room/players.js";
import { rulesChooser } from "../rules/chooser.js";
import { BOT_LEVELS } from "../rules/games.js";
import { rulesList, rulesName } from "../rules/words.js";
import { avatar } from "../ui/avatar.js";
import { openDialog } from "../ui/dialog.js";
import { sentence } from "../ui/sentence.js";

/** @import { Session } from "../room/session.js" */

needs({ strings: ["room-dialogs"] });

/** @param {Session} session */
export function chooseBot(session) {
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
export function showRules(session) {
  openDialog(rulesName(session.state.rules), ({ close }) => {
    const { rules, players } = session.state;
    const explain = () => {
      close();
      opener(session)("showHelp")();
    };
    return html`${rulesList(rules, players.length)}
      <button class="button" @click=${explain}>${t("rules.how")}</button>`;
  });
}

/** @param {Session} session */
export function editRules(session) {
  let { rules } = session.state;
  openDialog(
    t("rules.title"),
    ({ close, redraw }) => {
      /** @param {typeof rules} chosen */
      const choose = (chosen) => {
        rules = chosen;
        redraw();
      };
      const save = async () => {
        if (!(await session.act({ type: "set_rules", rules }))) return;
        close();
        // A live game must not start by itself while its host is elsewhere.
        if (session.state.start_when && !rules.correspondence)
          session.act({ type: "start_when", players: 0 });
      };
      return html`${rulesChooser(rules, choose, { players: session.state.players.length })}
      <button class="button primary pinned" data-action="confirm" @click=${save}>${t("save")}</button>`;
    },
    { holds: () => session.may("set_rules") },
  );
}

/** Those who are away sit out unless the host says otherwise. @param {Session} session */
export function askAboutAbsent(session) {
  /** @type {Set<number>} */
  const dealtAnyway = new Set();
  openDialog(t("absent.title"), ({ redraw }) => {
    const players = seated(session.state);
    const absent = players.filter(isAway);
    const without = absent.map(({ id }) => id).filter((id) => !dealtAnyway.has(id));
    const count = players.length - without.length;
    const switches = absent.map((player) => {
      const flip = () => {
        if (!dealtAnyway.delete(player.id)) dealtAnyway.add(player.id);
        redraw();
      };
      return html`<label class="option">
        <span class="nameplate">${avatar(player, { absent: true })}<span>${sentence("absent.deal_in", { name: player.name })}</span></span>
        <input type="checkbox" .checked=${dealtAnyway.has(player.id)} @change=${flip} />
      </label>`;
    });
    const start = () => deal(session, { without });
    return html`<p>${t(absent.length ? "absent.text" : "absent.nobody")}</p>
      <div>${switches}</div>
      ${count < 2 ? html`<p class="soft">${t("absent.too_few")}</p>` : nothing}
      <button class="button primary large" data-action="confirm" ?disabled=${count < 2} @click=${start}>${t("absent.start", { count })}</button>`;
  });
}

/** How many must sit down for the cards to be dealt with nobody here. @param {Session} session */
export function askHowMany(session) {
  openDialog(t("lobby.how_many"), ({ close }) => {
    const { players, capacity, start_when: wanted } = session.state;
    /** @param {number} count */
    const choose = (count) => () => {
      close();
      session.actAsOne([...fitting(session.state, count), { type: "start_when", players: count }]);
    };
    const counts = Array.from(
      { length: capacity - players.length },
      (_, n) => players.length + n + 1,
    );
    return html`<p>${t("how_many.text")}</p>
      <div class="row centred">
        ${counts.map((count) => html`<button class="button" aria-pressed=${count === wanted} @click=${choose(count)}>${count}</button>`)}
      </div>
      <button class="button quiet" @click=${choose(0)}>${t("how_many.never")}</button>`;
  });
}
