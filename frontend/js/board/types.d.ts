// The table component's public shapes. See createBoard in board.js.

import type { Table } from "../model/cards.js";
import type { Step } from "../model/guide.js";
import type { HandOrder } from "../model/hand-order.js";
import type { Refusal } from "../model/judge.js";
import type { SavedLayout } from "../model/layout.js";
import type { Scene } from "../model/scene.js";
import type { SavedWork } from "../model/workspace.js";

export interface BoardOptions {
  /** Where localStorage keeps the order of the hand. Without it the order lasts for this page. */
  storageKey?: string;
  /**
   * Called after every change that the player makes in "edit" mode, and after `setDraft`.
   * `moved` has the cards that a gesture carried; it is empty for undo, reset and the like.
   */
  onChange?: (draft: Table, status: Status, moved: string[]) => void;
  /** The screen round the board, whose buttons are kept as steady as the board's own. */
  screen?: HTMLElement;
  /** Called whenever cards land, for a sound. */
  onLand?: () => void;
  /**
   * The element that a card flies from when it appears in `zone`, and back to when it leaves:
   * the stock for "hand" and the mover's seat for "table", say. With none, the card fades in.
   */
  origin?: (card: string, zone: "hand" | "table") => Element | null | undefined;
}

export interface Status {
  /** Every meld of the draft is valid.  */
  valid: boolean;
  /** How many cards of the hand are on the table. */
  laid: number;
  /** The draft differs from the table that the turn found. */
  changed: boolean;
  /** `fault` has the server's names; `describeFault` words it. */
  faults: { index: number; cards: string[]; fault: string }[];
  /** Why the referee would refuse Play, or null. */
  refusal: Refusal | null;
  /** How many drops have changed the draft in this turn, undone or not. */
  gestures: number;
  /** The private plan is on screen in place of the draft. */
  planning: boolean;
}

/** Plain data, fit for JSON. */
export interface Saved {
  work: SavedWork;
  layout: SavedLayout;
  /** Only where no `storageKey` keeps it. */
  order?: HandOrder;
}

export interface Board {
  /** The place in the bottom bar for the caller's own buttons: Play, Draw, Give up, Hint. */
  slot: HTMLElement;
  /** A place under the cloth for the caller's words, such as a hint. The cloth makes room for it. */
  note: HTMLElement;
  /**
   * Show a scene, animating from the last. Within a turn it disturbs no drag, selection or draft.
   * `drawAround` is called once `status` is that of the scene, and before the board measures its room.
   */
  show(scene: Scene, drawAround?: () => void): void;
  /** The player's table in "edit" mode, else the one watched. Parked cards are one-card melds. */
  draft(): Table;
  status(): Status;
  /** Replace the draft as one undoable gesture. False if not in "edit" or the cards are wrong. */
  setDraft(table: Table): boolean;
  /** Point these cards out, and the meld of `onto`, until the next call or the next turn. */
  highlight(cards: string[], onto?: string): void;
  /** The same for a hint's step, whose cards a tap then gathers and sends where it says. */
  pointOut(step: Pick<Step, "cards" | "target">): void;
  /** Forget all that was one player's own, before a `show` for the next, whose `storageKey` this is. */
  handOver(storageKey?: string): void;
  /** Say why Play is refused, and shake the faulty melds and bring the first into view. */
  flagFaults(): void;
  /** Move the keyboard's focus to the hand, or to the table when there is no hand. */
  focus(): void;
  /** The draft with its undo, the plan, and where the melds lie. */
  save(): Saved;
  /** After `show`, takes what still holds of saved work, and ignores the rest. No `onChange`. */
  restore(saved: Saved | null): void;
  destroy(): void;
}
