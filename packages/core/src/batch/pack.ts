import { PbfWriter } from "pbf";
import { lastName } from "../contract/names.js";
import { DAY_MS, text } from "../contract/values.js";
import { type Batch, type Context, FLAG } from "./batch.js";
import type { Draft, GivenContext } from "./draft.js";

export type Origin = Pick<Batch, "harness" | "format" | "revision">;

/**
 * Two FNV-1a hashes in one whole number of 52 bits. A collision only joins two families, but with
 * 32 bits a million ids would have enough of them to join a year's days into one.
 */
function hash(key: string): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x2f0b4c47;
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

function checkedContext(given: GivenContext): Context {
  const context = given.map((value, at) => (at === given.length - 1 ? (value ?? null) : text(value))) as Context;
  context[10] ??= context[9] && lastName(context[9]);
  return context;
}

/** Most batches are smaller than the cost of growing a buffer for them, so buffers are used again. */
const spareBuffers: PbfWriter[] = [];

const takeBuffer = (): PbfWriter => spareBuffers.pop() ?? new PbfWriter(new Uint8Array(4096));

/** Packs observations into one batch. */
export class BatchWriter {
  readonly #origin: Origin;
  readonly #contexts = new Map<string, number>();
  readonly #links: number[] = [];
  readonly #ids: string[] = [];
  readonly #numbers = takeBuffer();
  #given: GivenContext | null = null;
  #context = 0;
  /** Of the observation added last. Its counts end the numbers, so a fuller copy can write over them. */
  #flags = 0;
  #flagsAt = 0;
  #countsAt = 0;
  #firstMs = Number.POSITIVE_INFINITY;
  #lastMs = Number.NEGATIVE_INFINITY;
  #measured = false;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  /** `timeMs` is the draft's own time or, if it has none, the file's. Adds nothing if it throws. */
  add(draft: Draft, timeMs: number, line: number): void {
    const { id, input, cacheRead, cacheWrite, output, reportedUsd } = draft;
    const flags =
      draft.flags | (draft.timeMs === null ? FLAG.fileTime : 0) | (reportedUsd === null ? 0 : FLAG.reported);
    const sameContext = this.#isIn(draft.context);
    if (!sameContext) this.#enter(draft.context);

    if (!sameContext || !draft.completesPrevious || !this.#reopenLast(id, flags)) this.#begin(id, flags, timeMs, line);
    const numbers = this.#numbers;
    numbers.writeVarint(input);
    numbers.writeVarint(cacheRead);
    numbers.writeVarint(cacheWrite);
    numbers.writeVarint(output);
    numbers.writeVarint(Math.min(draft.cacheWriteLong, cacheWrite));
    numbers.writeVarint(Math.min(draft.reasoning, output));
    numbers.writeVarint(draft.webSearches);
    if (reportedUsd !== null) numbers.writeDouble(reportedUsd);
    this.#measured ||= input + cacheRead + cacheWrite + output > 0;
  }

  /** Undefined if nothing was added. The writer cannot be used again. */
  finish(): Batch | undefined {
    const numbers = this.#numbers;
    const names = `[${[...this.#contexts.keys()].join(",")}]\n${this.#ids.join("\n")}`;
    const namesBytes = Buffer.byteLength(names);
    const body = Buffer.allocUnsafeSlow(4 + namesBytes + numbers.pos);
    body.writeUInt32LE(namesBytes);
    body.write(names, 4);
    body.set(numbers.buf.subarray(0, numbers.pos), 4 + namesBytes);
    numbers.pos = 0;
    spareBuffers.push(numbers);
    if (this.#ids.length === 0) return undefined;

    const { harness, format, revision } = this.#origin;
    const links = new Float64Array(this.#links);
    return {
      harness,
      format,
      revision,
      firstMs: this.#firstMs,
      lastMs: this.#lastMs,
      measured: this.#measured,
      links,
      body,
    };
  }

  #isIn(context: GivenContext): boolean {
    const given = this.#given;
    if (given === null) return false;
    for (let at = 0; at < given.length; at++) if (given[at] !== context[at]) return false;
    return true;
  }

  #enter(given: GivenContext): void {
    const context = checkedContext(given);
    const json = JSON.stringify(context);
    let index = this.#contexts.get(json);
    if (index === undefined) {
      index = this.#contexts.size;
      this.#contexts.set(json, index);
      for (const key of context.slice(0, 3) as (string | null)[]) if (key !== null) this.#links.push(hash(key));
    }
    this.#context = index;
    this.#given = given;
  }

  #begin(id: string, flags: number, timeMs: number, line: number): void {
    const numbers = this.#numbers;
    this.#links.push(hash(id));
    this.#ids.push(id.includes("\n") ? id.replaceAll("\n", " ") : id);
    this.#flags = flags;
    this.#flagsAt = numbers.pos;
    numbers.writeVarint(flags);
    numbers.writeVarint(this.#context);
    numbers.writeVarint(Math.max(0, line));
    // In two parts, each a small integer, which V8 handles without allocating.
    const day = Math.floor(timeMs / DAY_MS) | 0;
    numbers.writeVarint(day);
    numbers.writeVarint((timeMs - day * DAY_MS) | 0);
    this.#countsAt = numbers.pos;
    this.#firstMs = Math.min(this.#firstMs, timeMs);
    this.#lastMs = Math.max(this.#lastMs, timeMs);
  }

  /** Makes ready to write over the last observation's counts, if it differs in no flag but the lower bound. */
  #reopenLast(id: string, flags: number): boolean {
    if ((this.#flags | FLAG.lowerBound) !== (flags | FLAG.lowerBound) || id !== this.#ids.at(-1)) return false;
    // That flag is in the first byte, so the length stays as it is.
    this.#numbers.pos = this.#flagsAt;
    this.#numbers.writeVarint(flags);
    this.#numbers.pos = this.#countsAt;
    return true;
  }
}
