import type { Parser } from "../contract/parser.js";
import type { FoundFile } from "../find/finder.js";
import { KIB, MIB } from "../limits.js";
import { type FileState, isOutdated, revisionsOf } from "./file-state.js";
import type { History, Load } from "./history.js";

/** A smaller log is read whole in no time. */
const SMALLEST_BYTES = 256 * KIB;
/** Of the logs that are met for the first time, so many of the latest are expected to grow. */
const NEW_LOGS = 8;
/** A larger new log is better read in parts, on several threads. */
const LARGEST_NEW_BYTES = 64 * MIB;

function isOfSameParsers(state: FileState, parsers: readonly Parser[]): boolean {
  const revisions = revisionsOf(parsers, state.scan);
  return !isOutdated(state, revisions) && !isOutdated({ revisions }, state.revisions);
}

/** Marks the files to be read that are likely to grow. A resume point costs a checksum of the log, so the others get none. */
export function withResumable(
  changed: readonly FoundFile[],
  { history, load, parsers }: { history: History; load: Load; parsers: readonly Parser[] },
): FoundFile[] {
  const large = changed.filter(({ onDisk, within, sizeBytes }) => onDisk && !within && sizeBytes >= SMALLEST_BYTES);
  const latest = large
    .filter(({ sizeBytes }) => sizeBytes <= LARGEST_NEW_BYTES)
    .sort((a, b) => b.modifiedMs - a.modifiedMs)
    .slice(0, NEW_LOGS);
  const hasChanged = (found: FoundFile): boolean => (history.latestOf(found)?.stamp ?? found.stamp) !== found.stamp;
  const likely = new Set([...latest, ...large.filter(hasChanged)]);
  return changed.map((found) => {
    if (!likely.has(found)) return found;
    const state = history.latestOf(found);
    const earlier = state?.scan.resumePoint && isOfSameParsers(state, parsers) ? load(state).scan : undefined;
    return { ...found, resumable: { sizeBytes: found.sizeBytes, earlier } };
  });
}
