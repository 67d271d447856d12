// Where each meld lies on the felt. A meld keeps its spot for as long as there is room for it.

import { among, meldKey, without } from "./cards.js";
import { LEAST_STEP, sizesFor } from "./sizes.js";
import { clamp, LEAST_GAP, loosen, nudgeAside, pack, rowCount, stretches } from "./spots.js";

/** @import { Table } from "./cards.js" */
/** @import { Size } from "./sizes.js" */
/** @import { Spot } from "./spots.js" */
/** @typedef {Spot & {cards: string[]}} Placed */
/** @typedef {import("./sizes.js").Room & {spare: number}} Felt */
/** @typedef {{cards: string[], x: number, y: number}} Drop */
/** @typedef {ReturnType<Layout["save"]>} SavedLayout */

const CENTRED_FROM = 640;

export class Layout {
  /** @type {Placed[]} in reading order */
  melds = [];
  /** @type {Felt} `spare` is how many new melds to leave room for */
  felt = { width: 0, height: 0, large: false, spare: 0 };
  size = sizesFor(this.felt)[0];
  /** Where melds lay before they were broken up, for undo. @type {Map<string, Spot>} */
  #former = new Map();

  get rowsInView() {
    return Math.max(1, Math.floor(this.felt.height / this.size.row));
  }

  /** The height that the melds need, with room for one more. */
  get height() {
    const spot = this.#nearestFree(this.melds, this.#widthOf(3), { row: 0, x: 0 }, [LEAST_GAP]);
    return rowCount([...this.melds, spot]) * this.size.row;
  }

  /** The melds in reading order. */
  get order() {
    return this.melds.map((meld) => meld.cards);
  }

  /** Whether the melds need more height than there is, and smaller cards would help. */
  get isCramped() {
    return (
      this.height > reach(this.felt, this.size) && !isSame(this.size, sizesFor(this.felt).at(-1))
    );
  }

  /** @param {Table} table whether the melds lie in its order */
  follows(table) {
    return isSame(this.order.map(meldKey), table.map(meldKey));
  }

  save() {
    return { felt: this.felt, size: this.size, melds: this.melds };
  }

  /** Puts the melds back where they lay, if the felt is as wide as it was. @param {SavedLayout} saved */
  restore({ felt, size, melds }) {
    const sound = melds.every((spot) => Number.isFinite(spot.row + spot.x + spot.width));
    const fits = felt.width === this.felt.width && felt.large === this.felt.large;
    if (!sound || !fits || !sizesFor(felt).some((each) => isSame(each, size))) return;
    this.size = size;
    this.#keep(melds.map((meld) => ({ ...meld, cards: [...meld.cards] })));
  }

  /** The best place for a meld that was not dropped anywhere in particular. */
  vacancy(count = 3, taken = this.melds) {
    const width = this.#widthOf(count);
    const x = this.felt.width >= CENTRED_FROM ? (this.felt.width - width) / 2 : 0;
    const gaps = [this.size.gap + this.size.step / 2, this.size.gap, LEAST_GAP];
    return this.#nearestFree(taken, width, { row: 0, x }, gaps, 1e4);
  }

