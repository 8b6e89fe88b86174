/* Writes the HTML report: one file that opens offline. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { Calendar, type Coverage, groupBy, type Spend, type Summary } from "@tollbook/core";
import type { Flags } from "../flags.js";
import { problemCount } from "../output/notes.js";
import { counted } from "../output/text.js";
import { cellsOf } from "./cells.js";
import { coarser } from "./coarsen.js";
import { type PageData, readBack, UNITS, type Unit, written } from "./data.js";
import { Explorer } from "./explorer.js";
import { pageView } from "./view.js";

/** With the script and the first view, the file then stays under 5 MB. */
const LARGEST_DATA_BYTES = 4_700_000;
const KINDS_OF_PROBLEM = 20;
const ABSOLUTE_FOLDER = /(?<![\w.])(?:[a-z]:)?[\\/](?:[^\\/\n]+[\\/])+/gi;

/** The build puts the page's script and styles beside the bundle. */
const asset = (name: string): string => readFileSync(new URL(`./${name}`, import.meta.url), "utf8");

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** A page is for others, who have no use for its author's folders. */
const withoutFolders = (text: string): string => text.replace(ABSOLUTE_FOLDER, "…/");

function problemsOf({ problems }: Coverage): string[] {
  const listed = problems.filter(({ code }) => code !== "more-problems");
  // What follows a semicolon is advice for whoever ran the command.
  const kinds = [
    ...groupBy(
      listed,
      ({ severity, message }) => `${severity}: ${withoutFolders(message.replace(/; [^;]*(?:`|--).*/, ""))}`,
    ),
  ];
  const shown = kinds.slice(0, KINDS_OF_PROBLEM);
  const rest = problemCount(problems) - shown.reduce((sum, [, alike]) => sum + alike.length, 0);
  const lines = shown.map(([text, alike]) => {
    const files = [...new Set(alike.flatMap(({ file }) => file ?? []))];
    const names = files.length > 1 ? counted(files.length, "file") : files[0]?.split(/[\\/]/).findLast(Boolean);
    return names ? `${text} (${names})` : text;
  });
  return rest > 0 ? [...lines, `There are ${counted(rest, "more problem")}.`] : lines;
}

function conditionsOf(
  { since, until, period, where = [], exclude, priceAs, cost, now }: Flags,
  calendar: Calendar,
): string[] {
  const nowMs = calendar.nowMs(now);
  const dayOf = calendar.keyer("day");
  // A reader cannot know what `7d` or `today` meant on the day that the page was made.
  const dated = (typed: string, edge: "startMs" | "endMs"): string =>
    /^\d{4}/.test(typed) ? typed : dayOf(calendar.parse(typed, "", nowMs)[edge] - Number(edge === "endMs"));
  const parts = [
    since && `from ${dated(since, "startMs")}`,
    until && `up to ${dated(until, "endMs")}`,
    period && `the ${period} of ${dayOf(nowMs)}`,
    ...Array.from(
      groupBy(where, ([key]) => key),
      ([key, all]) => `${key} is ${all.map(([, value]) => withoutFolders(value)).join(" or ")}`,
    ),
    exclude && "some files are left out",
  ].filter(Boolean);
  return [
    parts.length > 0 && `This page holds only a part of the usage: ${parts.join("; ")}.`,
    priceAs && `All tokens are priced at the rates of ${priceAs}.`,
    cost === "estimated" && "The harnesses' own figures are ignored.",
  ].filter((note) => typeof note === "string");
}

export function dataOf(spend: Spend, flags: Flags, by: readonly string[] = []): PageData {
  const calendar = new Calendar(flags.timezone);
  const usual = [...spend.labelNames, "project", "model", "harness", "branch"];
  const keys = [...new Set([...usual, ...by])].filter((key) => key !== "session" && !UNITS.includes(key as Unit));
  const isShownAnyway = by.length < 2 && by.every((key) => usual.includes(key) || !keys.includes(key));
  const cells = cellsOf(spend, keys, calendar);
  const coverage = spend.coverage();
  return {
    ...cells,
    keys,
    labelNames: spend.labelNames,
    tables: [...(isShownAnyway ? [] : [[...by]]), ...usual.map((key) => [key])],
    timeZone: flags.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    conditions: conditionsOf(flags, calendar),
    coarsenings: [],
    finestUnit: "day",
    files: { read: coverage.files.read, failed: coverage.files.failed },
    problems: problemsOf(coverage),
  };
}

/** The data as text, coarsened until it fits. */
export function fitted(whole: PageData, largestBytes = LARGEST_DATA_BYTES): { data: PageData; text: string } {
  for (let data = whole; ; ) {
    const form = written(data);
    const text = gzipSync(JSON.stringify(form)).toString("base64");
    const smaller = text.length > largestBytes && coarser(data, text.length / largestBytes);
    if (!smaller) return { data: readBack(form), text };
    data = smaller;
  }
}

/** Its policy lets only its own script and styles run, and lets it request nothing. The first view is there without the script. */
export function reportPage(
  spend: Spend,
  flags: Flags,
  by?: readonly string[],
): Coverage & { total: Summary; html: string } {
  const { data, text } = fitted(dataOf(spend, flags, by));
  const explorer = new Explorer(data);
  const [script, styles] = [asset("page.js"), asset("page.css")];
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src ${hashOf(script)}; style-src ${hashOf(styles)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Agent spend</title>
<link rel="icon" href="data:,">
<style>${styles}</style>
</head>
<body>
<noscript><p class="note">Without JavaScript, this page shows its first rows and cannot be explored.</p></noscript>
<main aria-busy="true">${pageView(explorer)}</main>
<p id="spoken" class="unseen" role="status"></p>
<script type="application/octet-stream" id="data">${text}</script>
<script>${script}</script>
</body>
</html>
`;
  return { ...spend.coverage(), total: explorer.total, html };
}
