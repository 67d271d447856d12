// Written by `npm run frames` from the pydantic models. Do not edit.

/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "ServerFrame".
 */
export type ServerFrame = StateFrame | DraftFrame | ChatFrame | OkFrame | ErrorFrame;
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "ClientFrame".
 */
export type ClientFrame =
  | Draft
  | Play
  | Draw
  | GiveUp
  | Hint
  | Start
  | AddBot
  | SetRules
  | Remove
  | PassHost
  | Assist
  | NewLink
  | NextDeal
  | Rematch
  | Leave
  | Pause
  | Resume
  | VoteEnd
  | Resign
  | Mind
  | Rename
  | Chat
  | Ping
  | Hello;

export interface Frames {}
/**
 * New lines; after the first state, the recent ones if there are any.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "ChatFrame".
 */
export interface ChatFrame {
  type: "chat";
  lines: ChatLine[];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "ChatLine".
 */
export interface ChatLine {
  n: number;
  player: number;
  name: string;
  text: string;
  at: number;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "DealResult".
 */
export interface DealResult {
  match: number;
  deal: number;
  outcome: "out" | "blocked" | "last_left" | "abandoned";
  winners: number[];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "DraftFrame".
 */
export interface DraftFrame {
  type: "draft";
  move: number;
  table: string[][];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "ErrorFrame".
 */
export interface ErrorFrame {
  type: "error";
  id: string | null;
  code: string;
  message: string;
  data: {
    [k: string]: unknown;
  };
}
/**
 * A line of the public history. `n` rises by one with each.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "News".
 */
export interface News {
  n: number;
  kind:
    | "dealt"
    | "played"
    | "drew"
    | "passed"
    | "error"
    | "excluded"
    | "resigned"
    | "deal_won"
    | "blocked"
    | "ended_early"
    | "hint"
    | "paused"
    | "resumed"
    | "host"
    | "new_link"
    | "assisted"
    | "unassisted"
    | "minded"
    | "returned";
  seat?: number;
  cards?: string[];
  count?: number;
  timed_out?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "OkFrame".
 */
export interface OkFrame {
  laid?: string[];
  table?: string[][];
  steps?: Step[];
  token?: string;
  type: "ok";
  id: string;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Step".
 */
export interface Step {
  cards: string[];
  table: string[][];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "PlayerInfo".
 */
export interface PlayerInfo {
  seat: number;
  id: number;
  name: string;
  cards: number;
  penalties: number;
  excluded: boolean;
  wins: number;
  connected: boolean;
  away_since: number | null;
  bot: ("easy" | "medium" | "hard" | "prince") | null;
  minded: boolean;
  assisted: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Rules".
 */
export interface Rules {
  victory: "last_standing" | "first_out" | "points";
  max_penalties: number;
  deal_penalty: boolean;
  free_reset: boolean;
  turn_seconds: number;
  hand_size: number | null;
  decks: number;
  jokers: number;
  ace: "both" | "low" | "high" | "wrap";
  hints: boolean;
  planning: boolean;
  deals: number;
  lay_limit: number;
  own_meld_first: boolean;
  auto_draw: boolean;
  correspondence: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "StateFrame".
 */
export interface StateFrame {
  type: "state";
  build: string;
  now: number;
  phase: "lobby" | "playing" | "between_deals" | "over";
  practice: boolean;
  capacity: number;
  rules: Rules;
  host: number;
  match: number;
  deal: number;
  move: number;
  turn: number | null;
  dealer: number | null;
  table: string[][];
  draft: string[][] | null;
  stock: number;
  deadline: number | null;
  paused: boolean;
  players: PlayerInfo[];
  watchers: number;
  end_votes: number[];
  result: DealResult | null;
  winners: number[];
  history: News[];
  waits: Waits;
  you: number | null;
  hand: string[];
  drawn: string[];
}
/**
 * The seconds that a player must be away before others may mind or resign the seat.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Waits".
 */
export interface Waits {
  mind: number;
  resign: number;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "AddBot".
 */
export interface AddBot {
  id: string;
  type: "add_bot";
  level: "easy" | "medium" | "hard" | "prince";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Assist".
 */
export interface Assist {
  id: string;
  seat: number;
  type: "assist";
  on?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Chat".
 */
export interface Chat {
  id: string;
  type: "chat";
  text: string;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Draft".
 */
export interface Draft {
  id: string;
  move: number;
  type: "draft";
  /**
   * @maxItems 160
   */
  table: string[][];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Draw".
 */
export interface Draw {
  id: string;
  move: number;
  type: "draw";
  table?: string[][] | null;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "GiveUp".
 */
export interface GiveUp {
  id: string;
  move: number;
  type: "give_up";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Hello".
 */
export interface Hello {
  type: "hello";
  token?: string | null;
}
/**
 * With a `table`, the hint finishes that draft.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Hint".
 */
export interface Hint {
  id: string;
  move: number;
  type: "hint";
  table?: string[][] | null;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Leave".
 */
export interface Leave {
  id: string;
  type: "leave";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Mind".
 */
export interface Mind {
  id: string;
  seat: number;
  type: "mind";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "NewLink".
 */
export interface NewLink {
  id: string;
  seat: number;
  type: "new_link";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "NextDeal".
 */
export interface NextDeal {
  id: string;
  type: "next_deal";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "PassHost".
 */
export interface PassHost {
  id: string;
  seat: number;
  type: "pass_host";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Pause".
 */
export interface Pause {
  id: string;
  type: "pause";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Ping".
 */
export interface Ping {
  id: string;
  type: "ping";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Play".
 */
export interface Play {
  id: string;
  move: number;
  type: "play";
  /**
   * @maxItems 160
   */
  table: string[][];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Rematch".
 */
export interface Rematch {
  id: string;
  type: "rematch";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Remove".
 */
export interface Remove {
  id: string;
  seat: number;
  type: "remove";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Rename".
 */
export interface Rename {
  id: string;
  type: "rename";
  name: string;
}
/**
 * Without a `seat`, the sender's own.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Resign".
 */
export interface Resign {
  id: string;
  type: "resign";
  seat?: number | null;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Resume".
 */
export interface Resume {
  id: string;
  type: "resume";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "SetRules".
 */
export interface SetRules {
  id: string;
  type: "set_rules";
  rules: Rules;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Start".
 */
export interface Start {
  id: string;
  type: "start";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "VoteEnd".
 */
export interface VoteEnd {
  id: string;
  type: "vote_end";
  agree?: boolean;
}
