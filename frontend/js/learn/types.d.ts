// What the learning routes answer (see docs/learning.md), and what the pages pass around.

import type { Table } from "../model/cards.js";

export interface PositionRules {
  ace: "both" | "low" | "high" | "wrap";
  decks: number;
  jokers: number;
}

/** In faces or in cards. */
export interface Position {
  table: Table;
  hand: string[];
  rules: PositionRules;
}

export interface Solution {
  laid: string[];
  steps: { cards: string[]; table: Table }[];
  broken: number;
}

export interface Puzzle {
  table: Table;
  hand: string[];
  broken: number;
  date?: string;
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
}

export interface Move {
  action: "play" | "draw" | "error" | "resign" | "stop";
  seat: number | null;
  cards: string[];
  timed_out: boolean;
  after: Picture;
}

export interface Replay {
  players: string[];
  rules: PositionRules;
  deals: number;
  dealer: number;
  outcome: "out" | "blocked" | "last_left" | "abandoned";
  winners: number[];
  opening: Picture;
  moves: Move[];
}

export interface TurnReview {
  move: number;
  seat: number;
  held: number;
  laid: number;
  most: number | null;
}

export interface CleverPlay {
  move: number;
  name: string;
  cards: string[];
  broken: number;
}

export interface Review {
  turns: TurnReview[];
  cleverest: CleverPlay | null;
}

/** One page being shown. The signal aborts when the player leaves it. */
export interface Visit {
  container: HTMLElement;
  signal: AbortSignal;
}
