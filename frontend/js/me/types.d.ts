import type { PlayerInfo, Rules, StateFrame } from "../net/frames";

export type Level = NonNullable<PlayerInfo["bot"]>;
export type Key = { room: string; token: string };

export interface RoomInfo
  extends Pick<StateFrame, "phase" | "practice" | "turn" | "deadline" | "paused" | "winners"> {
  title: string | null;
  rules: Rules;
  updated: number;
  players: (Pick<PlayerInfo, "id" | "name" | "bot"> & { colour: number; put_out: boolean })[];
}

export type SeatInfo =
  | { status: "seated"; seat: number; table: RoomInfo }
  | { status: "claimed" | "unseated" | "no_room" | "damaged" };

/** One seat of a profile. */
export interface Listed extends RoomInfo {
  room: string;
  player: number;
  seat: number;
  guest: boolean;
  my_turn: boolean;
  /** How many times somebody was let into the seat, and I have not said whether it was me. */
  recoveries: number;
  muted: boolean;
  chat_muted: boolean;
}

/** My seat at a table, or my first guest's. `my_turn` is true for a guest's turn too. */
export interface MyTable extends Listed {
  guests: number[];
}

export interface DailyResult {
  moves: number;
  seconds: number;
  hints: number;
  shown: boolean;
  late?: boolean;
}

export interface Tally {
  won: number;
  played: number;
  lately: boolean[];
}

export interface Device {
  id: string;
  label: string;
  last_seen: number;
  current: boolean;
  push: "on" | "off" | "gone";
}

export type Ranked = [rank: number, value: unknown];

export interface Profile {
  id: string;
  name: string | null;
  now: number;
  tables: Listed[];
  devices: Device[];
  passkeys: { id: string; label: string; created: number }[];
  passkeys_work: boolean;
  /** When the recovery link was made. */
  recovery: number | null;
  daily: Record<string, DailyResult>;
  progress: Record<string, Ranked>;
  levels: Partial<Record<Level, Tally>>;
}

export interface MyRecord {
  played: number;
  won: number;
  tables: {
    room: string;
    title: string | null;
    names: string[];
    played: number;
    won: number;
    open: boolean;
  }[];
  levels: Profile["levels"];
  trend: { month: string; played: number; won: number }[];
  best_streak: number;
  finest: { cards: number; room: string; match: number; at: number } | null;
}
