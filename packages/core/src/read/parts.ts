/* Cuts a very large log into parts that several threads can read, and joins what they have read. */
import { closeSync, openSync, readSync } from "node:fs";
import type { Batch } from "../batch/batch.js";
import { repack } from "../batch/repack.js";
import { unpack } from "../batch/unpack.js";
import type { Parser } from "../contract/parser.js";
import { NEWLINE } from "../decode/characters.js";
import type { FoundFile } from "../find/finder.js";
import { LIMITS, MIB } from "../limits.js";
import { ProblemList } from "../problems.js";
import { readHead } from "../unwrap/chunks.js";
import { formatsOf } from "./formats.js";
import type { Part, Scan } from "./scan.js";

/** A log with no place to cut in so many bytes has too few of them. */
const SEARCHED_BYTES = 24 * MIB;
const STEP_BYTES = MIB;
const HEAD_BYTES = 64;

type Cut = Pick<Part, "start" | "format">;

/** The first line after `from` at which some format's reader can start afresh. */
function cutAfter(descriptor: number, from: number, parsers: readonly Parser[]): Cut | undefined {
  const formats = formatsOf(parsers).json.filter(({ format }) => format.startsAfresh);
  const buffer = Buffer.allocUnsafe(STEP_BYTES + HEAD_BYTES);
  for (let offset = from; offset < from + SEARCHED_BYTES; offset += STEP_BYTES) {
    const bytes = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, offset));
    for (let at = bytes.indexOf(NEWLINE) + 1; at > 0; at = bytes.indexOf(NEWLINE, at) + 1) {
      const head = bytes.toString("latin1", at, at + HEAD_BYTES);
      const found = formats.find(({ format }) => format.startsAfresh?.test(head));
      if (found) return { start: offset + at, format: found.format.name };
    }
  }
  return undefined;
}

/** A file as parts of about `partBytes` each. Only the file itself if it cannot be cut. */
export function partsOf(found: FoundFile, parsers: readonly Parser[], partBytes: number): FoundFile[] {
  const count = Math.round(found.sizeBytes / partBytes);
  if (count < 2 || found.within || !readHead(found.path).toString("latin1").startsWith('{"')) return [found];
  const cuts: Cut[] = [];
  const descriptor = openSync(found.path, "r");
  try {
    for (let place = 1; place < count; place++) {
      const from = Math.max(Math.floor((place * found.sizeBytes) / count), cuts.at(-1)?.start ?? 0);
      const cut = cutAfter(descriptor, from, parsers);
      if (!cut) break;
      cuts.push(cut);
    }
  } finally {
    closeSync(descriptor);
  }
  const [first] = cuts;
  if (!first) return [found];
  return [{ ...first, start: 0 }, ...cuts].map(({ start, format }, at) => {
    const end = cuts[at]?.start;
    return { ...found, sizeBytes: (end ?? found.sizeBytes) - start, part: { start, end, format } };
  });
}

function afterLines(batch: Batch, lines: number): Batch {
  const observations = unpack(batch);
  for (const each of observations) if (each.line > 0) each.line += lines;
  return repack(batch, observations) as Batch;
}

/** Undefined if the file must be read whole after all, since the parts are not all of the one format that allowed the cuts. */
export function joinedScan(parts: readonly FoundFile[], scans: readonly (Scan | undefined)[]): Scan | undefined {
  const name = parts[0]?.part?.format;
  const isPlain = (scan: Scan | undefined, at: number): scan is Scan =>
    scan?.status === "read" && parts[at]?.part?.format === name && scan.batches.every(({ format }) => format === name);
  if (!scans.every(isPlain)) return undefined;
  const batches: Batch[] = [];
  const problems = new ProblemList(LIMITS.problemsPerFile);
  let lines = 0;
  for (const scan of scans) {
    for (const batch of scan.batches) batches.push(lines === 0 ? batch : afterLines(batch, lines));
    problems.addAll(scan.problems.map((problem) => ({ ...problem, line: problem.line && problem.line + lines })));
    lines += scan.lines ?? 0;
  }
  const harnesses = [...new Set(scans.flatMap((scan) => scan.harnesses))];
  return { status: "read", harnesses, batches, problems: problems.toArray(), attributes: scans[0]?.attributes };
}
