import { type Spend, TollbookError, type UsageRecord } from "@tollbook/core";
import type { Action } from "../action.js";
import { exitCodeFor } from "../exit.js";
import { FORMATS, formatOf, outputOf } from "../output/format.js";
import { foundNothing, judged, warnOfNoLogs, warnOfProblems } from "../output/problems.js";
import { type Output, stdout } from "../output/streams.js";
import { json } from "../output/text.js";
import { answered } from "../read.js";
import { settingsOf } from "../settings.js";
import { tuneV8ForMemory } from "../threads/tuning.js";

const RECORDS_PER_WRITE = 100;

/** Stops early if the reader goes away. */
function writeLines(spend: Spend, output: Output, lineOf: (record: UsageRecord) => string): void {
  const lines: string[] = [];
  for (const record of spend.records()) {
    if (lines.push(lineOf(record)) < RECORDS_PER_WRITE) continue;
    output.write(lines.splice(0).join(""));
    if (output.closed) return;
  }
  output.write(lines.join(""));
}

const WRITERS: Record<(typeof FORMATS.records)[number], (spend: Spend, output: Output) => Promise<void>> = {
  async ndjson(spend, output) {
    writeLines(spend, output, (record) => json(record));
  },
  async csv(spend, output) {
    const { recordsCsv } = await import("../output/csv.js");
    const { header, lineOf } = recordsCsv(spend.labelNames);
    output.write(header);
    writeLines(spend, output, lineOf);
  },
  async parquet(spend, output) {
    tuneV8ForMemory();
    await (await import("../output/parquet.js")).writeParquet(spend.records(), output);
  },
};

export const records: Action = async (paths, flags) => {
  const format = formatOf(flags, FORMATS.records);
  if (format === "parquet" && flags.output === undefined && stdout.isTerminal)
    throw new TollbookError("invalid-option", "Parquet is not text; give --output FILE");
  const settings = await settingsOf(paths, flags);
  const [coverage] = await answered(paths, { ...settings, listsAll: true }, async (spend, set) => {
    // A bare launch model may be refused, and that must come before the first record.
    if (settings.model !== undefined) spend.summary();
    const output = outputOf(flags, set);
    await WRITERS[format](spend, output);
    output.end();
    return judged(spend.coverage(), flags);
  });
  if (foundNothing(coverage)) warnOfNoLogs(paths, settings);
  else warnOfProblems(coverage.problems);
  return exitCodeFor(coverage.problems);
};
