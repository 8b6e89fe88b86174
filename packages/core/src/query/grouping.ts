import { obtain } from "../collections.js";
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

/** By one key's value: the next key's branch or, for the last key, the group. */
type Branch = Map<string | null, Branch | Group>;

function groupsIn(
  branch: Branch,
  valuesOf: (branch: Branch) => Iterable<string | null>,
  groups: Group[] = [],
): Group[] {
  for (const value of valuesOf(branch)) {
    const next = branch.get(value) as Branch | Group;
    if (next instanceof Map) groupsIn(next, valuesOf, groups);
    else groups.push(next);
  }
  return groups;
}

/** A tally for each combination of some keys' values. */
export class Grouping {
  readonly #tree: Branch = new Map();
  /** Its fields are its own, even one that is named `__proto__`. */
  readonly #blankKey: GroupKey;
  #last: Group | undefined;

  constructor(
    readonly names: readonly string[],
    readonly readers: readonly KeyReader[],
  ) {
    this.#blankKey = Object.fromEntries(names.map((name) => [name, null]));
  }

  add(charge: Sum): Group {
    const group = this.#last && this.#isIn(this.#last, charge) ? this.#last : this.#groupFor(charge);
    group.tally.add(charge);
    this.#last = group;
    return group;
  }

  unsorted(): Group[] {
    return groupsIn(this.#tree, (branch) => branch.keys());
  }

  /** In the order of their keys. */
  groups(): Group[] {
    return groupsIn(this.#tree, (branch) => sortedByValues([...branch.keys()], (value) => [value]));
  }

  total(): Tally {
    const total = new Tally();
    for (const { tally } of this.unsorted()) total.addTally(tally);
    return total;
  }

  #isIn({ values }: Group, charge: Sum): boolean {
    for (let index = 0; index < values.length; index++)
      if ((this.readers[index] as KeyReader)(charge) !== values[index]) return false;
    return true;
  }

  #groupFor(charge: Sum): Group {
    const values = this.readers.map((read) => read(charge));
    let branch = this.#tree;
    for (let at = 0; at < values.length - 1; at++)
      branch = obtain(branch, values[at] ?? null, () => new Map()) as Branch;
    return obtain(branch, values.at(-1) ?? null, () => this.#newGroup(values)) as Group;
  }

  #newGroup(values: Group["values"]): Group {
    const key = { ...this.#blankKey };
    for (let at = 0; at < values.length; at++) key[this.names[at] as string] = values[at] ?? null;
    return { key, values, tally: new Tally() };
  }
}
