import type { ObservationKind } from "../contract/observation-fields.js";
import { DAY_MS } from "../contract/values.js";
import { type Added, type Batch, type Given, NO_ORIGIN, type Origin } from "./batch.js";
import { BatchWriter } from "./pack.js";

/** Bound what is held unfinished, whatever the size of the file. */
const PENDING_OBSERVATIONS = 4096;
const OPEN_BATCHES = 256;

/** Sorts one file's observations into batches, by format and session. */
export class Batcher {
  readonly #batches: Batch[] = [];
  readonly #writers = new Map<unknown, BatchWriter>();
  #origin = NO_ORIGIN;
  /** Keeps apart the writers of formats that take turns. */
  #turn: string | undefined;
  #lastWriter: BatchWriter | undefined;
  #lastKey: unknown = "";
  #pending = 0;

  get origin(): Origin {
    return this.#origin;
  }

  /** Credits what follows to a format. */
  enter(origin: Origin): void {
    this.#flush();
    if (origin !== NO_ORIGIN) this.#origin = origin;
    this.#turn = undefined;
  }

  /** The same for one of several harnesses whose records are mixed. The batches of the others stay open. */
  switchTo(origin: Origin): void {
    if (origin !== this.#origin) this.#lastWriter = undefined;
    this.#origin = origin;
    this.#turn = origin.harness;
  }

  add(kind: ObservationKind, given: Given, added: Added, unknown: string[]): void {
    // With no session, a batch to a day keeps families small.
    const key = given.session ?? Math.floor(added.timeMs / DAY_MS);
    const writer = this.#lastWriter && key === this.#lastKey ? this.#lastWriter : this.#writerFor(key);
    writer.add(kind, given, added, unknown);
    if (++this.#pending >= PENDING_OBSERVATIONS) this.#flush();
  }

  /** All batches so far. More can be added afterwards. */
  batches(): Batch[] {
    this.#flush();
    return [...this.#batches];
  }

  /** The same, but the last ones stay open. Asking after every line would otherwise leave a batch for each, which is slow to unpack. */
  peek(): Batch[] {
    return this.#batches.concat([...this.#writers.values()].flatMap((writer) => writer.soFar() ?? []));
  }

  /** Closes the open batches, and gives the number of all so far. */
  close(): number {
    this.#flush();
    return this.#batches.length;
  }

  /** Drops all but the first `kept` batches. */
  clear(kept = 0): void {
    this.#flush();
    this.#batches.length = kept;
  }

  #writerFor(key: unknown): BatchWriter {
    const name = this.#turn === undefined ? key : `${this.#turn} ${key}`;
    let writer = this.#writers.get(name);
    if (!writer) {
      if (this.#writers.size >= OPEN_BATCHES) this.#flush();
      writer = new BatchWriter(this.#origin);
      this.#writers.set(name, writer);
    }
    this.#lastKey = key;
    this.#lastWriter = writer;
    return writer;
  }

  #flush(): void {
    if (this.#writers.size === 0) return;
    for (const writer of this.#writers.values()) {
      const batch = writer.finish();
      if (batch) this.#batches.push(batch);
    }
    this.#writers.clear();
    this.#lastWriter = undefined;
    this.#pending = 0;
  }
}
