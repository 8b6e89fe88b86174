import { groupBy } from "../collections.js";
import type { Sum } from "../price/sums.js";
import { type Baseline, changeOf, comparedWith } from "./baseline.js";
import type { Coverage } from "./coverage.js";
import { type EachOptions, EachTally } from "./each.js";
import { type Group, Grouping, type Row } from "./grouping.js";
import type { Keys } from "./keys.js";
import { type Ordered, type OrderOptions, ordered } from "./order.js";
import type { Selector } from "./selection.js";
import { Tally } from "./tally.js";

export interface ReportOptions extends OrderOptions, EachOptions {
  /** Built-in keys or labels. Default: `day`. */
  by?: readonly string[] | undefined;
  /** An earlier report by the same keys, to compare with. */
  baseline?: Baseline | undefined;
}

export interface Report extends Coverage, Ordered<Row> {
  schema: 1;
  by: string[];
  /** With several keys: one for each value of the first that a row shows, whatever the limit has left out of it. */
  subtotals: Row[];
  total: Omit<Row, "key">;
}

function subtotalsOf(groups: readonly Group[], name: string, shown: readonly Row[]): Row[] {
  const values = new Set(shown.map(({ key }) => key[name]));
  const byFirst = groupBy(
    groups.filter((group) => values.has(group.values[0])),
    (group) => group.values[0] ?? null,
  );
  return Array.from(byFirst, ([value, ofValue]) => {
    const tally = new Tally();
    for (const group of ofValue) tally.addTally(group.tally);
    return tally.row({ [name]: value });
  });
}

/** Adds charges up for one report. */
export class ReportTally {
  readonly #options: ReportOptions;
  readonly #grouping: Grouping;
  readonly #each: EachTally | undefined;

  constructor(options: ReportOptions, keys: Keys) {
    const names = [...new Set(options.by ?? ["day"])];
    this.#options = options;
    this.#grouping = new Grouping(
      names,
      names.map((name) => keys.reader(name)),
    );
    if ((options.each ?? options.success) !== undefined) this.#each = new EachTally(names, options, keys);
  }

  get successSelector(): Selector | undefined {
    return this.#each?.selector;
  }

  add(sums: readonly Sum[]): void {
    for (let at = 0; at < sums.length; at++) this.#grouping.add(sums[at] as Sum);
    if (this.#each) for (const sum of sums) this.#each.add(sum);
  }

  report(): Omit<Report, keyof Coverage> {
    const { baseline } = this.#options;
    const [by, groups, each] = [[...this.#grouping.names], this.#grouping.groups(), this.#each];
    const own = groups.map(({ key, values, tally }): Row => {
      const row = tally.row(key);
      return each ? { ...row, each: each.of(row, values) } : row;
    });
    const fields = new Map(by.map((name) => [name, (row: Row) => row.key[name] ?? null]));
    const order = ordered(baseline ? comparedWith(baseline, by, own) : own, this.#options, fields);
    const sum = this.#grouping.total().summary();
    const total = { ...sum, ...(each && { each: each.of(sum) }), ...(baseline && changeOf(sum, baseline.total)) };
    const subtotals = by.length > 1 ? subtotalsOf(groups, by[0] as string, order.rows) : [];
    return { schema: 1, by, ...order, subtotals, total };
  }
}
