import type { Sum } from "../price/sums.js";
import type { Change } from "./baseline.js";
import type { Each } from "./each.js";
import type { KeyReader } from "./keys.js";
import { sortedByValues } from "./order.js";
import { type Summary, Tally } from "./tally.js";

/** A key's value is null where a record has none. */
export type GroupKey = Record<string, string | null>;

export interface Row extends Summary, Partial<Change> {
  key: GroupKey;
  each?: Each;
}

export interface Group {
  key: GroupKey;
  values: (string | null)[];
  tally: Tally;
}

/** A tally for each combination of some keys' values. */
export class Grouping {
  readonly #groups = new Map<string | null, Group>();
  #last: Group | undefined;

  constructor(
    readonly names: readonly string[],
    readonly readers: readonly KeyReader[],
  ) {}

  add(charge: Sum): Group {
    const group = this.#last && this.#isIn(this.#last, charge) ? this.#last : this.#groupFor(charge);
    group.tally.add(charge);
    this.#last = group;
    return group;
  }

  unsorted(): Group[] {
    return [...this.#groups.values()];
  }

  /** In the order of their keys. */
  groups(): Group[] {
    return sortedByValues(this.unsorted(), ({ values }) => values);
  }

  total(): Tally {
    const total = new Tally();
    for (const { tally } of this.#groups.values()) total.addTally(tally);
    return total;
  }

  #isIn({ values }: Group, charge: Sum): boolean {
    for (let index = 0; index < values.length; index++)
      if ((this.readers[index] as KeyReader)(charge) !== values[index]) return false;
    return true;
  }

  #groupFor(charge: Sum): Group {
    const values = this.readers.map((read) => read(charge));
    const id = values.length === 1 ? (values[0] as string | null) : JSON.stringify(values);
    let group = this.#groups.get(id);
    if (!group) {
      group = {
        key: Object.fromEntries(this.names.map((name, index) => [name, values[index] ?? null])),
        values,
        tally: new Tally(),
      };
      this.#groups.set(id, group);
    }
    return group;
  }
}
