// What a board is asked to show.

import type { Table } from "./cards.js";

/** The part of a room's rules that the board reads. A whole `rules` object will do. */
export interface MeldRules {
  ace?: "both" | "low" | "high" | "wrap";
}

export interface Scene {
  /** A new key, table or hand starts a new turn: the draft and its undo are dropped. */
  turnKey: string | number;
  /** The table as the turn found it. */
  table: Table;
  /** The hand as the turn found it. Null or absent: no hand and no tools (a TV, a watcher). */
  hand?: string[] | null;
  /**
   * The table in progress. In "watch" and "plan" it is shown in place of `table`; cards of `hand`
   * that are in it leave the hand. In "edit" it is followed only until the player's first gesture,
   * which restores a draft after a reload without making it undoable.
   */
  draft?: Table | null;
  rules?: MeldRules;
  /**
   * "edit": the player moves cards. "watch": only the hand's order can change. "plan": as "watch",
   * and the board also offers a private copy of the table, then "Use my plan" once it is in "edit".
   */
  mode: "edit" | "plan" | "watch";
  /** Unlimited undo, Reset, and a look at the table as the turn found it. */
  freeReset?: boolean;
  /** Cards of the hand to mark as just drawn. */
  drawn?: string[];
  /** Cards of the table to mark as new since the player's last turn. */
  fresh?: string[];
  /** False hides the board's own tools, as in a replay. The slot stays. */
  tools?: boolean;
}
