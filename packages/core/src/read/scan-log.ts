import { createReadStream } from "node:fs";
import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import type { StoreFormat } from "../contract/format.js";
import type { Parser } from "../contract/parser.js";
import { OPEN_BRACE, QUOTE } from "../decode/characters.js";
import { decodeJson, headText, isBinary, isUtf16, JsonFeed, textOf } from "../decode/text.js";
import { TollbookError } from "../errors.js";
import {
  type Chunks,
  contentChunks,
  fileChunks,
  isTurnDue,
  OpenFile,
  Peeked,
  type Range,
  readHead,
  sampleOf,
} from "../unwrap/chunks.js";
import { compressionOf, decompressed } from "../unwrap/decompress.js";
import { bytesPathOf } from "../unwrap/member.js";
import { archiveKindOf, unsupportedKindOf } from "../unwrap/signatures.js";
import { type Claimed, claimsOn, formatsOf } from "./formats.js";
import { BEGINNING, ResumableFeed, type Start, startAfter } from "./resume.js";
import type { LogInput, Scan } from "./scan.js";
import { ScanBuilder } from "./scan-builder.js";
import { FileSink } from "./sink.js";

/** Plain files are read synchronously; this lets a pipe or the inflating of one file overlap the scanning of another. */
const FILES_AT_ONCE = 2;

interface ReadMode {
  /** Where the very same content can be opened as a file. */
  storePath?: string | undefined;
  /** More may follow at any time. */
  live?: boolean | undefined;
}

async function readStore(claims: readonly Claimed<StoreFormat>[], path: string, scan: ScanBuilder): Promise<void> {
  for (const { by, claim } of claims) {
    scan.batcher.enter(by.origin);
    if (claim === "repeat" || (await by.format.read(path, new FileSink(scan)))) return scan.claim(by.origin.harness);
  }
}

/** Why some content is not read. The finder opens archives, so one that comes here is one that it could not see. */
function refusalOf(sample: Buffer, { onDisk }: LogInput): string | undefined {
  const archive = archiveKindOf(sample);
  if (archive)
    return onDisk
      ? `it is a ${archive} archive under a log's name, so it is not read; rename it, or give it as a path`
      : `it is a ${archive} archive, which is not read as one log; give it as a path`;
  const other = unsupportedKindOf(sample);
  return other && `it is compressed with ${other}, which is not read; unpack it, or use gzip, zstd or zip`;
}

/** What starts so is offered to no text format. */
const opensObject = (sample: Buffer): boolean => sample[0] === OPEN_BRACE && sample[1] === QUOTE;

async function readContent(input: Peeked, scan: ScanBuilder, { storePath, live = false }: ReadMode): Promise<void> {
  const { sample } = input;
  const refusal = refusalOf(sample, scan.input);
  if (refusal) return scan.unread(refusal);
  const formats = formatsOf(scan.parsers);
  const stores = claimsOn(formats.store, (format) => format.recognise(sample, scan.input.path));
  if (stores.length > 0) {
    if (storePath !== undefined) return readStore(stores, storePath, scan);
    const { withTemporaryCopy } = await import("../unwrap/temporary-copy.js");
    return withTemporaryCopy(input, (path) => readStore(stores, path, scan));
  }
  if (!opensObject(sample)) {
    const head = headText(sample);
    const claims = claimsOn(formats.text, (format) => format.recognise(head));
    const winner = scan.surest(claims);
    if (winner) {
      scan.batcher.enter(winner.by.origin);
      scan.claim(winner.by.origin.harness);
      return winner.claim === "repeat" ? undefined : winner.by.format.read(textOf(input), new FileSink(scan));
    }
    if (claims.length > 0 || isBinary(head)) return;
  }
  return decodeJson(input, scan, live);
}

/** Reads one log into `scan`, whatever it is wrapped in. Failures become problems: it never rejects. */
export async function readLog(chunks: Chunks, scan: ScanBuilder, mode: ReadMode = {}): Promise<void> {
  let raw: Peeked | undefined;
  let input: Peeked | undefined;
  try {
    raw = await Peeked.of(chunks);
    input = await decompressed(raw);
    await readContent(input, scan, input === raw ? mode : { live: mode.live });
  } catch (error) {
    scan.fail(error);
  } finally {
    await input?.return();
    if (raw !== input) await raw?.return();
  }
}

