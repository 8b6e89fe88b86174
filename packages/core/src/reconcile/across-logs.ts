/* Rules about files that share no id, and so are in no family together. */

import { dirname, join } from "node:path";
import type { Batch } from "../batch/batch.js";
import { compareText } from "../collections.js";
import { stemOf } from "../contract/names.js";
import type { Format, Parser } from "../contract/parser.js";
import { DAY_MS } from "../contract/values.js";
import type { Problem } from "../problems.js";
import type { Log } from "../read/scan.js";
import type { Member } from "./families.js";

const withoutExtensions = (path: string): string => join(dirname(path), stemOf(path));

function* formatsWith<K extends keyof Format>(
  parsers: readonly Parser[],
  key: K,
): Iterable<[Parser, Format & Required<Pick<Format, K>>]> {
  for (const parser of parsers) {
    for (const format of parser.formats)
      if (format[key] !== undefined) yield [parser, format as Format & Required<Pick<Format, K>>];
  }
}

const isOf = ({ harness, format }: Batch, parser: Parser, name: string): boolean =>
  harness === parser.harness && format === name;

/** Leaves out the files of a format that `yieldsTo` a log that is present. */
function withoutYielding(members: Member[], parsers: readonly Parser[]): Member[] {
  let kept = members;
  for (const [parser, format] of formatsWith(parsers, "yieldsTo")) {
    const yields = ({ batch }: Member): boolean => isOf(batch, parser, format.name);
    if (!kept.some(yields)) continue;
    const measured = new Map<string, boolean>();
    for (const { file, batch } of kept.filter((member) => !yields(member))) {
      const stem = withoutExtensions(file.path);
      measured.set(stem, batch.measured || measured.get(stem) === true);
    }
    // A claim with counts is still better than a log with none.
    const isOutranked = ({ file, batch }: Member): boolean =>
      format.yieldsTo(file.path).some((stem) => measured.has(stem) && (measured.get(stem) || !batch.measured));
    const outranked = new Set(
      kept.filter((member) => yields(member) && isOutranked(member)).map(({ batch }) => batch.links[0]),
    );
    // A copy elsewhere has the same id, and goes too.
    kept = kept.filter((member) => !yields(member) || !outranked.has(member.batch.links[0]));
  }
  return kept;
}

/** The batches that count, in the byte order of their files' paths. */
export function membersOf(logs: readonly Log[], parsers: readonly Parser[]): Member[] {
  const members: Member[] = [];
  for (const { file, scan } of logs.toSorted((a, b) => compareText(a.file.path, b.file.path))) {
    for (const batch of scan.batches) members.push({ file, batch });
  }
  return withoutYielding(members, parsers);
}

/** Warns where a format covers the same days as one that it `overlaps`. */
export function overlapWarnings(members: readonly Member[], parsers: readonly Parser[]): Problem[] {
  const problems: Problem[] = [];
  const dayOf = (timeMs: number): number => Math.floor(timeMs / DAY_MS);
  for (const [parser, format] of formatsWith(parsers, "overlaps")) {
    let [firstDay, lastDay] = [Number.POSITIVE_INFINITY, 0];
    for (const { batch } of members) {
      if (isOf(batch, parser, format.name))
        [firstDay, lastDay] = [Math.min(firstDay, dayOf(batch.firstMs)), Math.max(lastDay, dayOf(batch.lastMs))];
    }
    const repeated = members.find(
      ({ batch }) =>
        batch.measured &&
        isOf(batch, parser, format.overlaps) &&
        dayOf(batch.lastMs) >= firstDay &&
        dayOf(batch.firstMs) <= lastDay,
    );
    if (!repeated) continue;
    const message = `a ${parser.harness} ${format.name} covers the same days as this ${format.overlaps} log and shares no id with it, so a run may be counted twice; read only one of the two`;
    problems.push({ severity: "warning", code: "overlapping-sources", file: repeated.file.path, line: null, message });
  }
  return problems;
}
