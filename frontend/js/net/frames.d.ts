// Written by `npm run frames` from the pydantic models. Do not edit.

/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "ServerFrame".
 */
export type ServerFrame = StateFrame | DraftFrame | ChatFrame | FarewellFrame | OkFrame | ErrorFrame | PatchFrame;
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
  | StartWhen
  | SetRules
  | Rematch
  | AddBot
  | Remove
  | PutOut
  | Leave
  | Rename
  | Assist
  | Lock
  | PassHost
  | HandOver
  | SetTitle
  | Strike
  | CloseSeason
  | Chat
  | NextDeal
  | Ready
  | Pause
  | Resume
  | VoteEnd
  | Resign
  | Mind
  | Nudge
  | NewLink
  | Admit
  | Confirm
  | Revoke
  | Unsubscribe
  | Subscribe
  | Looking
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
 * via the `definition` "ClaimInfo".
 */
export interface ClaimInfo {
  id: number;
  player: number;
  code: string;
  admitters: number[];
  held_until: number | null;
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
  points: number[];
  at: number;
  players: number[];
  winning_players: number[];
  out: number[];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "DraftFrame".
 */
export interface DraftFrame {
  type: "draft";
  move: number;
  table: string[][];
  at: number;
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
 * Why this socket's token has ended. The close follows.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "FarewellFrame".
 */
export interface FarewellFrame {
  type: "farewell";
  reason: "left" | "removed" | "put_out" | "new_link" | "signed_out" | "refused";
}
/**
 * A line of the public history. `n` rises by one with each.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "News".
 */
export interface News {
  n: number;
  at: number;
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
    | "proposal_dropped"
    | "hint"
    | "nudged"
    | "paused"
    | "resumed"
    | "host"
    | "owner"
    | "locked"
    | "unlocked"
    | "joined"
    | "put_out"
    | "new_link"
    | "admitted"
    | "assisted"
    | "unassisted"
    | "minded"
    | "returned"
    | "left"
    | "removed"
    | "recovery_refused"
    | "struck"
    | "unstruck"
    | "season_closed";
  seat?: number;
  cards?: string[];
  count?: number;
  timed_out?: boolean;
  automatic?: boolean;
  by?: number;
  put_out?: boolean;
  name?: string;
  number?: number;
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
 * What turns this socket's last state into the next. `n` counts its patches, from 1.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "PatchFrame".
 */
export interface PatchFrame {
  type: "patch";
  n: number;
  changes: {
    [k: string]: unknown;
  };
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "PlayerInfo".
 */
export interface PlayerInfo {
  seat: number;
  id: number;
  name: string;
  colour: number;
  cards: number;
  penalties: number;
  points: number;
  opened: boolean;
  excluded: boolean;
  sitting_out: boolean;
  put_out: boolean;
  ready: boolean;
  wins: number;
  connected: boolean;
  away_since: number | null;
  bot: ("easy" | "medium" | "hard" | "prince") | null;
  minded: boolean;
  met: number[];
  assisted: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "RecoveryInfo".
 */
export interface RecoveryInfo {
  id: number;
  by: number;
  at: number;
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
  joker_swap: boolean;
  opening_points: number;
  scoring: "cards" | "tiles";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "StateFrame".
 */
export interface StateFrame {
  type: "state";
  build: string;
  now: number;
  title: string | null;
  phase: "lobby" | "playing" | "between_deals" | "over";
  practice: boolean;
  capacity: number;
  locked: boolean;
  start_when: number;
  rules: Rules;
  owner: number;
  host: number;
  stand_in: boolean;
  claims: ClaimInfo[];
  match: number;
  deal: number;
  move: number;
  turn: number | null;
  dealer: number | null;
  table: string[][];
  draft: string[][] | null;
  draft_at: number | null;
  stock: number;
  deadline: number | null;
  paused: boolean;
  paused_by: number | null;
  nudge_at: number | null;
  stalled_at: number | null;
  players: PlayerInfo[];
  watchers: number;
  end_votes: number[];
  waiting_for: number[];
  result: DealResult | null;
  winners: number[];
  ending: ("played" | "penalties" | "resigned" | "agreed" | "put_out") | null;
  history: News[];
  waits: Waits;
  you: number | null;
  hand: string[];
  drawn: string[];
  claim: number | null;
  unconfirmed: boolean;
  recoveries: RecoveryInfo[];
  powers: {
    [k: string]:
      | true
      | {
          [k: string]: number;
        };
  };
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
  match?: number | null;
  deal?: number | null;
  type: "add_bot";
  level: "easy" | "medium" | "hard" | "prince";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Admit".
 */
export interface Admit {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "admit";
  claim: number;
  agree?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Assist".
 */
export interface Assist {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "assist";
  on?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Chat".
 */
export interface Chat {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "chat";
  text: string;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "CloseSeason".
 */
export interface CloseSeason {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "close_season";
  title?: string | null;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Confirm".
 */
export interface Confirm {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "confirm";
  recovery: number;
  agree?: boolean;
}
/**
 * `at` is when it was made, by the server's clock. It replaces no later draft.
 *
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
  at?: number | null;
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
 * via the `definition` "HandOver".
 */
export interface HandOver {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "hand_over";
}
/**
 * With `patches`, later states come as patches. Without `echo`, own drafts do not come back.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Hello".
 */
export interface Hello {
  type: "hello";
  token?: string | null;
  patches?: boolean;
  echo?: boolean;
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
  match?: number | null;
  deal?: number | null;
  type: "leave";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Lock".
 */
export interface Lock {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "lock";
  on?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Looking".
 */
export interface Looking {
  id: string;
  type: "looking";
  on?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Mind".
 */
export interface Mind {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "mind";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "NewLink".
 */
export interface NewLink {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "new_link";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "NextDeal".
 */
export interface NextDeal {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "next_deal";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Nudge".
 */
export interface Nudge {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "nudge";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "PassHost".
 */
export interface PassHost {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "pass_host";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Pause".
 */
export interface Pause {
  id: string;
  match?: number | null;
  deal?: number | null;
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
 * via the `definition` "PushAddress".
 */
export interface PushAddress {
  endpoint: string;
  keys: PushKeys;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "PushKeys".
 */
export interface PushKeys {
  p256dh: string;
  auth: string;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "PutOut".
 */
export interface PutOut {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "put_out";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Ready".
 */
export interface Ready {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "ready";
  on?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Rematch".
 */
export interface Rematch {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "rematch";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Remove".
 */
export interface Remove {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "remove";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Rename".
 */
export interface Rename {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "rename";
  name: string;
}
/**
 * Naming nobody, it resigns the sender.
 *
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Resign".
 */
export interface Resign {
  id: string;
  match?: number | null;
  deal?: number | null;
  seat?: number | null;
  player?: number | null;
  type: "resign";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Resume".
 */
export interface Resume {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "resume";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Revoke".
 */
export interface Revoke {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "revoke";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "SetRules".
 */
export interface SetRules {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "set_rules";
  rules: Rules;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "SetTitle".
 */
export interface SetTitle {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "set_title";
  title: string | null;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Start".
 */
export interface Start {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "start";
  /**
   * @maxItems 100
   */
  without?: number[];
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "StartWhen".
 */
export interface StartWhen {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "start_when";
  players: number;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Strike".
 */
export interface Strike {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "strike";
  number: number;
  on?: boolean;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Subscribe".
 */
export interface Subscribe {
  subscription: PushAddress;
  language?: string;
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "subscribe";
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "Unsubscribe".
 */
export interface Unsubscribe {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "unsubscribe";
  endpoint: string;
}
/**
 * This interface was referenced by `Frames`'s JSON-Schema
 * via the `definition` "VoteEnd".
 */
export interface VoteEnd {
  id: string;
  match?: number | null;
  deal?: number | null;
  type: "vote_end";
  agree?: boolean;
}
