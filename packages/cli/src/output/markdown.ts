import type { Report } from "@tollbook/core";
import { markdownTable } from "markdown-table";
import { grouped, NO_VALUE, titleOf } from "./figures.js";
import { notesOnReport } from "./notes.js";

import { costWithChange, eachFigures, type Figures, withSubtotals } from "./row-figures.js";
import { markdownText } from "./text.js";

/** The first `textColumns` columns are escaped and aligned left; the rest are figures of our own. */
export function markdown(rows: readonly (readonly string[])[], textColumns: number, notes: readonly string[]): string {
  const escaped = rows.map((cells) => cells.map((cell, at) => (at < textColumns ? markdownText(cell) : cell)));
  const table = markdownTable(escaped, { align: rows[0]?.map((_, at) => (at < textColumns ? "l" : "r")) ?? [] });
  return `${[table, ...notes.map((note) => markdownText(note.replaceAll("`", "")))].join("\n\n")}\n`;
}

export function reportMarkdown(report: Report): string {
  const { by, total } = report;
  const each = eachFigures(report);
  const figures = (summary: Figures): string[] => {
    const { input, cacheRead, cacheWrite, output, total: all } = summary.tokens;
    return [
      ...[summary.sessions, input, cacheRead, cacheWrite, output, all].map(grouped),
      costWithChange(summary),
      ...each.map(({ cell }) => cell(summary)),
    ];
  };
  const header = [
    ...by.map(titleOf),
    "Sessions",
    "Input",
    "Cache read",
    "Cache write",
    "Output",
    "Tokens",
    "Cost",
    ...each.map(({ title }) => title),
  ];
  const body = withSubtotals(report).map(({ cells, row }) => [
    ...cells.map((cell) => cell ?? NO_VALUE),
    ...figures(row),
  ]);
  return markdown(
    [header, ...body, [...by.map((_, at) => (at === 0 ? "Total" : "")), ...figures(total)]],
    by.length,
    notesOnReport(report),
  );
}
