/* Lets a log that has grown be read from near its earlier end. */
import { crc32 } from "node:zlib";
import type { Batch } from "../batch/batch.js";
import { NEWLINE } from "../decode/characters.js";
import type { JsonFeed } from "../decode/text.js";
import { KIB } from "../limits.js";
import { OpenFile } from "../unwrap/chunks.js";
import type { Scan } from "./scan.js";
import type { ScanBuilder } from "./scan-builder.js";

/** A line from which a new reader observes the same as one that has read all before it. */
export interface ResumePoint {
  offset: number;
  line: number;
  /** The offset of the next line. */
  end: number;
  /** How many of the scan's batches come of the lines before it. */
  batches: number;
  /** Of the bytes up to `end` and of those batches, so that a change to either has the log read whole. */
  checksum: number;
}

/** A point is sought this near the end, and this far past the last one, since each closes a batch. */
const STRETCH_BYTES = 64 * KIB;
/** With more than this, one whole read makes few batches of the many. */
const MOST_BATCHES = 64;

/** A place in a file, with the checksum of the bytes before it. */
interface Position {
  offset: number;
  checksum: number;
}

/** Where the reading of a log starts, and what is known of the part before. */
export interface Start extends Position {
  line: number;
  batches: readonly Batch[];
  /** Undefined at the beginning. */
  point?: ResumePoint;
}

export const BEGINNING: Start = { offset: 0, line: 1, batches: [], checksum: 0 };

const withBatches = (checksum: number, batches: readonly Batch[]): number =>
  batches.reduce((sum, { body }) => crc32(body, sum), checksum);

function positionAt(path: string, offset: number, from: Position): Position {
  let { checksum } = from;
  const file = new OpenFile(path, { start: from.offset, end: offset });
  try {
    for (let chunk = file.read(); chunk.length > 0; chunk = file.read()) checksum = crc32(chunk, checksum);
    return { offset, checksum };
  } finally {
    file.close();
  }
}

/** Undefined unless the file and an earlier scan of it are still as they were, up to and with the line of the scan's point. */
export function startAfter({ resumePoint: point, batches: all }: Scan, path: string): Start | undefined {
  if (!point || point.batches > MOST_BATCHES) return undefined;
  const batches = all.slice(0, point.batches);
  try {
    const position = positionAt(path, point.offset, BEGINNING);
    const isAsBefore = withBatches(positionAt(path, point.end, position).checksum, batches) === point.checksum;
    return isAsBefore ? { ...position, line: point.line, batches, point } : undefined;
  } catch {
    // Reading it whole will say what is wrong.
    return undefined;
  }
}

/** Passes a log's chunks on to its feed, and finds a point near the end. */
export class ResumableFeed {
  readonly #feed: JsonFeed;
  readonly #scan: ScanBuilder;
  readonly #start: Start;
  readonly #searchOffset: number;
  /** The two ends of the piece that was taken last. That is the point's line, once there is one. */
  #before: Position;
  #after: Position;
  #isSearching = true;

  constructor(feed: JsonFeed, scan: ScanBuilder, start: Start, sizeBytes: number) {
    [this.#feed, this.#scan, this.#start] = [feed, scan, start];
    [this.#before, this.#after] = [start, start];
    this.#searchOffset = Math.max(sizeBytes - STRETCH_BYTES, start.offset + STRETCH_BYTES);
    feed.moveTo(start.line);
  }

  write(chunk: Buffer): boolean {
    let at = 0;
    while (this.#isSearching && at < chunk.length) {
      const before = this.#searchOffset - this.#after.offset;
      const piece = chunk.subarray(at, before > 0 ? at + before : chunk.indexOf(NEWLINE, at) + 1 || chunk.length);
      at += piece.length;
      if (!this.#take(piece, before <= 0)) return false;
    }
    return at === chunk.length || this.#feed.write(chunk.subarray(at));
  }

  end(): void {
    this.#feed.end();
  }

  /** The scan of the whole log. Undefined if the part that was read may mean something else after what came before. */
  scan(): Scan | undefined {
    const [read, start, found] = [this.#scan.scan(), this.#start, this.#scan.freshStart];
    const batches = [...start.batches, ...read.batches];
    const [first] = batches;
    const isPlain =
      read.status === "read" &&
      read.problems.length === 0 &&
      read.harnesses.length === 1 &&
      batches.every(({ harness, format }) => harness === first?.harness && format === first.format);
    if (!isPlain) return start === BEGINNING ? read : undefined;
    if (!found) return { ...read, batches, resumePoint: start.point };
    const count = start.batches.length + found.batches;
    const checksum = withBatches(this.#after.checksum, batches.slice(0, count));
    const resumePoint = {
      offset: this.#before.offset,
      line: found.line,
      end: this.#after.offset,
      batches: count,
      checksum,
    };
    return { ...read, batches, resumePoint };
  }

  #take(piece: Buffer, isNearEnd: boolean): boolean {
    const [feed, scan] = [this.#feed, this.#scan];
    scan.seeksFreshStart = isNearEnd && feed.isBetweenLines;
    const goesOn = feed.write(piece);
    scan.seeksFreshStart = false;
    // A checksum is wasted on a format that never starts afresh.
    this.#isSearching = !scan.freshStart && feed.mayStartAfresh;
    this.#before = this.#after;
    this.#after = { offset: this.#before.offset + piece.length, checksum: crc32(piece, this.#before.checksum) };
    return goesOn;
  }
}
