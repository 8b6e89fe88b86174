import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { asBytes } from "../decode/bytes.js";
import { OPEN_BRACE } from "../decode/characters.js";
import { KIB } from "../limits.js";

/** Bytes in pieces. A piece is valid only until the next one is asked for. */
export type Chunks = AsyncIterable<Uint8Array>;

export type Range = { start: number; end: number | undefined };

/** Small enough to be in the processor's cache when it is scanned. */
export const CHUNK_BYTES = 256 * KIB;
/** Text is made so much at a time. What is parsed from more would outlive the young generation. */
export const TEXT_BYTES = 32 * KIB;
const HEAD_BYTES = 4 * KIB;
/** Reads are synchronous, which is twice as fast, so the event loop is given a turn after this many. */
const READS_PER_TURN = 128;

/** A large buffer usually starts 16 bytes into a page, and some AMD processors copy to such a place at a quarter of their speed. */
const CHUNK_OFFSET = 48;

const NO_BYTES = Buffer.alloc(0);
const spareBuffers: Buffer[] = [];
let reads = 0;

/** A regular file or a part of one, through a buffer that is used again for the next file. */
export class FileChunks implements Chunks {
  constructor(
    readonly path: string,
    readonly part: Range | undefined,
  ) {}

  async *[Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    const file = new OpenFile(this.path, this.part);
    try {
      for (let chunk = file.read(); chunk.length > 0; chunk = file.read()) {
        yield chunk;
        if (isTurnDue()) await setImmediate();
      }
    } finally {
      file.close();
    }
  }
}

export const fileChunks = (path: string, part?: Range): Chunks => new FileChunks(path, part);

/** Whether the event loop should be given a turn before the next read. */
export function isTurnDue(): boolean {
  if (reads < READS_PER_TURN) return false;
  reads = 0;
  return true;
}

/** The same chunks, with no promise for each. */
export class OpenFile {
  readonly #descriptor: number;
  readonly #buffer: Buffer;
  readonly #part: Range | undefined;
  #at: number;

  constructor(path: string, part: Range | undefined) {
    this.#descriptor = openSync(path, "r");
    this.#buffer = spareBuffers.pop() ?? Buffer.allocUnsafeSlow(CHUNK_OFFSET + CHUNK_BYTES).subarray(CHUNK_OFFSET);
    this.#part = part;
    this.#at = part?.start ?? 0;
  }

  /** Empty at the end. */
  read(): Buffer {
    reads++;
    const part = this.#part;
    const most = part?.end === undefined ? CHUNK_BYTES : Math.min(CHUNK_BYTES, part.end - this.#at);
    const length = readSync(this.#descriptor, this.#buffer, 0, most, part ? this.#at : null);
    this.#at += length;
    return length === CHUNK_BYTES ? this.#buffer : length === 0 ? NO_BYTES : this.#buffer.subarray(0, length);
  }

  close(): void {
    closeSync(this.#descriptor);
    spareBuffers.push(this.#buffer);
  }
}

/** A file's first bytes. None if it cannot be read: reading it in earnest will say why. */
export function readHead(path: string, head: Buffer = Buffer.allocUnsafe(HEAD_BYTES)): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return head.subarray(0, readSync(descriptor, head));
  } catch {
    return NO_BYTES;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Text or bytes, whole or as a Node or web stream. */
export type LogContent = string | Uint8Array | AsyncIterable<string | Uint8Array> | Iterable<string | Uint8Array>;

export async function* contentChunks(content: LogContent): Chunks {
  let heldSurrogate = "";
  for await (const piece of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
    if (typeof piece !== "string") {
      yield piece;
      continue;
    }
    const whole = heldSurrogate + piece;
    heldSurrogate = /[\ud800-\udbff]/.test(whole.slice(-1)) ? whole.slice(-1) : "";
    yield Buffer.from(heldSurrogate ? whole.slice(0, -1) : whole);
  }
}

/** Whether a log's first bytes are enough to recognise a format by. A brace is: JSON is recognised as it goes, and may be live. */
export const isEnoughHead = (head: Buffer): boolean =>
  head.length >= HEAD_BYTES || head[0] === OPEN_BRACE || head.includes(OPEN_BRACE);

/** The part of a head that every way of cutting the input gives alike. */
export const sampleOf = (head: Buffer): Buffer => (head.length > HEAD_BYTES ? head.subarray(0, HEAD_BYTES) : head);

/** Chunks whose first bytes have been looked at, and are still to come. */
export class Peeked implements Chunks, AsyncIterator<Uint8Array> {
  readonly #rest: AsyncIterator<Uint8Array>;
  #headGiven = false;

  private constructor(
    readonly head: Buffer,
    rest: AsyncIterator<Uint8Array>,
  ) {
    this.#rest = rest;
  }

  /** Waits for enough to recognise a format by. */
  static async of(chunks: Chunks): Promise<Peeked> {
    const rest = chunks[Symbol.asyncIterator]();
    let head: Buffer = NO_BYTES;
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      head = head.length === 0 ? asBytes(next.value) : Buffer.concat([head, next.value]);
      if (isEnoughHead(head)) break;
      head = Buffer.from(head);
    }
    return new Peeked(head, rest);
  }

  get sample(): Buffer {
    return sampleOf(this.head);
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  next(): Promise<IteratorResult<Uint8Array>> {
    if (this.#headGiven) return this.#rest.next();
    this.#headGiven = true;
    return Promise.resolve({ done: false, value: this.head });
  }

  async return(): Promise<IteratorResult<Uint8Array>> {
    await this.#rest.return?.();
    return { done: true, value: undefined };
  }
}
