import type { Batch } from "../batch/batch.js";
import type { Parser } from "../contract/parser.js";
import type { Results } from "../price/sums.js";
import type { Span } from "../query/calendar.js";
import type { Log } from "../read/scan.js";
import { batchesOf, type Family, type FileBatch, familiesOf } from "./families.js";
import { claimFactsOf, coveredClaims } from "./self-reported.js";

export interface IndexedFamily {
  /** The same each time that the family is given. */
  key: unknown;
  /** What it came to under the prices in force, if that is known. */
  results?: Results | undefined;
  load(): Family;
  /** Is there if its results would be kept. */
  remember?: ((results: Results) => void) | undefined;
}

/** The families that a question needs. Others may be given too. */
export interface Reach extends Span {
  /** Those with a session whose id starts so, or with a gap. */
  session?: string | undefined;
}

/** Where families come from: logs in memory, or a ledger. */
export interface FamilyIndex {
  /** Those that reach into a span. With `results` they come in any order, and otherwise in that of their paths. */
  within(reach: Reach, wanted: "results" | "observations"): Iterable<IndexedFamily>;
  /** Whether a batch is an agent's own claim for a run that has a log. */
  isCovered(batch: Batch): boolean;
}

export function reachesInto({ batches }: Family, { startMs, endMs }: Span): boolean {
  const isInside = ({ batch, file }: FileBatch): boolean =>
    (batch.lastMs >= startMs && batch.firstMs < endMs) || hasOwnTime(file);
  return batches.some(isInside);
}

/** Whether a run file dates some of a log, so that the times of its batches say nothing. */
export const hasOwnTime = ({ timeMs, earlier }: Log["file"]): boolean =>
  timeMs !== undefined || earlier?.some((each) => each.timeMs !== undefined) === true;

export function indexOfLogs(logs: readonly Pick<Log, "file" | "scan">[], parsers: readonly Parser[]): FamilyIndex {
  const batches = batchesOf(logs);
  const families = familiesOf(batches, parsers);
  const claiming = batches.some(({ batch }) => batch.selfReported) ? logs : [];
  return {
    *within(span) {
      for (const family of families) if (reachesInto(family, span)) yield { key: family, load: () => family };
    },
    isCovered: coveredClaims(claiming.map(({ file, scan }) => ({ path: file.path, ...claimFactsOf(scan.batches) }))),
  };
}

/** Undefined if nothing is left. */
export function withoutCovered(family: Family, { isCovered }: FamilyIndex): Family | undefined {
  const batches = family.batches.filter(({ batch }) => !isCovered(batch));
  return batches.length === 0 ? undefined : batches.length === family.batches.length ? family : { ...family, batches };
}

/** The same families, as if their files had other settings. */
export function withOtherFiles(index: FamilyIndex, fileFor: (file: Log["file"]) => Log["file"]): FamilyIndex {
  const changed = (family: Family): Family => ({
    ...family,
    batches: family.batches.map(({ file, batch }) => ({ file: fileFor(file), batch })),
  });
  return {
    within: (span) =>
      [...index.within(span, "observations")].map(({ key, load }) => ({ key, load: () => changed(load()) })),
    isCovered: index.isCovered,
  };
}
