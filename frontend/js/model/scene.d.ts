// What a board is asked to show.

import type { Table } from "./cards.js";
import type { Rules } from "./melds.js";

export type MeldRules = Rules;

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
  /** A new value says that `draft` replaces the player's own work, as one from another device does. */
  draftKey?: number;
  /** An earlier table to look at in place of all this. The draft and the plan wait untouched. */
  past?: Table | null;
  rules?: MeldRules;
  /** False while `own_meld_first` or `opening_points` still binds the player. */
  opened?: boolean;
  /**
   * "edit": the player moves cards. "watch": only the hand's order can change. "plan": as "watch",
   * and the board also offers a private copy of the table, which outlasts the change to "edit".
   */
  mode: "edit" | "plan" | "watch";
  /**
   * In a game: whether it allows plans. Work that a turn leaves unplayed is then kept as one, and
   * otherwise the player is told that it was put back. Absent, each turn starts afresh.
   */
  plans?: boolean;
  /** Unlimited undo, Reset, and a look at the table as the turn found it. */
  freeReset?: boolean;
  /** Cards of the hand to mark as just drawn. */
  drawn?: string[];
  /** Cards of the table to mark as new since the player's last turn. */
  fresh?: string[];
  /** False hides the board's own tools, as in a replay. The slot stays. */
  tools?: boolean;
}
