import type { Calendar, SessionRow, SessionsReport } from "@tollbook/core";
import { NO_VALUE, shortCost, shortCount } from "./figures.js";
import { notesOnReport } from "./notes.js";
import type { Column, Terminal } from "./terminal.js";

interface SessionColumn extends Column {
  cell(row: SessionRow): string;
}

/** A vendor's name and a date say little beside the harness, and take room. */
const shortModel = (model: string): string => model.replace(/^.*\/|^claude-/, "").replace(/-\d{8}$/, "");

function columnsOf({ rows }: SessionsReport, calendar: Calendar): SessionColumn[] {
  const hasTitles = rows.some(({ title }) => title !== undefined);
  const times = rows.flatMap(({ last }) => last ?? []);
  const isOneYear = new Set(times.map((time) => time.slice(0, 4))).size === 1;
  const modelOf = ({ mainModel, models }: SessionRow): string =>
    mainModel === null ? "" : `${shortModel(mainModel)}${models.length > 1 ? ` +${models.length - 1}` : ""}`;
  return [
    { title: "Session", kind: "whole", cell: ({ shortId }) => shortId ?? NO_VALUE },
    {
      title: "Last used",
      kind: "whole",
      cell: ({ last }) => (last ? calendar.minuteOf(last).slice(isOneYear ? 5 : 0) : ""),
    },
    { title: "Harness", kind: "text", dispensable: 3, cell: ({ harness }) => harness },
    { title: "Project", kind: "text", cell: ({ project }) => project ?? "" },
    { title: "Branch", kind: "text", ...(hasTitles && { dispensable: 1 }), cell: ({ branch }) => branch ?? "" },
    { title: "Model", kind: "text", ...(hasTitles && { dispensable: 2 }), cell: modelOf },
    ...(hasTitles ? [{ title: "Title", kind: "text" as const, cell: ({ title }: SessionRow) => title ?? "" }] : []),
    { title: "Tokens", kind: "number", dispensable: 4, cell: ({ tokens }) => shortCount(tokens.total) },
    { title: "Cost", kind: "number", cell: shortCost },
  ];
}

function gridOf(report: SessionsReport, calendar: Calendar): { columns: Column[]; rows: string[][]; total: string[] } {
  const columns = columnsOf(report, calendar);
  const { total } = report;
  return {
    columns,
    rows: report.rows.map((row) => columns.map(({ cell }) => cell(row))),
    total: ["Total", ...columns.slice(3).map(() => ""), shortCount(total.tokens.total), shortCost(total)],
  };
}

export function sessionsTable(report: SessionsReport, calendar: Calendar, terminal: Terminal): string[] {
  const { columns, rows, total } = gridOf(report, calendar);
  return [
    ...terminal.table(
      columns,
      rows.map((cells) => ({ cells })),
      total,
    ),
    ...notesOnReport(report).map((note) => terminal.colours.dim(terminal.line(note))),
  ];
}

export async function sessionsMarkdown(report: SessionsReport, calendar: Calendar): Promise<string> {
  const { columns, rows, total } = gridOf(report, calendar);
  const { markdown } = await import("./markdown.js");
  return markdown([columns.map(({ title }) => title), ...rows, total], columns.length - 2, notesOnReport(report));
}

export async function sessionsCsv({ rows }: SessionsReport): Promise<string> {
  const titled = rows.some(({ title }) => title !== undefined);
  return (await import("./csv.js")).summariesCsv(
    ["session", "harness", "project", "branch", "models", "file", ...(titled ? ["title"] : [])],
    rows.map((row) => {
      const { key, harness, project, branch, models, file, title = null } = row;
      return [[key.session ?? null, harness, project, branch, models.join(" "), file, ...(titled ? [title] : [])], row];
    }),
  );
}
