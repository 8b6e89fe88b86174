import { type Each, GAP_REASONS, type Report, type Summary, type UsageRecord } from "@tollbook/core";
import { stringify } from "csv-stringify/sync";
import { decimal } from "./figures.js";
import { CellConverter, RECORD_COLUMNS } from "./record-columns.js";
import { printable } from "./text.js";

export type Cell = string | number | boolean | null;

/** Text that needs neither quotes nor an apostrophe. */
const PLAIN_TEXT = /^[\w/][\w/:.-]*$/;

/** An empty cell is a null. Text that a spreadsheet would take for a formula gets an apostrophe in front. */
export function csv(rows: readonly (readonly Cell[])[]): string {
  // A spreadsheet may drop leading spaces, or split at semicolons, before it looks for a formula.
  const inert = (text: string): string =>
    printable(text).replace(/(^\s+|;\s*)(?=[=+\-@])/g, (lead) => (lead.startsWith(";") ? `${lead}'` : `'${lead}`));
  return stringify(rows as Cell[][], {
    escape_formulas: true,
    cast: { string: inert, number: decimal, boolean: String },
  });
}

/** The header of some records' CSV, and the line of each. The library is slow, so it is given only text that may need it. */
export function recordsCsv(labelNames: readonly string[]): { header: string; lineOf(record: UsageRecord): string } {
  const textOf = (cell: Cell): string => {
    if (typeof cell === "number") return decimal(cell);
    return typeof cell === "string" && !PLAIN_TEXT.test(cell)
      ? csv([[cell, null]]).slice(0, -",\n".length)
      : `${cell ?? ""}`;
  };
  const readers = [
    ...RECORD_COLUMNS.map(([, , read]) => read),
    ...labelNames.map(
      (name) =>
        ({ labels }: UsageRecord) =>
          Object.hasOwn(labels, name) ? (labels[name] as string) : null,
    ),
  ].map((read) => ({ read, converter: new CellConverter(textOf) }));
  const cells = readers.map(() => "");
  return {
    header: csv([[...RECORD_COLUMNS.map(([name]) => name), ...labelNames.map((name) => `label.${name}`)]]),
    lineOf(record) {
      let at = 0;
      for (const { read, converter } of readers) cells[at++] = converter.of(read(record));
      return `${cells.join()}\n`;
    },
  };
}

/** Named as in the JSON. */
const SUMMARY_COLUMNS: Record<string, (summary: Summary) => Cell> = {
  sessions: (summary) => summary.sessions,
  records: (summary) => summary.records,
  unmeasured: (summary) => summary.unmeasured,
  replayed: (summary) => summary.replayed,
  input: ({ tokens }) => tokens.input,
  cacheRead: ({ tokens }) => tokens.cacheRead,
  cacheWrite: ({ tokens }) => tokens.cacheWrite,
  output: ({ tokens }) => tokens.output,
  totalTokens: ({ tokens }) => tokens.total,
  reportedUsd: (summary) => summary.reportedUsd,
  estimatedUsd: (summary) => summary.estimatedUsd,
  costUsd: (summary) => summary.costUsd,
  knownUsd: (summary) => summary.knownUsd,
  basis: (summary) => summary.basis,
  lowerBound: (summary) => summary.lowerBound,
  pricingVersions: (summary) => summary.pricingVersions.join(" "),
  gaps: ({ gaps }) => GAP_REASONS.flatMap((reason) => (gaps[reason] > 0 ? `${reason}=${gaps[reason]}` : [])).join(" "),
  atMostUsd: (summary) => summary.atMostUsd,
  atMostTokens: (summary) => summary.atMostTokens,
  fileDated: (summary) => summary.fileDated,
  first: (summary) => summary.first,
  last: (summary) => summary.last,
};

/** A table of summaries, each led by some cells of its own. There is no total row, so that a column can be summed. */
export function summariesCsv(
  titles: readonly string[],
  rows: readonly [cells: readonly Cell[], summary: Summary, last?: readonly Cell[]][],
  lastTitles: readonly string[] = [],
): string {
  const header = [
    ...titles.map((title) => (Object.hasOwn(SUMMARY_COLUMNS, title) ? `label.${title}` : title)),
    ...Object.keys(SUMMARY_COLUMNS),
    ...lastTitles,
  ];
  return csv([
    header,
    ...rows.map(([cells, summary, last = []]) => [
      ...cells,
      ...Object.values(SUMMARY_COLUMNS).map((cell) => cell(summary)),
      ...last,
    ]),
  ]);
}

export function reportCsv({ by, rows, total }: Report): string {
  const ofEach = Object.keys(total.each ?? {}) as (keyof Each)[];
  const ofChange = total.baselineUsd === undefined ? [] : (["baselineUsd", "changeUsd"] as const);
  return summariesCsv(
    by,
    rows.map((row) => [
      by.map((key) => row.key[key] ?? null),
      row,
      [...ofEach.map((name) => row.each?.[name] ?? null), ...ofChange.map((name) => row[name] ?? null)],
    ]),
    [...ofEach.map((name) => `each.${name}`), ...ofChange],
  );
}