  /**
   * Takes the largest cards that fit. Melds change rows only if that size or the felt's width is
   * new, if they are cramped or out of view, or if `order` asks for it.
   * @param {Felt} felt
   * @param {Table} [order]
   */
  fit(felt, order) {
    const table = order ?? this.order;
    const sizes = sizesFor(felt);
    const lengths = table.map((meld) => meld.length);
    /** @param {Size} size */
    const withSpare = (size) => [...lengths, ...Array(size.tight ? 1 : felt.spare).fill(3)];
    const roomy = sizes.find((size) => {
      const counts = withSpare(size);
      const longest = Math.max(1, ...counts);
      if (size !== sizes.at(-1) && (longest - 1) * size.step + size.card > felt.width) return false;
      return rowCount(packed(counts, size, felt)) * size.row <= reach(felt, size);
    });
    const size = roomy ?? sizes[sizes.length - 1];
    const same = felt.width === this.felt.width && isSame(size, this.size);
    this.felt = felt;
    this.#former.clear();
    if (same && !order && this.#loosen() && (!roomy || this.height <= reach(felt, size))) return;
    this.size = size;
    /** @param {number[]} counts */
    const lay = (counts) => {
      const spots = packed(counts, size, felt);
      this.#keep(table.map((cards, index) => ({ ...spots[index], cards })));
    };
    lay(lengths);
    // Centred, the last row may have used up the room that was counted on.
    if (roomy && this.height > reach(felt, size)) lay(withSpare(size));
  }

  /**
   * Follows a change of the table, moving as little as it can.
   * @param {Table} table
   * @param {Drop} [drop] cards that the player put down at a point of the felt
   */
  update(table, drop) {
    const before = new Map(this.melds.map((meld) => [meldKey(meld.cards), meld]));
    /** @type {Placed[]} */
    const placed = [];
    const changed = table.filter((cards) => {
      const spot = before.get(meldKey(cards));
      if (!spot || drop?.cards.includes(cards[0])) return true;
      placed.push({ ...spot, cards });
      before.delete(meldKey(cards));
      return false;
    });
    const wishes = changed.map((cards) => ({ cards, ...this.#origin(cards, drop?.cards ?? []) }));
    const claimed = new Set();
    for (const { cards, source, x } of wishes.sort((a, b) => b.share - a.share)) {
      const width = this.#widthOf(cards.length);
      const former = drop ? undefined : this.#former.get(meldKey(cards));
      /** @type {Spot | undefined} */
      let spot;
      if (drop && !source) {
        const lastRow = Math.max(this.rowsInView, this.height / this.size.row) - 1;
        const row = clamp(Math.floor(drop.y / this.size.row), 0, lastRow);
        spot = this.#nearestFree(placed, width, { row, x: drop.x - width / 2 }, [14, LEAST_GAP]);
      } else if (former) {
        spot = this.#nearestFree(placed, width, former, [LEAST_GAP]);
      } else if (source) {
        const wish = { row: source.row, x, width };
        spot = claimed.has(source) ? undefined : this.#inPlace(placed, wish, source, cards.length);
        spot ??= this.#nearestFree(placed, width, wish, [14, LEAST_GAP]);
        claimed.add(source);
      }
      placed.push({ ...(spot ?? this.vacancy(cards.length, placed)), cards });
    }
    for (const [key, spot] of before) this.#former.set(key, spot);
    this.#keep(placed);
  }

  /** Gives melds back their room to grow, each in its row. False if a row is too full for that. */
  #loosen() {
    const { gap } = this.size;
    for (const meld of this.melds) meld.width = this.#widthOf(meld.cards.length);
    const narrowest = loosen(this.melds, gap, this.felt.width);
    const inside = this.melds.every(({ x, width }) => x >= 0 && x + width <= this.felt.width);
    return inside && narrowest >= Math.max(2 * LEAST_GAP, gap / 2);
  }

  /** @param {Placed[]} melds */
  #keep(melds) {
    this.melds = melds.sort((a, b) => a.row - b.row || a.x - b.x);
  }

  /** @param {number} count */
  #widthOf(count) {
    return Math.min(this.felt.width, (count - 1) * this.size.step + this.size.card);
  }

  /**
   * The old meld that gave most of these cards, and the x at which they would not move.
   * @param {string[]} cards
   * @param {string[]} dropped
   */
  #origin(cards, dropped) {
    const stayed = without(cards, dropped);
    const shares = this.melds.map((meld) => among(stayed, meld.cards).length);
    const share = Math.max(0, ...shares);
    if (!share) return { share, source: undefined, x: 0 };
    const source = this.melds[shares.indexOf(share)];
    const [anchor] = among(stayed, source.cards);
    const shift = source.cards.indexOf(anchor) - cards.indexOf(anchor);
    // Of the parts of a split run, the first keeps the place.
    const lead = source.cards[0] === anchor ? 1.5 : 0;
    return { share: share + lead, source, x: source.x + shift * this.size.step };
  }

  /**
   * A changed meld's spot where it was: it grows into the gap, then closes up its own cards, and
   * only then nudges its neighbours.
   * @param {Spot[]} placed
   * @param {Spot} wish
   * @param {Spot} source
   * @param {number} count
   */
  #inPlace(placed, wish, source, count) {
    const { large, tiles } = this.felt;
    const closed = large || tiles ? wish.width : (count - 1) * LEAST_STEP + this.size.card;
    const least = Math.min(wish.width, closed);
    const middle = source.x + source.width / 2;
    const room = stretches(placed, wish.row, this.felt.width, LEAST_GAP).find(
      ({ from, to }) => from <= middle && middle <= to && to - from >= least,
    );
    if (room) {
      const width = Math.min(wish.width, room.to - room.from);
      return { row: wish.row, x: clamp(wish.x, room.from, room.to - width), width };
    }
    const spot = { ...wish, width: least };
    return nudgeAside(placed, spot, this.felt.width) ? spot : undefined;
  }

  /**
   * @param {Spot[]} placed
   * @param {number} width
   * @param {{row: number, x: number}} wish
   * @param {number[]} gaps the clearances to try, best first
   * @param {number} crowding how much further to go for a better clearance
   * @returns {Spot}
   */
  #nearestFree(placed, width, wish, gaps, crowding = 20) {
    const rows = Math.max(rowCount(placed), wish.row) + 1;
    const inView = Math.max(this.rowsInView, wish.row + 1);
    let best = { row: rows - 1, x: 0, width };
    let least = Number.POSITIVE_INFINITY;
    for (const [choice, gap] of gaps.entries()) {
      for (let row = 0; row < rows; row++) {
        for (const { from, to } of stretches(placed, row, this.felt.width, gap)) {
          if (to - from < width) continue;
          const x = Math.round(clamp(wish.x, from, to - width));
          const distance = Math.abs(x - wish.x) + Math.abs(row - wish.row) * this.size.row * 2.5;
          const cost = distance + choice * crowding + (row < inView ? 0 : 1e6);
          if (cost < least) [best, least] = [{ row, x, width }, cost];
        }
      }
    }
    return best;
  }
}

/** The height that a table of this size may take. @param {Felt} felt @param {Size} size */
const reach = (felt, size) => Math.max(felt.height, (size.rows ?? 0) * size.row);

/** @param {unknown} a @param {unknown} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {number[]} counts the number of cards of each meld
 * @param {Size} size
 * @param {Felt} felt
 */
function packed(counts, size, felt) {
  return pack(
    counts.map((count) => Math.min(felt.width, (count - 1) * size.step + size.card)),
    {
      width: felt.width,
      gap: size.gap,
      centred: felt.width >= CENTRED_FROM && !size.tight,
    },
  );
}
