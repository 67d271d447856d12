// The table component's public shapes. See createBoard in board.js.

import type { Table } from "../model/cards.js";
import type { Scene } from "../model/scene.js";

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
