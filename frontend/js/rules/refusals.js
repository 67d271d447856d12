import { hasString, t } from "../base/i18n.js";
import { describeFault, shortNames } from "../board/words.js";
import { Refusal } from "../net/api.js";

/** @import { Rules } from "../net/frames" */

/**
 * Why the server said no and what to do next, in the player's language.
 * @param {unknown} refusal
 * @param {Rules} [rules]
 */
export function refusalInWords(refusal, rules) {
  if (!(refusal instanceof Refusal)) throw refusal;
  const { code, data } = refusal;
  if (code === "invalid_meld") {
    const melds = /** @type {{cards: string[]}[]} */ (data.melds).map(({ cards }) => cards);
    return melds.length === 1
      ? describeFault(melds[0], rules)
      : t("faulty_melds", { melds: melds.map((meld) => shortNames(meld)).join(" · ") });
  }
  const key = [data.reason, code].map((name) => `refusal.${name}`).find(hasString);
  return t(key ?? "refusal.unknown", /** @type {Record<string, number>} */ (data));
}
