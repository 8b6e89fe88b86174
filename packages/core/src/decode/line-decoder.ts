import type { SkipRule } from "../contract/format.js";
import type { Fields } from "../contract/picked.js";
import { isObject, time } from "../contract/values.js";
import { LIMITS } from "../limits.js";
import { formatsOf } from "../read/formats.js";
import { JsonReaders } from "../read/json-readers.js";
import type { ScanBuilder } from "../read/scan-builder.js";
import { parseByteText } from "./byte-text.js";
import type { Bytes } from "./bytes.js";
import { finishedPart } from "./long-value.js";
import { mayHaveHeldUsage, type Remains } from "./lost-usage.js";
import { PassedLine } from "./passed-line.js";
import { parseWhole, pick, shapeOf } from "./picker.js";
import { salvage } from "./salvage.js";
import type { Shape } from "./shape.js";
import { LastDecodedHead, Skipper } from "./skip.js";

/** Recognising damaged lines is slow, so a file gets only so many tries. */
const REMAINS_TRIED = 8;
/** So much of a line is enough to tell whose it is. */
const RECOGNISED_LENGTH = 4096;
const OWN_TIME = /"timestamp": ?"([^"]{10,40})"/;

const NOTHING = { fields: {} };

/** They outlive a file, so that each thread compiles a rule once. */
const skippers = new WeakMap<SkipRule, Skipper>();

/** Decodes as little of each line as the file's readers need, and hands them the values. */
export class LineDecoder {
  readonly #passed = new PassedLine();
  readonly #isBrief: boolean;
  readonly #scan: ScanBuilder;
  readonly #readers: JsonReaders;
  readonly #lastDecoded = new LastDecodedHead();
  #picked: Fields | undefined;
  #shape: Shape | undefined;
  #skipRule: SkipRule | undefined;
  #skipper: Skipper | undefined;
  #remainsTried = 0;
  /** Damage from before any format had the file. Only a format can say whether it matters. */
  readonly #unjudged: { remains: Remains; line: number }[] = [];
  /** The latest line that the skip rule kept back. */
  readonly #deferred = new PassedLine();
  #deferredSeries: string | null | undefined;

  constructor(scan: ScanBuilder) {
    this.#scan = scan;
    this.#isBrief = scan.input.brief === true;
    this.#readers = new JsonReaders(scan);
  }

