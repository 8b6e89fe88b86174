import { KIB, MIB } from "../limits.js";

/** With Node's own ways to make a string, which spare the choice of an encoding that is half of `toString`'s cost. */
export interface Bytes extends Buffer {
  latin1Slice(start: number, end: number): string;
  utf8Slice(start: number, end: number): string;
}

export const asBytes = (array: Uint8Array): Bytes =>
  (Buffer.isBuffer(array) ? array : Buffer.from(array.buffer, array.byteOffset, array.length)) as Bytes;

let lastWhole: Uint8Array | undefined;
let lastMemory: ArrayBufferLike;

/** `subarray` without the cost of making a `Buffer`, or of asking the same one for its memory again. */
export function partOf(bytes: Uint8Array, start: number, end: number): Uint8Array {
  if (bytes !== lastWhole) {
    lastWhole = bytes;
    lastMemory = bytes.buffer;
  }
  return new Uint8Array(lastMemory, bytes.byteOffset + start, end - start);
}

const SMALLEST_BYTES = 16 * KIB;
/** A buffer above this size is not kept for its next use. */
const LARGEST_KEPT_BYTES = 8 * MIB;
const NO_BYTES = asBytes(Buffer.alloc(0));

/** Fresh memory costs more than filling it does, so the largest buffer in use goes from one holder to the next. */
let spare = NO_BYTES;

/** Bytes that arrive in pieces. */
export class HeldBytes {
  /** Valid up to `length`, and until the next change. */
  bytes = NO_BYTES;
  length = 0;

  add(source: Uint8Array, start = 0, end = source.length): void {
    const length = this.length + end - start;
    if (length > this.bytes.length) this.#grow(length);
    this.bytes.set(partOf(source, start, end), this.length);
    this.length = length;
  }

  clear(): void {
    if (this.bytes.length > spare.length && this.bytes.length <= LARGEST_KEPT_BYTES) spare = this.bytes;
    this.bytes = NO_BYTES;
    this.length = 0;
  }

  /** All of it, one byte to a character, leaving none. */
  takeText(): string {
    const text = this.bytes.latin1Slice(0, this.length);
    this.clear();
    return text;
  }

  #grow(length: number): void {
    const grown =
      spare.length >= length ? spare : asBytes(Buffer.allocUnsafeSlow(Math.max(SMALLEST_BYTES, 2 * length)));
    if (grown === spare) spare = NO_BYTES;
    if (this.length > 0) grown.set(partOf(this.bytes, 0, this.length));
    this.bytes = grown;
  }
}
