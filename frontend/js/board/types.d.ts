// The table component's public shapes. See createBoard in board.js.

/** A list of melds, each a list of cards such as `10C.1`. */
export type Table = string[][];

/** The part of a room's rules that the board reads. A whole `rules` object will do. */
export interface MeldRules {
  ace?: "both" | "low" | "high" | "wrap";
}

export interface BoardOptions {
  /** Where localStorage keeps the order of the hand. Without it the order lasts for this page. */
  storageKey?: string;
  /** Called after every change that the player makes in "edit" mode, and after `setDraft`. */
  onChange?: (draft: Table, status: Status) => void;
  /** Called whenever cards land, for a sound. */
  onLand?: () => void;
  /**
   * The element that a card flies from when it appears in `zone`, and back to when it leaves:
   * the stock for "hand" and the mover's seat for "table", say. With none, the card fades in.
   */
  origin?: (card: string, zone: "hand" | "table") => Element | null | undefined;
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

export interface Status {
  /** Every meld of the draft is valid. Play needs this and `laid > 0`. */
  valid: boolean;
  /** How many cards of the hand are on the table. */
  laid: number;
  /** The draft differs from the table that the turn found. */
  changed: boolean;
  /** `fault` has the server's names; `describeFault` words it. */
  faults: { index: number; cards: string[]; fault: string }[];
}

export interface Board {
  /** The place in the bottom bar for the caller's own buttons: Play, Draw, Give up, Hint. */
  slot: HTMLElement;
  /** Show a scene, animating from the last. Within a turn it disturbs no drag, selection or draft. */
  show(scene: Scene): void;
  /** The player's table in "edit" mode, else the one watched. Parked cards are one-card melds. */
  draft(): Table;
  status(): Status;
  /** Replace the draft as one undoable gesture. False if not in "edit" or the cards are wrong. */
  setDraft(table: Table): boolean;
  /** Point these cards out until the next call or the next turn. */
  highlight(cards: string[]): void;
  /** Shake the faulty melds, bring the first into view and say what is wrong with it. */
  flagFaults(): void;
  /** Move the keyboard's focus to the hand, or to the table when there is no hand. */
  focus(): void;
  destroy(): void;
}
