import type { Coverage, LogSet, Summary } from "@tollbook/core";
import { exitCodeFor } from "../exit.js";
import type { Flags } from "../flags.js";
import { outputOf } from "../output/format.js";
import { foundNothing, judged, warnOfNoLogs, warnOfProblems } from "../output/problems.js";
import type { Output } from "../output/streams.js";
import type { Settings } from "../settings.js";

/** Whole, or in pieces of whole lines. */
type Text = string | Iterable<string>;

interface Question {
  paths: readonly string[];
  flags: Flags;
  settings: Settings;
  set: LogSet;
}

/** Tells of an answer's problems, writes it, and gives the exit code. `render` is told if there was nothing to answer from. */
export async function giveAnswer<Answer extends Coverage & { total: Summary }>(
  given: Answer,
  { paths, flags, settings, set }: Question,
  render: (answer: Answer, output: Output, isEmpty: boolean) => Text | Promise<Text>,
): Promise<number> {
  const answer = judged(given, flags);
  const isEmpty = foundNothing(answer) && answer.total.first === null && answer.total.replayed === 0;
  const output = outputOf(flags, set);
  if (isEmpty) warnOfNoLogs(paths, settings);
  warnOfProblems(answer.problems.filter(({ code }) => code !== "no-logs" || !foundNothing(answer)));
  const text = await render(answer, output, isEmpty);
  for (const piece of typeof text === "string" ? [text] : text) output.write(piece);
  output.end();
  return exitCodeFor(answer.problems);
}
