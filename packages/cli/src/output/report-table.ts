import type { Report, Summary } from "@tollbook/core";
import { costText, NO_VALUE, shortCount, titleOf } from "./figures.js";
import { notesOnReport } from "./notes.js";
import { changeText, eachFigures, type Figure, type Figures, withSubtotals } from "./row-figures.js";
import type { Column, Terminal } from "./terminal.js";

const FIGURES: (Column & { cell(summary: Summary): string })[] = [
  { title: "Sessions", kind: "number", dispensable: 2, cell: ({ sessions }) => shortCount(sessions) },
  { title: "Input", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.input) },
  { title: "Cached", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.cacheRead) },
  { title: "Written", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.cacheWrite) },
  { title: "Output", kind: "number", dispensable: 1, cell: ({ tokens }) => shortCount(tokens.output) },
  { title: "Tokens", kind: "number", cell: ({ tokens }) => shortCount(tokens.total) },
];

/** A row's share of the cost or, if any cost is unknown, of the tokens. */
function shareOf(row: Summary, total: Summary): number {
  return total.costUsd ? row.knownUsd / total.costUsd : row.tokens.total / (total.tokens.total || 1);
}

/** Of the figures for each value, those that go first where there is no room. */
const LESSER = new Map([
  ["Max", 4],
  ["P95", 4],
  ["Median", 3],
]);

export function reportTable(report: Report, terminal: Terminal): string[] {
  const { by, rows, total } = report;
  // Keeps the amounts in line when only some are marked.
  const marked = [...rows, total].some((summary) => costText(summary).endsWith("(est.)"));
  const cost = (row: Figures): string =>
    marked && !costText(row).endsWith("(est.)") ? `${costText(row)}       ` : costText(row);
  const columns: (Column & Figure)[] = [
    ...(total.each ? [] : FIGURES),
    ...eachFigures(report).map((figure) => ({
      ...figure,
      kind: "number" as const,
      dispensable: LESSER.get(figure.title) ?? 0,
    })),
    { title: marked ? "Cost       " : "Cost", kind: "number", cell: cost },
    ...(total.baselineUsd === undefined ? [] : [{ title: "Change", kind: "number" as const, cell: changeText }]),
  ];
  const figures = (row: Figures): string[] => columns.map(({ cell }) => cell(row));
  const sizeOf = (row: Figures): number => (total.each ? (row.each?.meanUsd ?? 0) : shareOf(row, total));
  const largest = rows.reduce((most, row) => Math.max(most, sizeOf(row)), 0) || 1;
  const table = terminal.table(
    [...by.map((key): Column => ({ title: titleOf(key), kind: "text" })), ...columns],
    withSubtotals(report).map(({ cells, row, isSubtotal }) => ({
      cells: [...cells.map((cell) => cell ?? NO_VALUE), ...figures(row)],
      ...(isSubtotal ? { paint: terminal.colours.bold } : { share: sizeOf(row) / largest }),
    })),
    [...by.map((_, at) => (at === 0 ? "Total" : "")), ...figures(total)],
  );
  return [...table, ...notesOnReport(report).map((note) => terminal.colours.dim(terminal.line(note)))];
}
