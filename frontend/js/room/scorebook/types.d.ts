import type { PlayerInfo, Rules, StateFrame } from "../../net/frames";

type Person = { player: number } & Pick<PlayerInfo, "name" | "colour" | "bot">;

/** `points` and `cards` are in the order of the sheet's players. */
export interface DealScore {
  deal: number;
  winners: number[];
  out: number[];
  points: number[];
  cards: number[];
}

export interface Sheet {
  match: number;
  started: number;
  ended: number | null;
  ending: StateFrame["ending"];
  struck: boolean;
  rules: Rules;
  players: (Person & { out: string | null })[];
  winners: number[];
  ranking: number[];
  results: DealScore[];
}

export type Standing = Person & {
  seated: boolean;
  matches: number;
  wins: number;
  share: number;
  deals_won: number;
};

export interface Season {
  number: number;
  title: string | null;
  ended: number;
  names: string[];
  matches: number;
}

export interface Scorebook {
  matches: Sheet[];
  next: number | null;
  current: Sheet | null;
  standings: Standing[];
  head_to_head: { player: number; against: number; wins: number; telling: boolean }[];
  progress: { match: number; ended: number; wins: Record<number, number> }[];
  seasons: Season[];
  season: number;
  /** When the first match ended, and the last. */
  days: [number, number] | null;
}
