import type { Calendar, Explanation } from "@tollbook/core";
import { causeName, KIND_WORDS } from "./cause-words.js";
import { costText, dollars, durationText, NO_VALUE, shortCount } from "./figures.js";
import { notesOn } from "./notes.js";
import type { Column, Terminal } from "./terminal.js";
import { counted } from "./text.js";

const CAUSES_PRINTED = 12;
const SUBAGENTS_PRINTED = 5;
/** Nearly every request misses a few tokens, which explain nothing. */
const LEAST_MISS_USD = 0.005;
const SHORT_ID = 13;
const HEIGHTS = "▁▂▃▄▅▆▇█";

const columns = (text: readonly string[], numbers: readonly string[]): Column[] => [
  ...text.map((title): Column => ({ title, kind: "text" })),
  ...numbers.map((title): Column => ({ title, kind: "number" })),
];

function causesTable({ causes, total }: Explanation, terminal: Terminal): string[] {
  const all = Object.entries(causes).map(([cause, { costUsd }]) => ({
    name: causeName(cause),
    costUsd,
  }));
  const rest = all.length > CAUSES_PRINTED ? all.splice(CAUSES_PRINTED - 1) : [];
  if (rest.length > 0)
    all.push({ name: `${rest.length} more`, costUsd: rest.reduce((sum, { costUsd }) => sum + costUsd, 0) });
  const largest = Math.max(...all.map(({ costUsd }) => costUsd));
  const percent = (usd: number): string =>
    usd < total.knownUsd / 200 ? "<1%" : `${Math.round((100 * usd) / total.knownUsd)}%`;
  return terminal.table(
    columns(["Cause"], ["Cost", "Share"]),
    all.map(({ name, costUsd }) => ({ cells: [name, dollars(costUsd), percent(costUsd)], share: costUsd / largest })),
  );
}

/** Each character is the largest prompt of its part of the session. */
function sparkline(sizes: readonly number[], width: number, peak: number): string {
  const length = Math.min(width, sizes.length);
  return Array.from({ length }, (_, at) => {
    const part = sizes.slice(Math.floor((at * sizes.length) / length), Math.floor(((at + 1) * sizes.length) / length));
    const size = part.reduce((most, each) => Math.max(most, each), 0);
    return HEIGHTS[Math.round((size / (peak || 1)) * (HEIGHTS.length - 1))];
  }).join("");
}

function contextLines({ context, total }: Explanation, terminal: Terminal): string[] {
  if (!context) return [];
  const { session, promptTokens: sizes } = context;
  const peak = sizes.reduce((most, size) => Math.max(most, size), 0);
  const whose = total.sessions > 1 ? `Context of the costliest session, ${session.slice(0, SHORT_ID)}` : "Context";
  return [
    terminal.colours.bold(
      terminal.line(`${whose}: ${counted(sizes.length, "request")}, up to ${shortCount(peak)} tokens`),
    ),
    terminal.colours.cyan(sparkline(sizes, terminal.width, peak)),
  ];
}

function subagentsTable({ subagents }: Explanation, terminal: Terminal): string[] {
  const rows = subagents.slice(0, SUBAGENTS_PRINTED).map((each) => ({
    cells: [each.agentType ?? "(no type)", String(each.agents), shortCount(each.tokens.total), costText(each)],
  }));
  return rows.length === 0
    ? []
    : terminal.table(columns(["Subagents, counted above"], ["Runs", "Tokens", "Cost"]), rows);
}

function missesTable({ cacheMisses, total }: Explanation, calendar: Calendar, terminal: Terminal): string[] {
  const named = total.sessions > 1;
  const notable = cacheMisses.filter(({ costUsd }) => costUsd >= LEAST_MISS_USD);
  const rows = notable.map(({ time, session, pauseMs, tokens, costUsd }) => ({
    cells: [
      calendar.minuteOf(time),
      ...(named ? [session?.slice(0, SHORT_ID) ?? NO_VALUE] : []),
      pauseMs === null ? "" : durationText(pauseMs),
      shortCount(tokens),
      dollars(costUsd),
    ],
  }));
  const titles = columns(["Costliest cache misses", ...(named ? ["Session"] : [])], ["Pause before", "Tokens", "Cost"]);
  return rows.length === 0 ? [] : terminal.table(titles, rows);
}

export function explanationText(explanation: Explanation, calendar: Calendar, terminal: Terminal): string[] {
  const { total, kinds } = explanation;
  const span = [...new Set([total.first, total.last].flatMap((time) => (time ? calendar.minuteOf(time) : [])))].join(
    " to ",
  );
  const byKind = Object.entries(kinds).flatMap(([kind, usd]) =>
    usd > 0 ? `${dollars(usd)} ${KIND_WORDS.get(kind)}` : [],
  );
  const sections = [
    [
      ...terminal
        .wrapped(`${costText(total)} in ${counted(total.sessions, "session")}${span && `, ${span}`}`)
        .map(terminal.colours.bold),
      ...(byKind.length > 0 ? terminal.wrapped(byKind.join(", ")) : []),
    ],
    total.knownUsd > 0 ? causesTable(explanation, terminal) : [],
    contextLines(explanation, terminal),
    subagentsTable(explanation, terminal),
    missesTable(explanation, calendar, terminal),
    notesOn(total, explanation).map((note) => terminal.colours.dim(terminal.line(note))),
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, at) => (at === 0 ? lines : ["", ...lines]));
}