  /** All that any format takes from a value. */
  get fields(): Fields {
    return formatsOf(this.#scan.parsers).fields;
  }

  /** How many values have been offered to the formats. */
  get offered(): number {
    return this.#readers.offered;
  }

  /** False once the file is known to be of a format whose reader never starts afresh. */
  get mayStartAfresh(): boolean {
    const { current } = this.#readers;
    return current === undefined || current.reader.startsAfreshWith !== undefined;
  }

  /** Skips a line, keeps it back, or reads some or all of it. False, and nothing is done, unless it is one JSON object. */
  takeLine(bytes: Bytes, start: number, end: number): boolean {
    const rule = this.#readers.isProvisional ? undefined : this.#readers.current?.reader.skip;
    if (rule !== this.#skipRule) this.#follow(rule);
    const handling = this.#skipper?.handlingOf(bytes, start, end, this.#lastDecoded) ?? "decode";
    if (handling === "decode") return this.takeObject(bytes, start, end);
    if (handling === "defer") this.#defer(bytes, start, end);
    else if (handling === "abridge") this.#read(this.#skipper?.shortValue as object);
    this.#passed.set(bytes, start, end, this.#scan.line);
    return true;
  }

  /** Reads some bytes, if they are one JSON object. */
  takeObject(bytes: Bytes, start: number, end: number): boolean {
    const readers = this.#readers;
    const format = readers.current?.format;
    if (format && !format.standsAlone) {
      const value = this.#decode(format, bytes, start, end);
      if (value === undefined) return false;
      if (readers.continues(value)) {
        this.#passed.forget();
        if (this.#scan.seeksFreshStart) this.#offerFreshStart(value);
        this.#read(value);
        return true;
      }
    }
    const value = this.#decode(this, bytes, start, end);
    if (value === undefined) return false;
    const needsAllKeys =
      !this.#isBrief &&
      end - start <= LIMITS.loneValueBytes &&
      ((readers.offered === 0 && !readers.isLineOfLog(value)) || readers.isSuspect(value));
    this.take(needsAllKeys ? JSON.parse(bytes.utf8Slice(start, end)) : value);
    return true;
  }

  /** Reads a value, or each item of an array, and says whether any was recognised. */
  take(value: unknown): boolean {
    const readers = this.#readers;
    if (Array.isArray(value)) {
      readers.offered++;
      return value.filter((item) => isObject(item) && this.take(item)).length > 0;
    }
    if (!isObject(value)) return false;
    const winner = readers.claimOn(value);
    if (winner && winner.by.format !== readers.current?.format) {
      this.checkPassed();
      this.#readDeferred();
    } else if (winner) {
      this.#readDeferredFor(value);
    }
    readers.take(value, winner, this.#unjudged.length > 0 ? () => this.#judgeEarlier() : undefined);
    return winner !== undefined;
  }

  /** The bytes that lines were taken from are about to be used again. */
  detach(): void {
    this.#passed.detach();
    this.#deferred.detach();
  }

  /** All that the log holds for now has been taken. */
  pause(): void {
    this.#readDeferred();
    this.#readers.pause();
  }

  /** Reads what can be saved from a line that is not one JSON value. The arguments are those of `salvage`. */
  takeDamaged(line: string, ended: boolean, isFirst: boolean): void {
    const { values, remains } = salvage(line, ended, isFirst);
    if (remains) {
      this.#scan.problem("warning", "damaged-line", "the line is cut short or is not valid JSON");
      if (!this.#scan.claimed && this.#remainsTried++ < REMAINS_TRIED)
        this.recogniseRemains(
          finishedPart(remains.text.slice(Math.max(0, remains.text.indexOf("{"))), this.fields).value,
        );
      this.judge(remains);
    }
    for (const value of values) this.take(value);
  }

  /** Makes a gap of the current line, if it may have held usage. */
  judge(remains: Remains, line = this.#scan.line): void {
    const { current } = this.#readers;
    if (!current) {
      // Build output can hold any amount of debris. The log's own is at its start, or next to its first whole line.
      if (this.#unjudged.push({ remains, line }) > REMAINS_TRIED) this.#unjudged.splice(1, 1);
      return;
    }
    const isOwnLine = (json: string): boolean => {
      const { value } = finishedPart(json.slice(0, RECOGNISED_LENGTH), this.fields);
      return isObject(value) && this.#readers.isLineOfLog(value);
    };
    if (mayHaveHeldUsage(remains, current.format, current.reader.skip, isOwnLine))
      this.#scan.lose(line, time(OWN_TIME.exec(remains.text)?.[1]));
  }

  /**
   * A skip rule knows only its own format's lines, so it misses another log's first line joined to a torn one.
   * Where a format ends, its last line is therefore decoded after all.
   */
  checkPassed(): void {
    const bytes = this.#passed.take();
    // Picking checks a line far more cheaply than parsing does, but can refuse a valid one.
    if (bytes === null || this.#decode(NOTHING, bytes, 0, bytes.length)) return;
    const text = bytes.toString("latin1");
    if (parseByteText(text) !== undefined) return;
    const scan = this.#scan;
    const { line } = scan;
    scan.line = this.#passed.line;
    this.takeDamaged(text, true, false);
    scan.line = line;
  }

  /** Claims the file if what is left of a damaged value shows whose it is, so that the damage is reported. */
  recogniseRemains(value: unknown): void {
    const first = Array.isArray(value) ? value[0] : value;
    const winner = isObject(first) && this.#readers.claimOn(first);
    if (!winner) return;
    this.#readers.enter(winner, first);
    this.#judgeEarlier();
  }

  #decode(wanted: { fields: Fields }, bytes: Bytes, start: number, end: number): object | undefined {
    if (this.#isBrief) return parseWhole(bytes, start, end);
    const { fields } = wanted;
    if (fields !== this.#picked) [this.#picked, this.#shape] = [fields, shapeOf(fields)];
    return pick(this.#shape as Shape, bytes, start, end);
  }

  #offerFreshStart(value: object): void {
    if (!this.#readers.startsAfreshWith(value)) return;
    this.pause();
    this.#scan.freshStart = { line: this.#scan.line, batches: this.#scan.batcher.close() };
  }

  #judgeEarlier(): void {
    for (const { remains, line } of this.#unjudged.splice(0)) this.judge(remains, line);
  }

  #follow(rule: SkipRule | undefined): void {
    if (rule && !skippers.has(rule)) skippers.set(rule, new Skipper(rule));
    this.#skipRule = rule;
    this.#skipper = rule && skippers.get(rule);
  }

  #defer(bytes: Bytes, start: number, end: number): void {
    const series = this.#skipper?.series;
    if (series !== this.#deferredSeries) this.#readDeferred();
    this.#deferredSeries = series;
    this.#deferred.set(bytes, start, end, this.#scan.line);
  }

  #read(value: object): void {
    this.#readDeferredFor(value);
    this.#readers.read(value);
  }

  #readDeferredFor(value: object): void {
    if (this.#deferred.isSet && this.#skipRule?.latestOnly?.neededBy(value as never) !== false) this.#readDeferred();
  }

  #readDeferred(): void {
    const bytes = this.#deferred.take();
    if (bytes === null) return;
    const scan = this.#scan;
    const { line } = scan;
    scan.line = this.#deferred.line;
    if (!this.takeObject(bytes, 0, bytes.length)) this.take(parseByteText(bytes.toString("latin1")));
    scan.line = line;
  }
}
