import { KIB, LIMITS, MIB } from "../limits.js";
import { asBytes, partOf } from "./bytes.js";

/** Small enough to stay in the processor's cache, and large enough for a hundred lines. */
const USUAL_BYTES = 256 * KIB;
/** Words are read this far past the end. */
const SLACK_BYTES = 32;
/** Bounds the work that one comparison can waste. */
const LONGEST_MATCH = 4 * KIB;

/** V8 reads with fewer checks from a buffer that never changes, so it has room for any document. Only the part in use takes memory. */
const bytes = asBytes(Buffer.allocUnsafeSlow(LIMITS.wholeDocumentBytes + MIB));
const view = new DataView(bytes.buffer);

/** Compares eight bytes as doubles. Valid JSON is never a zero, which would equal -0. */
const repeatsEight = (at: number, distance: number): boolean =>
  view.getFloat64(at, true) === view.getFloat64((at - distance) | 0, true);

/** The lines decoded last, end to end, so that each can be compared with those before it. */
class RecentLines {
  readonly bytes = bytes;
  readonly view = view;
  /** Rises when the buffer starts again. A place in it holds only within a lap. */
  lap = 0;
  /** The values decoded in this lap. V8 stores new values more cheaply in a new list than in old objects. */
  values: unknown[] = [null];
  end = 0;
  /** What the last comparison found: up to `matchEnd`, the bytes are those that stand `distance` before them. */
  matchEnd = 0;
  distance = 0;

  /** Gives the place of the copy, or -1 if there is no room for it. */
  append(source: Uint8Array, start: number, end: number): number {
    const neededBytes = end - start + SLACK_BYTES;
    if (neededBytes > bytes.length) return -1;
    if (this.end + neededBytes > USUAL_BYTES) {
      this.lap++;
      this.values = [null];
      this.end = 0;
    }
    const at = this.end;
    bytes.set(partOf(source, start, end), at);
    this.end = at + end - start;
    bytes[this.end] = 0;
    this.matchEnd = 0;
    return at;
  }

  /** Finds how far the bytes from `start` repeat those from `earlier`. */
  compare(start: number, earlier: number): void {
    const distance = (start - earlier) | 0;
    const limit = Math.min(this.end, start + LONGEST_MATCH) | 0;
    let at = start | 0;
    while (repeatsEight(at, distance)) {
      at = (at + 8) | 0;
      if (!repeatsEight(at, distance)) break;
      at = (at + 8) | 0;
      if (at >= limit) break;
    }
    let difference = view.getInt32(at, true) ^ view.getInt32((at - distance) | 0, true);
    if (difference === 0) {
      at = (at + 4) | 0;
      difference = view.getInt32(at, true) ^ view.getInt32((at - distance) | 0, true);
    }
    this.distance = distance;
    this.matchEnd = Math.min(limit, at + (Math.max(0, 31 - Math.clz32(difference & -difference)) >> 3)) | 0;
  }

  /** Whether some byte text stands at a place. */
  has(text: string, at: number): boolean {
    for (let offset = 0; offset < text.length; offset++)
      if (view.getUint8(at + offset) !== text.charCodeAt(offset)) return false;
    return true;
  }
}

export const recent = new RecentLines();
