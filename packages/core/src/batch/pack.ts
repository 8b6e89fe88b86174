import { PbfWriter } from "pbf";
import { FIELD_NAMES, FIELDS, KINDS, type ObservationKind, specOf } from "../contract/observation-fields.js";
import { NO_TOKENS, type Tokens, totalTokens } from "../contract/tokens.js";
import { DAY_MS, damaged } from "../contract/values.js";
import { NEWLINE } from "../decode/characters.js";
import { type Added, type Batch, FLAG, type Given, hasAmounts, type Origin, PLACE, UNNAMED_TOTAL } from "./batch.js";
import { changed, SteadyFields } from "./changes.js";

const JOINS_FAMILY = FIELD_NAMES.map((name) => specOf(name).joinsFamily === true);
/** A varint of one byte, so that it can be changed where it stands. */
const MOST_CHANGES = 127;
/** Its flags, and the number of its changes. */
const HEAD_BYTES = 2;
const SEPARATORS = /[\n\t]/g;

/** Whether the key that was hashed last may hold a separator. */
let hadControl = false;

/**
 * Two FNV-1a hashes in one whole number of 52 bits. A collision only joins two families, but with
 * 32 bits a million ids would have enough of them to join a year's days into one.
 */
function hash(key: string): number {
  let low = 0x811c9dc5 | 0;
  let high = 0x2f0b4c47;
  let hasControl = false;
  for (let index = 0; index < key.length; index++) {
    const code = key.charCodeAt(index);
    if (code <= NEWLINE) hasControl = true;
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
  }
  hadControl = hasControl;
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

/** Most batches are smaller than the cost of growing a buffer for them, so buffers are used again. */
const spareBuffers: PbfWriter[] = [];

/** The observation added last. Its numbers are written only once no later one can amend it. */
interface Latest extends Pick<Added, "timeMs" | "isFileTime" | "line"> {
  /** -1 if there is none yet. */
  kindAt: number;
  /** Null unless it is usage. */
  id: string | null;
  otherIds: readonly string[];
  /** Null unless its kind has amounts. */
  tokens: Tokens | null;
  webSearches: number;
  reportedUsd: number | null;
  changes: number;
  /** Where its numbers start. */
  start: number;
}

const toolsIn = (tools: unknown): number => (tools as string[] | null | undefined)?.length ?? 0;

/**
 * Whether usage is the latest one's own response, further on: it follows a placeholder, or is final and names
 * its tools. It then takes its place, as merging the two would.
 */
function completes(given: Given, tokens: Tokens, { id, tokens: earlier }: Latest, last: SteadyFields): boolean {
  if (given.id !== id || earlier === null || (!last.valueAt(PLACE.placeholder) && (!given.tools || given.placeholder)))
    return false;
  const samePrompt =
    tokens.input === earlier.input &&
    tokens.cacheRead === earlier.cacheRead &&
    tokens.cacheWrite === earlier.cacheWrite;
  return (
    samePrompt &&
    tokens.output >= earlier.output &&
    tokens.cacheWriteLong >= earlier.cacheWriteLong &&
    // The rules must see the copy of another source, whose counts may be the better ones.
    (given.source ?? undefined) === last.valueAt(PLACE.source) &&
    toolsIn(given.tools) >= toolsIn(last.valueAt(PLACE.tools))
  );
}

function areSame(a: readonly string[], b: readonly string[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

/** Checks observations and packs them into one batch. */
export class BatchWriter {
  readonly #origin: Origin;
  readonly #numbers = spareBuffers.pop() ?? new PbfWriter();
  readonly #ids: string[] = [];
  readonly #links: number[] = [];
  /** The values of the steady fields as JSON, and the place of each in that list. */
  readonly #values: string[] = [];
  readonly #places = new Map<unknown, number>();
  readonly #steadyOfKind: (SteadyFields | undefined)[] = KINDS.map(() => undefined);
  readonly #latest: Latest = {
    kindAt: -1,
    id: null,
    otherIds: FIELDS.otherIds.blank,
    tokens: null,
    webSearches: 0,
    reportedUsd: null,
    changes: 0,
    start: 0,
    timeMs: Number.NaN,
    isFileTime: false,
    line: 0,
  };
  #firstMs = Number.POSITIVE_INFINITY;
  #lastMs = Number.NEGATIVE_INFINITY;
  #measured = false;
  #selfReported = false;
  #hasNotes = false;
  #packed: Batch | undefined;

  constructor(origin: Origin) {
    this.#origin = origin;
  }

  /** Adds nothing if it throws. The name of each field that does not exist is added to `unknown`. */
  add(kind: ObservationKind, given: Given, added: Added, unknown: string[]): void {
    const kindAt = KINDS.indexOf(kind);
    if (kindAt < 0) throw new TypeError(`expected one of ${KINDS.join(", ")}`);
    this.#steadyOfKind[kindAt] ??= new SteadyFields(kind);
    const steady = this.#steadyOfKind[kindAt];
    const changes = steady.find(given, added, unknown);
    const id: string | null = FIELDS.id.check(given.id);
    if (id === null) throw damaged(`the ${kind} has no id`);
    const otherIds = FIELDS.otherIds.check(kind === "usage" || kind === "session" ? given.otherIds : null);
    const isSpend = hasAmounts(kind);
    const tokens = isSpend && given.tokens ? FIELDS.tokens.check(given.tokens) : NO_TOKENS;
    const webSearches = isSpend ? FIELDS.webSearches.check(given.webSearches) : 0;
    const reportedUsd = isSpend ? FIELDS.reportedUsd.check(given.reportedUsd) : null;

    this.#packed = undefined;
    const numbers = this.#numbers;
    const latest = this.#latest;
    if (kind === "usage" && completes(given, tokens, latest, steady) && latest.changes + changes <= MOST_CHANGES) {
      if (!areSame(otherIds, latest.otherIds)) this.#ids[this.#ids.length - 1] = this.#lineOfIds(id, otherIds);
    } else {
      if (latest.kindAt >= 0) this.#writeLatest();
      this.#ids.push(this.#lineOfIds(id, otherIds));
      if (kind === "reading" && !given.session) this.#links.push(UNNAMED_TOTAL);
      latest.id = kind === "usage" ? id : null;
      latest.changes = 0;
      latest.start = numbers.pos;
      numbers.realloc(HEAD_BYTES);
      numbers.pos += HEAD_BYTES;
      latest.kindAt = kindAt;
      latest.timeMs = added.timeMs;
      latest.isFileTime = added.isFileTime;
      latest.line = added.line;
    }
    steady.accept();
    latest.otherIds = otherIds;
    latest.tokens = isSpend ? tokens : null;
    latest.webSearches = webSearches;
    latest.reportedUsd = reportedUsd;
    latest.changes += changes;
    for (let at = 0; at < changes; at++) this.#writeChange(changed.places[at] as number, changed.values[at]);
  }

  /** Undefined if nothing was added. The writer cannot be used again. */
  finish(): Batch | undefined {
    const batch = this.soFar();
    this.#numbers.pos = 0;
    spareBuffers.push(this.#numbers);
    return batch;
  }

  /** The same, but more can be added. Until then it is the very same batch, so what is known of it holds. */
  soFar(): Batch | undefined {
    this.#packed ??= this.#pack();
    return this.#packed;
  }

  #pack(): Batch | undefined {
    if (this.#ids.length === 0) return undefined;
    const numbers = this.#numbers;
    const changesEnd = numbers.pos;
    this.#writeLatest();
    const text = `[${this.#values.join(",")}]\n${this.#ids.join("\n")}`;
    const textBytes = Buffer.byteLength(text);
    const body = Buffer.allocUnsafeSlow(4 + textBytes + numbers.pos);
    body.writeUInt32LE(textBytes);
    body.write(text, 4);
    body.set(numbers.buf.subarray(0, numbers.pos), 4 + textBytes);
    numbers.pos = changesEnd;

    const { harness, format, revision, needsParser } = this.#origin;
    return {
      harness,
      format,
      revision,
      needsParser,
      firstMs: this.#firstMs,
      lastMs: this.#lastMs,
      measured: this.#measured,
      selfReported: this.#selfReported,
      hasNotes: this.#hasNotes,
      links: new Float64Array(this.#links),
      body,
    };
  }

  /** All but its changes, which are written already. */
  #writeLatest(): void {
    const numbers = this.#numbers;
    const { kindAt, isFileTime, changes, start, line, timeMs, tokens, webSearches, reportedUsd } = this.#latest;
    numbers.buf[start] =
      (kindAt << FLAG.kindShift) | (isFileTime ? FLAG.fileTime : 0) | (reportedUsd === null ? 0 : FLAG.reported);
    numbers.buf[start + 1] = changes;
    numbers.writeVarint(Math.max(0, line));
    // In two parts, since small integers are the fastest to write and read.
    const day = Math.floor(timeMs / DAY_MS) | 0;
    numbers.writeVarint(day);
    numbers.writeVarint((timeMs - day * DAY_MS) | 0);
    this.#firstMs = Math.min(this.#firstMs, timeMs);
    this.#lastMs = Math.max(this.#lastMs, timeMs);
    if (tokens === null) return;
    numbers.writeVarint(tokens.input);
    numbers.writeVarint(tokens.cacheRead);
    numbers.writeVarint(tokens.cacheWrite);
    numbers.writeVarint(tokens.output);
    numbers.writeVarint(tokens.cacheWriteLong);
    numbers.writeVarint(tokens.reasoning);
    numbers.writeVarint(webSearches);
    if (reportedUsd !== null) numbers.writeDouble(reportedUsd);
    this.#measured ||= totalTokens(tokens) > 0;
  }

  #lineOfIds(id: string, otherIds: readonly string[]): string {
    let line = this.#link(id);
    for (let at = 0; at < otherIds.length; at++) line += `\t${this.#link(otherIds[at] as string)}`;
    return line;
  }

  /** Gives the id as it is stored, without separators. */
  #link(id: string): string {
    const link = hash(id);
    const stored = hadControl ? id.replace(SEPARATORS, " ") : id;
    this.#links.push(hadControl ? hash(stored) : link);
    return stored;
  }

  #writeChange(place: number, value: unknown): void {
    let index = this.#places.get(value);
    if (index === undefined) {
      // A note is rarely given twice, and is not sought.
      index = this.#values.push(JSON.stringify(value)) - 1;
      if (typeof value !== "object" || value === null || place === PLACE.tools) this.#places.set(value, index);
    }
    this.#numbers.writeVarint(place);
    this.#numbers.writeVarint(index);
    if (value === null) return;
    if (JOINS_FAMILY[place]) this.#links.push(hash(value as string));
    this.#hasNotes ||= place === PLACE.note;
    this.#selfReported ||= place === PLACE.detail && value === "self-reported";
  }
}