function mayBeJson(sample: Buffer, path: string, parsers: readonly Parser[]): boolean {
  const { store, text } = formatsOf(parsers);
  if (compressionOf(sample) || archiveKindOf(sample)) return false;
  if (claimsOn(store, (format) => format.recognise(sample, path)).length > 0) return false;
  if (opensObject(sample)) return true;
  const head = headText(sample);
  return !isBinary(head) && claimsOn(text, (format) => format.recognise(head)).length === 0;
}

/** Whether a file may be JSON as it stands, so that what is appended can be read alone. */
export const isAppendable = (path: string, parsers: readonly Parser[]): boolean =>
  mayBeJson(readHead(path), path, parsers);

/** Whether `readLog` would give a log that starts so straight to a `JsonFeed`. */
export const needsNoUnwrapping = (sample: Buffer, { input, parsers }: ScanBuilder): boolean =>
  !isUtf16(sample) && !unsupportedKindOf(sample) && mayBeJson(sample, input.path, parsers);

/**
 * Reads a file if it is JSON as it stands, as nearly every log is, without the promises that `readLog` makes for each chunk.
 * Gives the feed that it has used, and does nothing with any other file.
 */
async function readPlainJson<Feed extends Pick<ResumableFeed, "write" | "end">>(
  scan: ScanBuilder,
  range: Range | undefined,
  through: (feed: JsonFeed) => Feed,
): Promise<Feed | undefined> {
  let file: OpenFile | undefined;
  let feed: Feed | undefined;
  try {
    file = new OpenFile(bytesPathOf(scan.input), range);
    const head = file.read();
    if (head[0] !== OPEN_BRACE || !needsNoUnwrapping(sampleOf(head), scan)) return undefined;
    feed = through(new JsonFeed(head, scan, false));
    try {
      for (let chunk = head; chunk.length > 0 && feed.write(chunk); chunk = file.read())
        if (isTurnDue()) await setImmediate();
    } finally {
      feed.end();
    }
  } catch (error) {
    // Before there is a feed, `readLog` will meet the same error.
    if (feed) scan.fail(error);
  } finally {
    file?.close();
  }
  return feed;
}

/** Undefined if the log must be read in the usual way. */
async function scanResumable(input: LogInput, parsers: readonly Parser[]): Promise<Scan | undefined> {
  const { sizeBytes = 0, earlier } = input.resumable ?? {};
  const scanFrom = async (start: Start): Promise<Scan | undefined> => {
    const scan = new ScanBuilder(input, parsers);
    const range = { start: start.offset, end: undefined };
    return (await readPlainJson(scan, range, (feed) => new ResumableFeed(feed, scan, start, sizeBytes)))?.scan();
  };
  const start = earlier && startAfter(earlier, input.path);
  return (start && (await scanFrom(start))) ?? scanFrom(BEGINNING);
}

/** The content of stdin, a pipe or a log that a caller has in hand. */
export const streamOf = ({ content, path }: LogInput): Chunks => contentChunks(content ?? createReadStream(path));

export async function scanFile(input: LogInput, parsers: readonly Parser[]): Promise<Scan> {
  const resumable = input.resumable && (await scanResumable(input, parsers));
  if (resumable) return resumable;
  const scan = new ScanBuilder(input, parsers);
  const { onDisk, member, fault } = input;
  const path = bytesPathOf(input);
  if (!onDisk) await readLog(streamOf(input), scan);
  else if ((member || !fault) && !(await readPlainJson(scan, input.part, (feed) => feed)))
    await readLog(fileChunks(path, input.part), scan, { storePath: path });
  if (fault?.code === "unread-file") scan.unread(fault.message);
  else if (fault) scan.fail(new TollbookError(fault.code, fault.message));
  return input.part ? { ...scan.scan(), lines: scan.line } : scan.scan();
}

/** Reads files on this thread, giving a scan for each in the same order. */
export const scanFiles = (files: readonly LogInput[], parsers: readonly Parser[]): Promise<Scan[]> =>
  pLimit(FILES_AT_ONCE).map(files, (input) => scanFile(input, parsers));
