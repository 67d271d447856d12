// What the learning routes answer (see docs/learning.md), and what the pages pass around.

import type { Table } from "../model/cards.js";

export interface PositionRules {
  ace: "both" | "low" | "high" | "wrap";
  decks: number;
  jokers: number;
  lay_limit?: number;
  /** In a position, this and `opening_points` say that the rule still binds the hand. */
  own_meld_first?: boolean;
  opening_points?: number;
  joker_swap?: boolean;
  scoring?: "cards" | "tiles";
  victory?: "last_standing" | "first_out" | "points";
}

/** In faces or in cards. */
export interface Position {
  table: Table;
  hand: string[];
  rules: PositionRules;
}

export interface Solution {
  laid: string[];
  table: Table;
  broken: number;
}

export interface Puzzle {
  table: Table;
  hand: string[];
  broken: number;
  themes: string[];
  /** Those that are not the usual. */
  rules?: Partial<PositionRules>;
  /** The table afterwards, where the server sends it along. */
  solution?: Table | null;
}

export interface Daily extends Puzzle {
  date: string;
  number: number | null;
  par: number;
}

/** A finished deal of a room, or of the opened record. */
export interface DealPlace {
  room: string;
  match: number;
  deal: number;
}

export interface Picture {
  table: Table;
  hands: string[][];
  excluded: number[];
  stock: number;
  points: number[];
  unopened: number[];
}

export interface Move {
  action: "play" | "draw" | "error" | "resign" | "stop";
  seat: number | null;
  cards: string[];
  timed_out: boolean;
  automatic: boolean;
  put_out: boolean;
  minded: boolean;
  after: Picture;
}

export interface Replay {
  players: string[];
  /** By seat. A record has none. */
  player_ids?: number[];
  rules: PositionRules;
  deals: number;
  dealer: number;
  outcome: "out" | "blocked" | "last_left" | "abandoned";
  winners: number[];
  points: number[] | null;
  opening: Picture;
  closing: Picture;
  moves: Move[];
}

export interface TurnReview {
  move: number;
  seat: number;
  held: number;
  laid: number;
  most: number | null;
  taken_by: "bot" | "clock" | null;
}

export interface CleverPlay {
  move: number;
  seat: number;
  name: string;
  cards: string[];
  broken: number;
  before: Table;
  after: Table;
}

export interface Moment {
  kind: "could_go_out" | "let_out" | "could_lay";
  move: number;
  seat: number;
  cards: string[];
  why: string | null;
}

export interface Review {
  turns: TurnReview[];
  cleverest: CleverPlay | null;
  moments: Moment[];
  player_ids?: number[];
}

/** The people of a table as they are now, and the id of the one who reads. */
export interface Company {
  players?: { id: number; name: string; colour?: number; bot?: string | null }[];
  you?: number | null;
}

/** One page being shown. The signal aborts when the player leaves it. */
export interface Visit {
  container: HTMLElement;
  signal: AbortSignal;
  /** Shows the same address afresh. */
  reopen: () => void;
  /** Present while the page lies over a room. */
  room?: Company & { close: () => void };
}
