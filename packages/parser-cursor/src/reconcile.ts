import {
  asUnmeasured,
  groupBy,
  mergeById,
  type Observation,
  ofKind,
  seenWith,
  unfinishedRunsByFile,
} from "@tollbook/core/parser";
import type { CoarseTime } from "./rows.js";

const precisionOf = (row: Observation): number => (row.note as CoarseTime | null)?.precisionMs ?? 1;

/** A row's id without its time and its occurrence number. */
const contentOf = ({ id }: Observation): string => id.slice(id.indexOf(":"), id.lastIndexOf(":"));

/** A spreadsheet cuts the seconds off a date. Each such row is a copy of at most one finer row with the same content. */
function withoutCoarseCopies(records: Observation[]): Observation[] {
  if (records.every((record) => record.note === null)) return records;
  return [...groupBy(records, (record) => (record.link === null ? record.id : contentOf(record))).values()].flatMap(
    (alike) => {
      const kept: { row: Observation; matchedAt: number }[] = [];
      for (const row of alike.sort((a, b) => precisionOf(a) - precisionOf(b) || a.timeMs - b.timeMs)) {
        const precisionMs = precisionOf(row);
        const finer = kept.find(
          (other) => other.matchedAt < precisionMs && Math.abs(other.row.timeMs - row.timeMs) < precisionMs,
        );
        if (finer) Object.assign(finer, { row: seenWith(finer.row, [row]), matchedAt: precisionMs });
        else kept.push({ row, matchedAt: precisionMs });
      }
      return kept.map(({ row }) => row);
    },
  );
}

/** Results and rows once each. A run with no result is unmeasured, whatever other runs of its session logged. */
export function reconcile(observations: readonly Observation[]): Observation[] {
  return withoutCoarseCopies(mergeById(ofKind(observations, "usage"))).concat(
    unfinishedRunsByFile(observations).map(asUnmeasured),
  );
}
