// Which game and at what pace. Each of the two sets its own options and leaves the other's alone.

/** @import { PlayerInfo, Rules } from "../net/frames" */
/** @typedef {NonNullable<PlayerInfo["bot"]>} BotLevel */
/** @typedef {keyof typeof BY_GAME} Game */
/** @typedef {keyof typeof BY_PACE} Pace */

export const HOUR = 3600;
export const DAY = 24 * HOUR;
export const USUAL_HAND = 15;
const USUAL_STOCK = 29;
const LEAST_STOCK = 10;
const LIMIT_ON_HOARDING = 8;

/** @satisfies {Partial<Rules>} */
const TRADITIONAL = {
  hand_size: null,
  decks: 2,
  jokers: 0,
  joker_swap: false,
  ace: "both",
  own_meld_first: false,
  opening_points: 0,
  scoring: "cards",
};

/** @satisfies {Partial<Rules>} */
const CLASSIC = {
  victory: "last_standing",
  deals: 3,
  max_penalties: 5,
  deal_penalty: true,
  free_reset: false,
  turn_seconds: 0,
  hints: false,
  planning: false,
  auto_draw: false,
  correspondence: false,
};

/** @satisfies {Record<string, Partial<Rules>>} */
const BY_GAME = {
  machiavelli: TRADITIONAL,
  jokers: { ...TRADITIONAL, jokers: 4, hand_size: 13, joker_swap: true },
  tiles: {
    ...TRADITIONAL,
    jokers: 2,
    hand_size: 14,
    ace: "low",
    opening_points: 30,
    scoring: "tiles",
  },
};

/** @satisfies {Record<string, Partial<Rules>>} */
const BY_PACE = {
  quick: { ...CLASSIC, victory: "first_out", free_reset: true, hints: true },
  points: { ...CLASSIC, victory: "points", free_reset: true },
  classic: CLASSIC,
  days: {
    ...CLASSIC,
    victory: "first_out",
    free_reset: true,
    correspondence: true,
    auto_draw: true,
    turn_seconds: 3 * DAY,
  },
};

export const GAMES = /** @type {Game[]} */ (Object.keys(BY_GAME));
export const PACES = /** @type {Pace[]} */ (Object.keys(BY_PACE));

/** Weakest first. @type {BotLevel[]} */
export const BOT_LEVELS = ["easy", "medium", "hard", "prince"];

/** @param {Game} game @param {Pace} pace */
function usualLimit(game, pace) {
  return game === "tiles" || pace === "classic" ? 0 : LIMIT_ON_HOARDING;
}

/** @param {Game} game @param {Pace} pace @returns {Rules} */
export function rulesOf(game, pace) {
  return { ...BY_GAME[game], ...BY_PACE[pace], lay_limit: usualLimit(game, pace) };
}

export const FIRST_RULES = rulesOf("machiavelli", "quick");

/** Rules stored by an earlier release lack the later options. @param {Partial<Rules>} stored */
export function completed(stored) {
  return { ...rulesOf("machiavelli", "classic"), ...stored };
}

/** @param {Rules} rules @returns {Game} */
export function gameOf({ scoring, jokers }) {
  return scoring === "tiles" ? "tiles" : jokers ? "jokers" : "machiavelli";
}

/** @param {Rules} rules @returns {Pace} */
export function paceOf({ correspondence, victory }) {
  if (correspondence) return "days";
  return victory === "first_out" ? "quick" : victory === "points" ? "points" : "classic";
}

/** Whether they differ from their game at their pace, in an option that counts. @param {Rules} rules */
export function hasHouseRules(rules) {
  const idle = [
    rules.victory !== "points" && "deals",
    rules.victory !== "last_standing" && "deal_penalty",
    rules.free_reset && "planning",
  ];
  const given = new Map(Object.entries(completed(rules)));
  return Object.entries(rulesOf(gameOf(rules), paceOf(rules))).some(
    ([option, usual]) => !idle.includes(option) && given.get(option) !== usual,
  );
}

/**
 * Another game or pace. A limit that the table set or lifted for itself stays so.
 * @param {Rules} rules
 * @param {{game?: Game, pace?: Pace}} choice
 * @returns {Rules}
 */
export function withChoice(rules, { game, pace }) {
  const next = { ...rules, ...(game && BY_GAME[game]), ...(pace && BY_PACE[pace]) };
  const ownLimit = rules.lay_limit !== usualLimit(gameOf(rules), paceOf(rules));
  return ownLimit ? next : { ...next, lay_limit: usualLimit(gameOf(next), paceOf(next)) };
}

/**
 * One option changed, with whatever must follow it for the rules to make sense.
 * @param {Rules} rules
 * @param {Partial<Rules>} change
 * @returns {Rules}
 */
export function amended(rules, change) {
  const next = { ...rules, ...change };
  // With free reset there are no errors, so without this penalty nobody could ever lose.
  next.deal_penalty ||= next.free_reset;
  next.joker_swap &&= next.jokers > 0;
  if (next.correspondence !== rules.correspondence) {
    next.turn_seconds = next.correspondence ? BY_PACE.days.turn_seconds : 0;
  }
  return next;
}

/** How many cards each of so many players can be dealt. @param {Rules} rules @param {number} players */
export function handFor({ hand_size: wanted, decks, jokers }, players) {
  const toDeal = 52 * decks + jokers - (wanted === null ? USUAL_STOCK : LEAST_STOCK);
  return Math.min(wanted ?? USUAL_HAND, Math.floor(toDeal / players));
}

/** The same rules, or else with a hand small enough to leave a stock. @param {Rules} rules @param {number} players */
export function fitted(rules, players) {
  const size = handFor(rules, players);
  return rules.hand_size === null || size === rules.hand_size
    ? rules
    : { ...rules, hand_size: size };
}
