import { EXPORTED_FIELDS, type UsageRecord } from "@tollbook/core";
import type { Cell } from "./csv.js";

export type ColumnType = "text" | "time" | "count" | "money" | "rate" | "flag";

type Column = [name: string, type: ColumnType, read: (record: UsageRecord) => Cell];

const field = (name: (typeof EXPORTED_FIELDS)[number]): Column => [name, "text", (record) => record[name]];

/** Scripts cut columns by their place, so these keep theirs. */
const FIRST_COLUMNS: readonly Column[] = [
  ["id", "text", (record) => record.id],
  ["harness", "text", (record) => record.harness],
  field("session"),
  field("agent"),
  ["time", "time", (record) => record.time],
  ["timeSource", "text", (record) => record.timeSource],
  ["model", "text", (record) => record.model],
  field("detail"),
  ["unmeasured", "flag", (record) => record.unmeasured],
  ["replay", "flag", (record) => record.replay],
  ["input", "count", ({ tokens }) => tokens.input],
  ["cacheRead", "count", ({ tokens }) => tokens.cacheRead],
  ["cacheWrite", "count", ({ tokens }) => tokens.cacheWrite],
  ["output", "count", ({ tokens }) => tokens.output],
  ["cacheWriteLong", "count", ({ tokens }) => tokens.cacheWriteLong],
  ["reasoning", "count", ({ tokens }) => tokens.reasoning],
  ["totalTokens", "count", ({ tokens }) => tokens.total],
  field("serviceTier"),
  ["region", "text", (record) => record.region],
  ["webSearches", "count", (record) => record.webSearches],
  ["reportedUsd", "money", (record) => record.reportedUsd],
  ["estimatedUsd", "money", (record) => record.estimatedUsd],
  ["costUsd", "money", (record) => record.costUsd],
  ["knownUsd", "money", (record) => record.knownUsd],
  ["basis", "text", (record) => record.basis],
  ["lowerBound", "flag", (record) => record.lowerBound],
  ["unpriced", "text", (record) => record.unpriced],
  ["pricingSource", "text", ({ pricing }) => pricing?.source ?? null],
  ["pricingVersion", "text", ({ pricing }) => pricing?.version ?? null],
  ["pricingKey", "text", ({ pricing }) => pricing?.key ?? null],
  ["inputPerMTok", "rate", ({ pricing }) => pricing?.rates.inputPerMTok ?? null],
  ["cacheReadPerMTok", "rate", ({ pricing }) => pricing?.rates.cacheReadPerMTok ?? null],
  ["cacheWritePerMTok", "rate", ({ pricing }) => pricing?.rates.cacheWritePerMTok ?? null],
  ["cacheWriteLongPerMTok", "rate", ({ pricing }) => pricing?.rates.cacheWriteLongPerMTok ?? null],
  ["outputPerMTok", "rate", ({ pricing }) => pricing?.rates.outputPerMTok ?? null],
  ["webSearchPer1000", "rate", ({ pricing }) => pricing?.rates.webSearchPer1000 ?? null],
  ["multiplier", "rate", ({ pricing }) => pricing?.rates.multiplier ?? null],
  ["longContextAbove", "count", ({ pricing }) => pricing?.rates.longContextAbove ?? null],
  field("directory"),
  field("project"),
  field("branch"),
  ["file", "text", ({ source }) => source.file],
  ["line", "count", ({ source }) => source.line],
  ["sourceTable", "text", ({ source }) => source.table],
  ["sourceRow", "count", ({ source }) => source.row],
];

/** A record as one flat row, for CSV and Parquet. Labels come after these. */
export const RECORD_COLUMNS: readonly Column[] = [
  ...FIRST_COLUMNS,
  ...EXPORTED_FIELDS.filter((name) => !FIRST_COLUMNS.some(([placed]) => placed === name)).map(field),
  ["gap", "text", (record) => record.gap],
  ["atMostUsd", "money", (record) => record.atMostUsd],
  ["atMostTokens", "count", (record) => record.atMostTokens],
  ["discount", "rate", ({ pricing }) => pricing?.rates.discount ?? null],
];

/** Converts the cells of one column. Most are the same as the one above, and are not converted again. */
export class CellConverter<T> {
  /** How many cells have been converted. */
  changes = 0;
  #cell: Cell = null;
  #converted: T;

  constructor(readonly convert: (cell: Cell) => T) {
    this.#converted = convert(null);
  }

  of(cell: Cell): T {
    if (cell === this.#cell) return this.#converted;
    this.#converted = this.convert(cell);
    this.#cell = cell;
    this.changes++;
    return this.#converted;
  }
}
