import { PbfWriter } from "pbf";
import { lastName } from "../contract/names.js";
import type { ObservationKind } from "../contract/observation.js";
import type { Observed } from "../contract/parser.js";
import { NO_TOKENS } from "../contract/tokens.js";
import { amount, count, text } from "../contract/values.js";
import { type Batch, type Context, DAY_MS, DETAILS, FLAG, KINDS, LAUNCH_MODELS } from "./batch.js";

export type Origin = Pick<Batch, "harness" | "format" | "revision">;

/** Where and when an observation was made. */
interface Stamp {
  timeMs: number;
  fileTime: boolean;
  line: number;
  table: string | null;
}

const NEWLINE = 0x0a;
const SPACE = 0x20;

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

/** As given, to compare the next observation's with. */
function givenContext(observed: Observed, table: string | null): unknown[] {
  const {
    session,
    parent,
    link,
    agent,
    model,
    priceId,
    provider,
    serviceTier,
    region,
    directory,
    project,
    branch,
    note,
  } = observed;
  return [
    session,
    parent,
    link,
    agent,
    model,
    priceId,
    provider,
    serviceTier,
    region,
    directory,
    project,
    branch,
    table,
    note,
  ];
}

function hasContext(observed: Observed, table: string | null, given: readonly unknown[]): boolean {
  return (
    observed.session === given[0] &&
    observed.parent === given[1] &&
    observed.link === given[2] &&
    observed.agent === given[3] &&
    observed.model === given[4] &&
    observed.priceId === given[5] &&
    observed.provider === given[6] &&
    observed.serviceTier === given[7] &&
    observed.region === given[8] &&
    observed.directory === given[9] &&
    observed.project === given[10] &&
    observed.branch === given[11] &&
    table === given[12] &&
    observed.note === given[13]
  );
}

function checkedContext(given: readonly unknown[]): Context {
  const context = given.map((value, at) => (at === given.length - 1 ? (value ?? null) : text(value))) as Context;
  context[10] ??= context[9] && lastName(context[9]);
  return context;
}

function positionIn(choices: readonly string[], choice: string | undefined): number {
  const position = choice === undefined || choice === choices[0] ? 0 : choices.indexOf(choice);
  if (position < 0) throw new TypeError(`expected one of ${choices.join(", ")}`);
  return position;
}

function flagsOf(kind: ObservationKind, observed: Observed): number {
  return (
    positionIn(KINDS, kind) |
    (positionIn(DETAILS, observed.detail) << FLAG.detailShift) |
    (positionIn(LAUNCH_MODELS, observed.launchModel) << FLAG.launchModelShift) |
    (observed.lowerBound ? FLAG.lowerBound : 0)
  );
}

/** Most batches are smaller than the cost of growing a buffer for them, so buffers are used again. */
const spareBuffers: PbfWriter[] = [];

const takeBuffer = (): PbfWriter => spareBuffers.pop() ?? new PbfWriter(new Uint8Array(4096));

/**
 * Packs observations into one batch, checking them on the way. All goes straight into bytes: an id
 * can be a slice of the chunk that it was read from, and keeping it would keep the chunk.
 */
