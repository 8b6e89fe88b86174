import { type Coverage, type Problem, type ReadOptions, usualPlaces } from "@tollbook/core";
import type { Flags } from "../flags.js";
import { problemCount } from "./notes.js";
import { warn } from "./streams.js";
import { counted, someOf } from "./text.js";

const PROBLEMS_PRINTED = 20;

export function problemText({ severity, file, line, table, message }: Problem): string {
  const place = file === null ? "" : `${file}${line === null ? "" : table ? ` (${table}, row ${line})` : `:${line}`}: `;
  return `${severity}: ${place}${message}`;
}

/** Under `--strict`, the same answer with its warnings as errors. */
export function judged<T extends Pick<Coverage, "problems">>(answer: T, { strict }: Flags): T {
  return strict
    ? { ...answer, problems: answer.problems.map((problem) => ({ ...problem, severity: "error" })) }
    : answer;
}

export function warnOfProblems(problems: readonly Problem[]): void {
  const printed = problems.filter(({ code }) => code !== "more-problems").slice(0, PROBLEMS_PRINTED);
  for (const problem of printed) warn(problemText(problem));
  const rest = problemCount(problems) - printed.length;
  if (rest > 0) warn(`… and ${counted(rest, "more problem")} (${problemCount(problems)} in all)`);
}

export const foundNothing = ({ files }: Pick<Coverage, "files">): boolean => files.read + files.failed === 0;

/** Says where tollbook looked, and what to try. */
export function warnOfNoLogs(paths: readonly string[], { parsers }: Pick<ReadOptions, "parsers">): void {
  warn(`No agent logs were found in ${someOf(paths.length > 0 ? paths : usualPlaces(parsers), 3)}.`);
  warn(
    paths.length > 0
      ? "`tollbook doctor PATH` lists the files that it ignored there."
      : "Give it a folder of logs or saved agent output: `tollbook PATH`.",
  );
  warn("`tollbook doctor` says where each harness keeps its logs, and how to save them.");
}
