import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Batch } from "../batch/batch.js";
import { supersede } from "../batch/supersede.js";
import type { LogFile } from "../contract/observation.js";
import type { Parser } from "../contract/parser.js";
import { errorCode } from "../errors.js";
import type { FoundFile } from "../find/finder.js";
import { CHUNK_BYTES } from "../read/chunks.js";
import { IGNORED, type Log, type Scan } from "../read/scan.js";
import { isAppendable, scanFile } from "../read/scan-log.js";
import { LiveLog } from "./live-log.js";

/** Compared at both ends of what has been read, to tell an append from a rewrite. */
const EDGE_BYTES = 4096;
/** Fewer bytes than this may be the start of any format's signature. */
const SIGNATURE_BYTES = 128;

interface Position {
  log: LiveLog;
  inode: number;
  offset: number;
  edges: Buffer;
}

function readAt(descriptor: number, offset: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafeSlow(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, offset));
}

function edgesAt(descriptor: number, offset: number): Buffer {
  const length = Math.min(offset, EDGE_BYTES);
  return Buffer.concat([readAt(descriptor, 0, length), readAt(descriptor, offset - length, length)]);
}

const describe = ({ labels, launchModel, replay }: LogFile): string =>
  JSON.stringify([[...labels], launchModel, replay]);

/** A file that may grow, shrink, be replaced or go. Whatever it once showed stays counted. */
export class FollowedFile {
  readonly #parsers: readonly Parser[];
  #found: FoundFile;
  #file: LogFile;
  /** The file as the holder of what it has lost: to `reconcile`, that is another file. */
  #formerFile: LogFile;
  #stamp: string | undefined;
  #scan: Scan | undefined;
  #lost: Batch[] = [];
  #position: Position | undefined;

  /** With a `scan` from an ordinary read, the file is read afresh when it first changes. */
  constructor(found: FoundFile, parsers: readonly Parser[], scan?: Scan) {
    this.#parsers = parsers;
    this.#found = found;
    this.#file = found.file;
    this.#formerFile = { ...found.file };
    this.#scan = scan;
    this.#stamp = scan && found.stamp;
  }

  get logs(): Log[] {
    if (!this.#scan) return [];
    const { root } = this.#found;
    const current = { file: this.#file, root, scan: this.#scan };
    if (this.#lost.length === 0) return [current];
    return [
      current,
      {
        file: this.#formerFile,
        root,
        scan: { status: "read", harnesses: [], batches: this.#lost, problems: [], superseded: true },
      },
    ];
  }

  /** Frees the reader. If the file changes again, it is read from its start. */
  rest(): void {
    this.#position = undefined;
  }

  /** Reads what is new, and says whether anything may have changed. */
  async update(found: FoundFile): Promise<boolean> {
    const relabelled = describe(found.file) !== describe(this.#file);
    if (relabelled) [this.#file, this.#formerFile] = [found.file, { ...found.file }];
    if (found.stamp === this.#stamp) return relabelled;
    const touched = found.modifiedMs !== this.#found.modifiedMs;
    this.#found = found;
    this.#stamp = found.stamp;

    const before = this.#position;
    const earlier = this.#scan?.batches ?? [];
    const scan = (await this.#readAdded(touched)) ?? (await scanFile(found, this.#parsers));
    if (!before || before !== this.#position) this.#lost = supersede([...this.#lost, ...earlier], scan.batches).lost;
    this.#scan = scan;
    return true;
  }

  /** Undefined if the file must be read whole: it is compressed or a database, or it cannot be opened. */
  async #readAdded(touched: boolean): Promise<Scan | undefined> {
    const found = this.#found;
    let position = this.#position;
    this.#position = undefined;
    let descriptor: number | undefined;
    try {
      descriptor = openSync(found.path, "r");
      const { ino, size } = fstatSync(descriptor);
      const grew =
        position?.inode === ino &&
        position.offset >= SIGNATURE_BYTES &&
        (size > position.offset || (size === position.offset && !touched));
      if (!position || !grew || !edgesAt(descriptor, position.offset).equals(position.edges)) {
        if (!isAppendable(found.path, this.#parsers)) return undefined;
        position = { log: new LiveLog(found, this.#parsers), inode: ino, offset: 0, edges: Buffer.alloc(0) };
      }
      // No further than the size that goes with the stamp, so that a later append shows as growth.
      while (position.offset < found.sizeBytes) {
        const chunk = readAt(descriptor, position.offset, Math.min(CHUNK_BYTES, found.sizeBytes - position.offset));
        if (chunk.length === 0) break;
        position.offset += chunk.length;
        await position.log.write(chunk, found.modifiedMs);
      }
      position.edges = edgesAt(descriptor, position.offset);
      this.#position = position;
      return position.log.scan();
    } catch (error) {
      // A file deleted since it was seen keeps what it showed.
      return errorCode(error) === "ENOENT" ? (this.#scan ?? IGNORED) : undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}