export class BatchWriter {
  readonly #origin: Origin;
  readonly #contexts = new Map<string, number>();
  readonly #links: number[] = [];
  readonly #ids = takeBuffer();
  readonly #numbers = takeBuffer();
  /** The observation added last. Its counts end the numbers, so a fuller copy can write over them. */
  #last = { id: "", flags: 0, flagsAt: 0, countsAt: 0 };
  #given: readonly unknown[] = [];
  #context = -1;
  #firstMs = Number.POSITIVE_INFINITY;
  #lastMs = Number.NEGATIVE_INFINITY;
  #measured = false;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  /** Adds nothing if it throws. */
  add(kind: ObservationKind, observed: Observed, stamp: Stamp): void {
    const id = text(observed.id);
    if (id === null) throw new TypeError("an observation needs an id");
    const tokens = observed.tokens ?? NO_TOKENS;
    const input = count(tokens.input);
    const cacheRead = count(tokens.cacheRead);
    const cacheWrite = count(tokens.cacheWrite);
    const output = count(tokens.output);
    const cacheWriteLong = count(tokens.cacheWriteLong);
    const reasoning = count(tokens.reasoning);
    const webSearches = count(observed.webSearches);
    const reportedUsd = amount(observed.reportedUsd);
    const flags =
      flagsOf(kind, observed) | (stamp.fileTime ? FLAG.fileTime : 0) | (reportedUsd === null ? 0 : FLAG.reported);
    const sameContext = this.#context >= 0 && hasContext(observed, stamp.table, this.#given);
    if (!sameContext) this.#enterContext(givenContext(observed, stamp.table));

    if (!sameContext || observed.completesPrevious !== true || !this.#reopenLast(id, flags))
      this.#begin(id, flags, stamp);
    const numbers = this.#numbers;
    numbers.writeVarint(input);
    numbers.writeVarint(cacheRead);
    numbers.writeVarint(cacheWrite);
    numbers.writeVarint(output);
    numbers.writeVarint(Math.min(cacheWriteLong, cacheWrite));
    numbers.writeVarint(Math.min(reasoning, output));
    numbers.writeVarint(webSearches);
    if (reportedUsd !== null) numbers.writeDouble(reportedUsd);
    this.#measured ||= input > 0 || cacheRead > 0 || cacheWrite > 0 || output > 0;
  }

  /** Undefined if nothing was added. The writer cannot be used again. */
  finish(): Batch | undefined {
    const [ids, numbers] = [this.#ids, this.#numbers];
    const contexts = `[${[...this.#contexts.keys()].join(",")}]`;
    const contextsBytes = Buffer.byteLength(contexts);
    const body = Buffer.allocUnsafeSlow(4 + contextsBytes + ids.pos + numbers.pos);
    body.writeUInt32LE(contextsBytes + ids.pos);
    body.write(contexts, 4);
    body.set(ids.buf.subarray(0, ids.pos), 4 + contextsBytes);
    body.set(numbers.buf.subarray(0, numbers.pos), 4 + contextsBytes + ids.pos);
    const isEmpty = ids.pos === 0;
    ids.pos = numbers.pos = 0;
    spareBuffers.push(ids, numbers);

    const { harness, format, revision } = this.#origin;
    const links = new Float64Array(this.#links);
    return isEmpty
      ? undefined
      : {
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

  #enterContext(given: readonly unknown[]): void {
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

  #begin(id: string, flags: number, { timeMs, line }: Stamp): void {
    const numbers = this.#numbers;
    const last = this.#last;
    this.#writeId(id);
    last.id = id;
    last.flags = flags;
    last.flagsAt = numbers.pos;
    numbers.writeVarint(flags);
    numbers.writeVarint(this.#context);
    numbers.writeVarint(line > 0 ? line : 0);
    // In two parts, each a small integer, which V8 handles without allocating.
    numbers.writeVarint(Math.floor(timeMs / DAY_MS) | 0);
    numbers.writeVarint((timeMs % DAY_MS) | 0);
    last.countsAt = numbers.pos;
    this.#firstMs = Math.min(this.#firstMs, timeMs);
    this.#lastMs = Math.max(this.#lastMs, timeMs);
  }

  /** Makes ready to write over the last observation's counts, if it differs in no flag but the lower bound. */
  #reopenLast(id: string, flags: number): boolean {
    const last = this.#last;
    if ((last.flags | FLAG.lowerBound) !== (flags | FLAG.lowerBound) || id !== last.id) return false;
    // That flag is in the first byte, so the length stays as it is.
    this.#numbers.pos = last.flagsAt;
    this.#numbers.writeVarint(flags);
    this.#numbers.pos = last.countsAt;
    return true;
  }

  /** A loop copies a short ASCII text faster than a call into Node does. */
  #writeId(id: string): void {
    const ids = this.#ids;
    ids.realloc(1 + 3 * id.length);
    const { buf } = ids;
    let at = ids.pos;
    let isPlain = true;
    buf[at++] = NEWLINE;
    for (let index = 0; index < id.length; index++) {
      const code = id.charCodeAt(index);
      if (code < SPACE || code > 0x7f) isPlain = false;
      buf[at++] = code;
    }
    ids.pos = isPlain
      ? at
      : ids.pos + 1 + new TextEncoder().encodeInto(id.replaceAll("\n", " "), buf.subarray(ids.pos + 1)).written;
    this.#links.push(hash(id));
  }
}
