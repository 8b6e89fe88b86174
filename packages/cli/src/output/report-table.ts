import type { Report, Summary } from "@tollbook/core";
import { costText, NO_VALUE, shortCount } from "./figures.js";
import { notesOn } from "./notes.js";
import type { Column, Terminal } from "./terminal.js";

const FIGURES: (Column & { cell(summary: Summary): string })[] = [
  { title: "Sessions", kind: "number", dispensable: 2, cell: ({ sessions }) => shortCount(sessions) },
  { title: "Input", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.input) },
  { title: "Cached", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.cacheRead) },
  { title: "Written", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.cacheWrite) },
  { title: "Output", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.output) },
  { title: "Tokens", kind: "number", cell: ({ tokens }) => shortCount(tokens.total) },
  { title: "Cost", kind: "number", cell: costText },
];

export const titleOf = (key: string): string => key.charAt(0).toUpperCase() + key.slice(1);

/** A row's share of the cost or, if any cost is unknown, of the tokens. */
export function shareOf(row: Summary, total: Summary): number {
  return total.costUsd ? row.knownUsd / total.costUsd : row.tokens.total / (total.tokens.total || 1);
}

export function reportTable(report: Report, terminal: Terminal): string[] {
  const { by, rows, total } = report;
  // Keeps the amounts in line when only some are marked.
  const marked = [...rows, total].some((summary) => costText(summary).endsWith("(est.)"));
  const figures = (summary: Summary): string[] =>
    FIGURES.map(({ cell }) =>
      cell === costText && marked && !cell(summary).endsWith("(est.)") ? `${cell(summary)}       ` : cell(summary),
    );
  const largest = rows.reduce((most, row) => Math.max(most, shareOf(row, total)), 0) || 1;
  const table = terminal.table(
    [
      ...by.map((key): Column => ({ title: titleOf(key), kind: "text" })),
      ...FIGURES.map((column) => (column.cell === costText && marked ? { ...column, title: "Cost       " } : column)),
    ],
    rows.map((row) => ({
      cells: [...by.map((key) => row.key[key] ?? NO_VALUE), ...figures(row)],
      share: shareOf(row, total) / largest,
    })),
    [...by.map((_, at) => (at === 0 ? "Total" : "")), ...figures(total)],
  );
  return [
    ...table,
    ...notesOn(total, report, report.rankedBy).map((note) => terminal.colours.dim(terminal.line(note))),
  ];
}
