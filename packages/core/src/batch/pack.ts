import { PbfWriter } from "pbf";
import { lastName } from "../contract/names.js";
import type { ObservationKind } from "../contract/observation.js";
import type { Observed } from "../contract/parser.js";
import { NO_TOKENS } from "../contract/tokens.js";
import { amount, count, text } from "../contract/values.js";
import { type Batch, type Context, DETAILS, FLAG, ID_SEPARATOR, KINDS, LAUNCH_MODELS } from "./batch.js";

/** An id can be a slice of the chunk that it was read from, which it keeps alive. Joining some copies them out. */
const LOOSE_IDS = 32;
const NUMBERS_PER_OBSERVATION = 11;

export type Origin = Pick<Batch, "harness" | "format" | "revision">;

/** 32-bit FNV-1a. A collision only joins two families, which is harmless. */
function hash(key: string): number {
  let state = 0x811c9dc5 | 0;
  for (let index = 0; index < key.length; index++) state = Math.imul(state ^ key.charCodeAt(index), 0x01000193);
  return state;
}

function sameContext(a: Observed, b: Observed): boolean {
  return (
    a.model === b.model &&
    a.note === b.note &&
    a.session === b.session &&
    a.parent === b.parent &&
    a.link === b.link &&
    a.agent === b.agent &&
    a.priceId === b.priceId &&
    a.provider === b.provider &&
    a.serviceTier === b.serviceTier &&
    a.region === b.region &&
    a.directory === b.directory &&
    a.project === b.project &&
    a.branch === b.branch
  );
}

function contextOf(observed: Observed, table: string | null): Context {
  const directory = text(observed.directory);
  return [
    text(observed.session),
    text(observed.parent),
    text(observed.link),
    text(observed.agent),
    text(observed.model),
    text(observed.priceId),
    text(observed.provider),
    text(observed.serviceTier),
    text(observed.region),
    directory,
    text(observed.project) ?? (directory && lastName(directory)),
    text(observed.branch),
    table,
    observed.note ?? null,
  ];
}

function positionIn(choices: readonly string[], choice: string | undefined): number {
  const position = choice === undefined ? 0 : choices.indexOf(choice);
  if (position < 0) throw new TypeError(`expected one of ${choices.join(", ")}`);
  return position;
}

/** Reused, since a batch is often smaller than the cost of growing a buffer for it. */
const scratch = new PbfWriter(new Uint8Array(1 << 16));

/** Packs observations into one batch, checking them on the way. */
export class BatchWriter {
  readonly #origin: Origin;
  readonly #contexts = new Map<string, number>();
  readonly #links: number[] = [];
  readonly #numbers: number[] = [];
  readonly #reported: number[] = [];
  readonly #joinedIds: string[] = [];
  #looseIds: string[] = [];
  #previous: Observed | undefined;
  #previousId = "";
  #previousTable: string | null = null;
  #context = 0;
  #firstMs = Number.POSITIVE_INFINITY;
  #lastMs = 0;
  #measured = false;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  /** Adds nothing if it throws. */
  add(
    kind: ObservationKind,
    observed: Observed,
    timeMs: number,
    fileTime: boolean,
    line: number,
    table: string | null,
  ): void {
    const tokens = observed.tokens ?? NO_TOKENS;
    const input = count(tokens.input);
    const cacheRead = count(tokens.cacheRead);
    const cacheWrite = count(tokens.cacheWrite);
    const output = count(tokens.output);
    const cacheWriteLong = Math.min(count(tokens.cacheWriteLong), cacheWrite);
    const reasoning = Math.min(count(tokens.reasoning), output);
    const webSearches = count(observed.webSearches);
    const reportedUsd = amount(observed.reportedUsd);
    let id = text(observed.id);
    if (id === null) throw new TypeError("an observation needs an id");
    if (id.includes(ID_SEPARATOR)) id = id.replaceAll(ID_SEPARATOR, " ");
    const flags =
      positionIn(KINDS, kind) |
      (positionIn(DETAILS, observed.detail) << FLAG.detailShift) |
      (positionIn(LAUNCH_MODELS, observed.launchModel) << FLAG.launchModelShift) |
      (observed.lowerBound ? FLAG.lowerBound : 0) |
      (fileTime ? FLAG.fileTime : 0) |
      (reportedUsd === null ? 0 : FLAG.reported);
    if (!this.#previous || table !== this.#previousTable || !sameContext(observed, this.#previous)) {
      this.#enterContext(observed, table);
    }

    const numbers = this.#numbers;
    const last = numbers.length - NUMBERS_PER_OBSERVATION;
    const completes = observed.completesPrevious === true && id === this.#previousId && reportedUsd === null;
    // The two must agree in their context, and in all flags but the lower bound.
    if (
      completes &&
      numbers[last + 1] === this.#context &&
      ((numbers[last] as number) | FLAG.lowerBound) === (flags | FLAG.lowerBound)
    ) {
      const [, , firstLine, firstMs] = numbers.splice(last) as [number, number, number, number];
      line = firstLine;
      timeMs = Math.min(timeMs, firstMs);
    } else {
      this.#addId(id);
    }
    numbers.push(
      flags,
      this.#context,
      line,
      timeMs,
      input,
      cacheRead,
      cacheWrite,
      output,
      cacheWriteLong,
      reasoning,
      webSearches,
    );
    if (reportedUsd !== null) this.#reported.push(reportedUsd);
    if (timeMs < this.#firstMs) this.#firstMs = timeMs;
    if (timeMs > this.#lastMs) this.#lastMs = timeMs;
    this.#measured ||= input + cacheRead + cacheWrite + output > 0;
  }

  #addId(id: string): void {
    this.#previousId = id;
    this.#links.push(hash(id));
    if (this.#looseIds.push(id) === LOOSE_IDS) {
      this.#joinedIds.push(this.#looseIds.join(ID_SEPARATOR));
      this.#looseIds = [];
    }
  }

  #enterContext(observed: Observed, table: string | null): void {
    const context = contextOf(observed, table);
    const json = JSON.stringify(context);
    let index = this.#contexts.get(json);
    if (index === undefined) {
      index = this.#contexts.size;
      this.#contexts.set(json, index);
      for (const key of [context[0], context[1], context[2]]) if (key !== null) this.#links.push(hash(key));
    }
    this.#context = index;
    // A copy, since a reader may fill one object again and again.
    this.#previous = { ...observed };
    this.#previousTable = table;
  }

  /** Undefined if nothing was added. */
  finish(): Batch | undefined {
    const numbers = this.#numbers;
    if (numbers.length === 0) return undefined;
    scratch.pos = 0;
    scratch.writeVarint(this.#reported.length);
    for (const usd of this.#reported) scratch.writeDouble(usd);
    for (let index = 0; index < numbers.length; index++) scratch.writeVarint(numbers[index] as number);
    const packed = scratch.buf.subarray(0, scratch.pos);
    const names = [`[${[...this.#contexts.keys()].join(",")}]`, ...this.#joinedIds, ...this.#looseIds].join(
      ID_SEPARATOR,
    );

    const namesBytes = Buffer.byteLength(names);
    const body = Buffer.allocUnsafeSlow(4 + namesBytes + packed.length);
    body.writeUInt32LE(namesBytes);
    body.write(names, 4);
    body.set(packed, 4 + namesBytes);
    const { harness, format, revision } = this.#origin;
    const links = new Int32Array(this.#links);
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
}
