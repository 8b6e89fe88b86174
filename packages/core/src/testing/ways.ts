/* The several ways of reading one log, which must all agree. */
import { Readable } from "node:stream";
import split from "split2";
import { unpack } from "../batch/unpack.js";
import type { JsonReader, Parser } from "../contract/parser.js";
import { contentChunks } from "../read/chunks.js";
import { claimantsOf } from "../read/claimants.js";
import { Collector, type LogInput } from "../read/collector.js";
import { finishedPart } from "../read/json/long-value.js";
import type { Log, Scan } from "../read/scan.js";
import { readLog } from "../read/scan-log.js";
import type { UsageRecord } from "../record.js";
import { Spend } from "../spend.js";

export interface Sample extends LogInput {
  bytes: Buffer;
}

/** Through the scanner, as `readLogs` does. */
export async function scanned(
  sample: Sample,
  parsers: readonly Parser[],
  chunks: readonly Uint8Array[] = [sample.bytes],
): Promise<Scan> {
  const collector = new Collector(sample, parsers);
  await readLog(contentChunks(chunks), sample.path, collector, { parsers });
  return collector.scan();
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether every line is one JSON value, or blank. */
export const isJsonLines = (bytes: Buffer): boolean =>
  bytes
    .toString()
    .split("\n")
    .every((line) => line.trim() === "" || typeof parsed(line) === "object");

/**
 * The plain way, with none of the scanner's short cuts: split2, and `JSON.parse` on every line or on the
 * whole file. With `declaredOnly`, values are cut down to the declared fields, as those of a very large file are.
 */
export async function readPlainly(sample: Sample, parsers: readonly Parser[], declaredOnly = false): Promise<Scan> {
  const { json, fields } = claimantsOf(parsers);
  const collector = new Collector(sample, parsers);
  const readers = new Map<object, JsonReader>();
  const texts: string[] =
    parsed(sample.bytes.toString()) === undefined
      ? await Readable.from([sample.bytes]).pipe(split()).toArray()
      : [sample.bytes.toString()];
  let current: (typeof json)[number] | undefined;
  for (const [index, text] of texts.entries()) {
    const whole =
      declaredOnly && parsed(text) ? finishedPart(Buffer.from(text).toString("latin1"), fields).value : parsed(text);
    for (const value of [whole].flat().filter((each) => typeof each === "object" && each !== null)) {
      const claimant = [current, ...json].find(
        (each) => each && (index === 0 || !each.format.standsAlone) && each.format.recognise(value, sample.path),
      );
      if (claimant && claimant !== current) {
        current = claimant;
        collector.enter(claimant);
        collector.claim();
        if (!readers.has(claimant)) readers.set(claimant, claimant.format.open(collector));
      }
      const reader = current && readers.get(current);
      collector.row(null, index + 1, () => (claimant ? reader?.read(value) : reader?.readOther?.(value)));
    }
  }
  return collector.scan();
}

export const logOf = (path: string, scan: Scan): Log => ({
  file: { path, labels: new Map(), launchModel: null, replay: false },
  scan,
});

/** What a scan observed, less the lines. */
export function observationsIn(scan: Scan): object[] {
  return scan.batches.flatMap((batch) => unpack(batch, logOf("", scan).file)).map(({ line: _, ...rest }) => rest);
}

/** Records in the order of their ids, less the one thing that a copy may change. */
export function recordsOf(
  logs: readonly Log[],
  parsers: readonly Parser[],
): { records: Omit<UsageRecord, "source">[]; failures: string[] } {
  const spend = new Spend({ logs }, { parsers });
  const records = [...spend.records()].map(({ source: _, ...rest }) => rest).sort((a, b) => (a.id < b.id ? -1 : 1));
  return {
    records,
    failures: spend
      .coverage()
      .problems.filter(({ code }) => code === "parser-error")
      .map(({ message }) => message),
  };
}
