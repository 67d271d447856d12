// Reads a table's scorebook from the server: under a filter, and a page at a time.

import { request } from "../../net/api.js";
import { refusalInWords } from "../../rules/refusals.js";

/** @import { Filter } from "./filters.js" */
/** @import { Scorebook, Standing } from "./types" */

export class Reader {
  /** @type {Scorebook | undefined} */
  book;
  /** @type {Standing[]} Everybody, whatever the filter. */
  players = [];
  /** @type {Filter} */
  filter = { period: "", player: "" };
  problem = "";
  #readings = 0;
  #address;
  #changed;

  /** @param {string} room @param {() => void} changed */
  constructor(room, changed) {
    this.#address = `api/rooms/${room}/scorebook`;
    this.#changed = changed;
  }

  /** Reads it again, and keeps the earlier pages. It first opens at the present season. */
  refresh() {
    return this.#read(async () => {
      if (!this.book) {
        const whole = await this.#fetch();
        this.players = whole.standings;
        if (!whole.seasons.length) return whole;
        this.filter = { period: `season=${whole.season}`, player: "" };
      }
      const page = await this.#fetch();
      const oldest = page.next === null ? 0 : (page.matches.at(-1)?.match ?? 0);
      const earlier = this.book?.matches.filter(({ match }) => match < oldest) ?? [];
      const next = earlier.length ? (this.book?.next ?? null) : page.next;
      return { ...page, matches: [...page.matches, ...earlier], next };
    });
  }

  /** @param {Partial<Filter>} change */
  choose(change) {
    this.filter = { ...this.filter, ...change };
    return this.#read(() => this.#fetch());
  }

  /** @param {Scorebook} book the one on screen */
  readOn(book) {
    return this.#read(async () => {
      const page = await this.#fetch(`before=${book.next}`);
      return { ...page, matches: [...book.matches, ...page.matches] };
    });
  }

  /** @returns {Promise<Scorebook>} */
  #fetch(more = "") {
    const query = [this.filter.period, this.filter.player, more].filter(Boolean).join("&");
    return request(`${this.#address}?${query}`);
  }

  /** Of readings that overlap, the last to begin is shown. @param {() => Promise<Scorebook>} reading */
  async #read(reading) {
    const number = ++this.#readings;
    const answer = await reading().catch((refusal) => refusalInWords(refusal));
    if (number !== this.#readings) return;
    this.problem = typeof answer === "string" ? answer : "";
    if (typeof answer !== "string") this.book = answer;
    this.#changed();
  }
}
