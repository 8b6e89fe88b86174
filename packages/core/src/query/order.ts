import { compareText } from "../collections.js";
import { TollbookError } from "../errors.js";
import type { Row } from "./grouping.js";

/** `cost`, `tokens` or one of the keys. A leading `-` puts the largest first. */
export type Sort = string;

export interface OrderOptions {
  sort?: Sort | undefined;
  /** Only so many rows. The total stays whole. */
  limit?: number | undefined;
}

export interface Ordered<R> {
  rankedBy: "cost" | "tokens" | null;
  rows: R[];
  /** By the limit. */
  rowsLeftOut: number;
}

type Values = readonly (string | null)[];

const LONGEST_NUMBER = 20;

/** Numbers within text are in their own order, so that `cfg2` comes before `cfg10`. Null is last, in either direction. */
export function sortedByValues<T>(items: readonly T[], valuesOf: (item: T) => Values, direction = 1): T[] {
  const padded = (value: string | null): string | null =>
    value && `${value.replace(/\d+/g, (digits) => digits.padStart(LONGEST_NUMBER, "0"))}\0${value}`;
  const compare = (a: Values, b: Values): number => {
    let at = 0;
    while (at < a.length - 1 && a[at] === b[at]) at++;
    const order = compareText(a[at] ?? null, b[at] ?? null);
    return a[at] === null || b[at] === null ? order : direction * order;
  };
  return items
    .map((item) => ({ item, values: valuesOf(item).map(padded) }))
    .sort((a, b) => compare(a.values, b.values))
    .map(({ item }) => item);
}

/** By cost or, if any row's is unknown, by tokens: unknown is not cheapest. Rows with nothing measured come last. */
function ranked<R extends Row>(
  rows: readonly R[],
  by: "cost" | "tokens",
  direction: number,
): Omit<Ordered<R>, "rowsLeftOut"> {
  const costOf = (row: Row): number | null => (row.each && row.records > 0 ? row.each.meanUsd : row.costUsd);
  const rankedBy = by === "tokens" || rows.some((row) => costOf(row) === null) ? "tokens" : "cost";
  const size = (row: Row): number =>
    (rankedBy === "cost" ? costOf(row) : (row.each?.meanTokens ?? row.tokens.total)) as number;
  const isEmpty = (row: Row): number => Number(row.records === 0);
  return { rankedBy, rows: rows.toSorted((a, b) => isEmpty(a) - isEmpty(b) || direction * (size(a) - size(b))) };
}

/** `fields` are what the rows can be sorted by, beside their amounts. */
export function ordered<R extends Row>(
  rows: readonly R[],
  { sort, limit = Number.POSITIVE_INFINITY }: OrderOptions,
  fields: ReadonlyMap<string, (row: R) => string | null>,
): Ordered<R> {
  const [name, direction] = [sort?.replace(/^-/, ""), sort?.startsWith("-") ? -1 : 1];
  const field = name === undefined ? undefined : fields.get(name);
  if (name !== undefined && name !== "cost" && name !== "tokens" && !field)
    throw new TollbookError(
      "invalid-option",
      `--sort takes one of ${["cost", "tokens", ...fields.keys()].join(", ")}, not "${name}"`,
    );
  const all =
    name === "cost" || name === "tokens"
      ? ranked(rows, name, direction)
      : { rankedBy: null, rows: field ? sortedByValues(rows, (row) => [field(row)], direction) : [...rows] };
  return { ...all, rows: all.rows.slice(0, limit), rowsLeftOut: Math.max(0, rows.length - limit) };
}
