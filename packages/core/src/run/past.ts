/* What a log held before a run started. */
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import type { Batch } from "../batch/batch.js";
import { repack } from "../batch/repack.js";
import { unpack } from "../batch/unpack.js";
import type { Parser } from "../contract/parser.js";
import { NEWLINE } from "../decode/characters.js";
import type { FoundFile } from "../find/finder.js";
import { LiveLog } from "../live/live-log.js";
import { inodeOf } from "../live/renames.js";
import { isAppendable } from "../read/scan-log.js";
import { CHUNK_BYTES } from "../unwrap/chunks.js";

/** Whether a line ends just before an offset. Undefined if the file is shorter, or cannot be read. */
export async function endsLineAt(path: string, offsetBytes: number): Promise<boolean | undefined> {
  const file = await open(path).catch(() => undefined);
  try {
    const read = await file?.read(Buffer.alloc(1), 0, 1, offsetBytes - 1);
    return read?.bytesRead ? read.buffer[0] === NEWLINE : undefined;
  } finally {
    await file?.close();
  }
}

/** The batches of the bytes that a file had when it was found. Undefined if it has been rewritten since, as a database is. */
export async function batchesBefore(
  before: FoundFile,
  stamp: string | null,
  parsers: readonly Parser[],
): Promise<Batch[] | undefined> {
  const { path, sizeBytes, modifiedMs } = before;
  if (sizeBytes === 0) return [];
  const isSameFile = stamp !== null && inodeOf({ ...before, stamp }) === inodeOf(before);
  if (!isSameFile || !isAppendable(path, parsers) || !(await endsLineAt(path, sizeBytes))) return undefined;
  const log = new LiveLog(before, parsers);
  for await (const chunk of createReadStream(path, { end: sizeBytes - 1, highWaterMark: CHUNK_BYTES }))
    await log.write(chunk, modifiedMs);
  await log.end();
  return log.scan().batches;
}

/** The part of a batch that its log dates before a time. */
export function datedBefore(batch: Batch, startMs: number): Batch[] {
  if (batch.firstMs >= startMs) return [];
  const older = repack(
    batch,
    unpack(batch).filter(({ timeMs, timeSource }) => timeSource === "log" && timeMs < startMs),
  );
  return older ? [older] : [];
}
