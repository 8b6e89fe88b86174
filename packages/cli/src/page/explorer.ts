/* What a reader has picked, and the sums that follow from it. They are core's, as in every other output. */
import {
  Calendar,
  DAY_MS,
  type Group,
  Grouping,
  gapMayBe,
  type KeyReader,
  obtain,
  type Summary,
  Tally,
} from "@tollbook/core/sums";
import { type Cell, type PageData, UNITS, type Unit } from "./data.js";

export type Value = string | null;
export type Measure = "cost" | "tokens";

/** How one table is shown. */
export interface TableState {
  sort: string;
  descending: boolean;
  search: string;
  rows: number;
  /** Rows whose cost has no ceiling are ranked by what is known of it, and do not come first. */
  ranksKnown: boolean;
}

/** More bars than this cannot be told apart, so a longer page opens on a longer unit. */
const MOST_BARS = 130;
const REMEMBERED_GROUPINGS = 60;
export const FIRST_ROWS = 10;
/** The filters that are the two ends of a range of days. */
export const RANGE = ["from", "to"];

export class Explorer {
  readonly filters = new Map<string, Value>();
  unit: Unit;
  measure: Measure;
  /** The key whose values colour the bars. */
  stack = "model";
  readonly #tables = new Map<string, TableState>();
  readonly #readers = new Map<string, (cell: Cell) => Value>();
  readonly #groups = new Map<string, Group[]>();

  constructor(readonly data: PageData) {
    const calendar = new Calendar("UTC");
    for (const unit of UNITS) {
      const keyOf = calendar.keyer(unit);
      this.#readers.set(unit, ({ usage }) => keyOf(usage.timeMs));
    }
    for (const end of RANGE) this.#readers.set(end, this.readerOf("day"));
    this.#readers.set("session", ({ usage }) => usage.session);
    for (const [at, key] of data.keys.entries()) this.#readers.set(`=${key}`, ({ values }) => values[at] ?? null);
    const { first, last, knownUsd, tokens } = this.total;
    const days = (Date.parse(last ?? "") - Date.parse(first ?? "")) / DAY_MS;
    this.unit = data.finestUnit === "month" || days > 7 * MOST_BARS ? "month" : days > MOST_BARS ? "week" : "day";
    this.measure = knownUsd === 0 && tokens.total > 0 ? "tokens" : "cost";
  }

  /** Of all that is picked. */
  get total(): Summary {
    return (this.groups([])[0]?.tally ?? new Tally()).summary();
  }

  /** The name of a key's filter. A label may be called `from`, so the page's own keys are set apart. */
  filterOf(key: string): string {
    return this.data.keys.includes(key) ? `=${key}` : key;
  }

  readerOf(filter: string): (cell: Cell) => Value {
    return this.#readers.get(filter) as (cell: Cell) => Value;
  }

  table(name: string, sort = "amount"): TableState {
    return obtain(this.#tables, name, () => ({
      sort,
      descending: true,
      search: "",
      rows: FIRST_ROWS,
      ranksKnown: false,
    }));
  }

  /** Picks some values or, if they are picked already, lets go of them. */
  toggle(picks: readonly (readonly [string, Value])[]): void {
    const isPicked = this.isPicked(picks);
    for (const [filter, value] of picks) {
      if (isPicked) this.filters.delete(filter);
      else this.filters.set(filter, value);
      // A day lies in one month, so it would leave nothing of another.
      if (!isPicked && UNITS.includes(filter as Unit))
        for (const finer of UNITS.slice(0, UNITS.indexOf(filter as Unit)))
          if (!picks.some(([other]) => other === finer)) this.filters.delete(finer);
    }
  }

  isPicked(picks: readonly (readonly [string, Value])[]): boolean {
    return picks.every(([filter, value]) => this.filters.get(filter) === value);
  }

  /** The sums by some filters' values. Those in `unfiltered` are not applied, so that a table keeps its other rows in view. */
  groups(by: readonly string[], unfiltered: readonly string[] = by): Group[] {
    const applied = [...this.filters].filter(([filter]) => !unfiltered.includes(filter));
    if (this.#groups.size > REMEMBERED_GROUPINGS) this.#forgetFiltered();
    return obtain(this.#groups, JSON.stringify([by, applied]), () => {
      const grouping = new Grouping(
        by,
        by.map((filter) => this.readerOf(filter) as KeyReader),
      );
      for (const cell of this.#cellsUnder(applied)) grouping.add(cell);
      return grouping.unsorted();
    });
  }

  #forgetFiltered(): void {
    for (const key of this.#groups.keys()) if (!key.endsWith(",[]]")) this.#groups.delete(key);
  }

  #cellsUnder(applied: readonly [string, Value][]): readonly Cell[] {
    return applied.reduce((cells, [filter, wanted]) => {
      const read = this.readerOf(filter);
      if (filter === "from") return cells.filter((cell) => (read(cell) as string) >= (wanted as string));
      if (filter === "to") return cells.filter((cell) => (read(cell) as string) <= (wanted as string));
      const key = filter.replace(/^=/, "");
      const isLabel = this.data.labelNames.includes(key);
      // The gaps of sessions that are not listed have lost their session, and are no other's.
      const takesGaps = filter !== "session" || this.data.coarsenings.length === 0;
      return cells.filter((cell) => {
        const value = read(cell);
        return value === wanted || (takesGaps && cell.usage.kind !== "usage" && gapMayBe(key, value, isLabel));
      });
    }, this.data.cells);
  }
}
