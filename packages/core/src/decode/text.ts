import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { ScanBuilder } from "../read/scan-builder.js";
import { CHUNK_BYTES, type Chunks, contentChunks, type Peeked, TEXT_BYTES } from "../unwrap/chunks.js";
import { asBytes } from "./bytes.js";
import { JsonScanner } from "./scanner.js";

const UTF8_BOM_BYTES = 3;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what a terminal's output has few of
const CONTROLS = /[\x01-\x06\x10-\x1a\x1c-\x1f]/g;
/** Compressed data has twice this share of such characters and NULs, and a program far more. */
const BINARY_SHARE = 0.04;

/** Build output may hold control characters, and a log NULs, but only a binary file is thick with both. */
export function isBinary(head: string): boolean {
  const controls = head.match(CONTROLS)?.length ?? 0;
  if (controls === 0 || !head.includes("\0") || /\{"[\w$]+":/.test(head)) return false;
  return controls + head.split("\0").length > BINARY_SHARE * head.length;
}

export const headText = (head: Uint8Array): string => new TextDecoder(getBOMEncoding(head) ?? "utf-8").decode(head);

/** The input as text, in the encoding that its BOM names. */
export async function* textOf(input: Peeked): AsyncIterable<string> {
  const decoder = new TextDecoder(getBOMEncoding(input.sample) ?? "utf-8");
  for await (const chunk of input) {
    for (let at = 0; at < chunk.length; at += TEXT_BYTES)
      yield decoder.decode(chunk.subarray(at, at + TEXT_BYTES), { stream: true });
  }
  yield decoder.decode();
}

export const isUtf16 = (head: Uint8Array): boolean => getBOMEncoding(head)?.startsWith("utf-16") === true;

/** Takes the chunks of a log in UTF-8, and reads their JSON values. In a `live` one, a last line counts as soon as it is whole. */
export class JsonFeed {
  readonly #scanner: JsonScanner;
  readonly #live: boolean;
  readonly #growing: boolean;
  #start: number;

  /** `head` is how the log starts. */
  constructor(head: Uint8Array, scan: ScanBuilder, live: boolean) {
    this.#live = live;
    this.#growing = (scan.input.growing ?? false) && scan.input.part?.end === undefined;
    this.#scanner = new JsonScanner(scan, live || this.#growing);
    this.#start = getBOMEncoding(head) === "utf-8" ? UTF8_BOM_BYTES : 0;
  }

  get isBetweenLines(): boolean {
    return !this.#scanner.isUnfinished;
  }

  get mayStartAfresh(): boolean {
    return this.#scanner.mayStartAfresh;
  }

  /** Gives the next line its number in the file. */
  moveTo(line: number): void {
    this.#scanner.moveTo(line);
  }

  /** False once nothing more can be learnt from the log. */
  write(chunk: Uint8Array): boolean {
    const isWhole = this.#start === 0 && chunk.length <= CHUNK_BYTES;
    for (let start = this.#start; start < chunk.length; start += CHUNK_BYTES)
      this.#scanner.write(asBytes(isWhole ? chunk : chunk.subarray(start, start + CHUNK_BYTES)));
    this.#start = 0;
    return this.#goesOn();
  }

  /** The same for a line that is already decoded. */
  add(value: object): boolean {
    this.#scanner.takeDecoded(value);
    return this.#goesOn();
  }

  end(): void {
    if (this.#growing) this.#scanner.pause();
    else this.#scanner.end();
  }

  #goesOn(): boolean {
    if (this.#scanner.givenUp) return false;
    if (this.#live) this.#scanner.pause();
    return true;
  }
}

/** Reads the JSON values in the input, in the encoding that its BOM names. */
export async function decodeJson(input: Peeked, scan: ScanBuilder, live: boolean): Promise<void> {
  const feed = new JsonFeed(input.sample, scan, live);
  const chunks: Chunks = isUtf16(input.sample) ? contentChunks(textOf(input)) : input;
  try {
    for await (const chunk of chunks) if (!feed.write(chunk)) return;
  } finally {
    feed.end();
  }
}
