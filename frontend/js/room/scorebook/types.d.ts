import type { DealResult, PlayerInfo, Rules, StateFrame } from "../../net/frames";

type Person = { player: number } & Pick<PlayerInfo, "name" | "colour" | "bot">;

export interface Sheet {
  match: number;
  started: number;
  ended: number | null;
  ending: StateFrame["ending"];
  rules: Rules;
  players: Person[];
  winners: number[];
  results: (Omit<DealResult, "match"> & { cards: number[] })[];
}

export type Standing = Person & {
  seated: boolean;
  matches: number;
  wins: number;
  deals_won: number;
};

export interface Scorebook {
  matches: Sheet[];
  next: number | null;
  current: Sheet | null;
  standings: Standing[];
  head_to_head: { player: number; against: number; matches: number; wins: number }[];
  progress: { match: number; ended: number; wins: Record<number, number> }[];
}
