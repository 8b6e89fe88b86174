import { createReadStream } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Parser, StoreFormat, TextFormat } from "../contract/parser.js";
import { asBytes } from "./bytes.js";
import {
  CHUNK_BYTES,
  type Chunks,
  contentChunks,
  fileChunks,
  type LogContent,
  Peeked,
  readHead,
  TEXT_BYTES,
} from "./chunks.js";
import { claimantsOf, soleClaimant } from "./claimants.js";
import { type Claimant, Collector, type LogInput } from "./collector.js";
import { compressionOf, decompress } from "./decompress.js";
import { JsonScanner } from "./json/scanner.js";
import type { Scan } from "./scan.js";

const UTF8_BOM_BYTES = 3;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what text never holds
const BINARY = /[\x01-\x06\x0e-\x1a\x1c-\x1f]/;

const isBinary = (head: string): boolean => BINARY.test(head) && !head.includes('{"');

interface ScanOptions {
  parsers: readonly Parser[];
  /** More may follow at any time, so a last line counts as soon as it is whole. */
  live?: boolean;
}

async function* decoded(chunks: Chunks, encoding: string): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += TEXT_BYTES)
      yield decoder.decode(chunk.subarray(at, at + TEXT_BYTES), { stream: true });
  }
  yield decoder.decode();
}

async function readStore(stores: Claimant<StoreFormat>[], path: string, collector: Collector): Promise<void> {
  for (const claimant of stores) {
    collector.enter(claimant);
    if (await claimant.format.read(path, collector)) return collector.claim();
  }
}

async function readJson(
  input: Peeked,
  encoding: string | null,
  collector: Collector,
  options: ScanOptions,
): Promise<void> {
  const scanner = new JsonScanner(collector, options.parsers, options.live);
  const transcoded = encoding?.startsWith("utf-16");
  let start = encoding === "utf-8" ? UTF8_BOM_BYTES : 0;
  try {
    for await (const chunk of transcoded ? contentChunks(decoded(input, encoding as string)) : input) {
      for (; start < chunk.length; start += CHUNK_BYTES)
        scanner.write(asBytes(chunk.subarray(start, start + CHUNK_BYTES)));
      start = 0;
      if (scanner.givenUp) return;
      if (options.live) scanner.takeWholeLastLine();
    }
  } finally {
    scanner.end();
  }
}

async function readContent(
  input: Peeked,
  storePath: string | undefined,
  collector: Collector,
  options: ScanOptions,
): Promise<void> {
  const { sample } = input;
  const claimants = claimantsOf(options.parsers);
  const stores = claimants.store.filter(({ format }) => format.recognise(sample, collector.path));
  if (stores.length > 0) {
    if (storePath !== undefined) return readStore(stores, storePath, collector);
    const { withTemporaryCopy } = await import("./temporary-copy.js");
    return withTemporaryCopy(input, (path) => readStore(stores, path, collector));
  }

  const encoding = getBOMEncoding(sample);
  if (sample.toString("latin1", 0, 2) !== '{"') {
    const head = new TextDecoder(encoding ?? "utf-8").decode(sample);
    const recognised = claimants.text.filter(({ format }) => format.recognise(head));
    const claimant = soleClaimant<TextFormat>(recognised, collector);
    if (claimant) {
      collector.enter(claimant);
      collector.claim();
      return claimant.format.read(decoded(input, encoding ?? "utf-8"), collector);
    }
    if (recognised.length > 0 || isBinary(head)) return;
  }
  return readJson(input, encoding, collector, options);
}

/** Reads one log into `collector`, whatever it is wrapped in. Failures become problems: it never rejects. */
export async function readLog(
  chunks: Chunks,
  storePath: string | undefined,
  collector: Collector,
  options: ScanOptions,
): Promise<void> {
  let raw: Peeked | undefined;
  let input: Peeked | undefined;
  try {
    raw = await Peeked.of(chunks);
    const expanded = decompress(raw);
    input = expanded ? await Peeked.of(expanded) : raw;
    await readContent(input, expanded ? undefined : storePath, collector, options);
  } catch (error) {
    collector.fail(error);
  } finally {
    await input?.return();
    if (raw !== input) await raw?.return();
  }
}

/** Whether a file may be JSON as it stands, so that what is appended can be read alone. */
export function isAppendable(path: string, parsers: readonly Parser[]): boolean {
  const head = readHead(path);
  const { store, text } = claimantsOf(parsers);
  const headText = new TextDecoder(getBOMEncoding(head) ?? "utf-8").decode(head);
  return (
    !compressionOf(head) &&
    !isBinary(headText) &&
    !store.some(({ format }) => format.recognise(head, path)) &&
    !text.some(({ format }) => format.recognise(headText))
  );
}

/** Reads text, bytes or a stream. */
export async function scanContent(content: LogContent, input: LogInput, parsers: readonly Parser[]): Promise<Scan> {
  const collector = new Collector(input, parsers);
  await readLog(contentChunks(content), undefined, collector, { parsers });
  return collector.scan();
}

/** Reads a regular file or, if it is not `onDisk`, a pipe. */
export async function scanFile(input: LogInput, parsers: readonly Parser[]): Promise<Scan> {
  if (!input.onDisk) return scanContent(createReadStream(input.path), input, parsers);
  const collector = new Collector(input, parsers);
  await readLog(fileChunks(input.path), input.path, collector, { parsers });
  return collector.scan();
}
