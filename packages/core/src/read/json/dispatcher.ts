import { type Fields, keysIn } from "../../contract/fields.js";
import type { JsonFormat, JsonReader, Parser, SkipRule } from "../../contract/parser.js";
import { isObject } from "../../contract/values.js";
import { LIMITS } from "../../limits.js";
import type { Bytes } from "../bytes.js";
import { claimantsOf, soleClaimant } from "../claimants.js";
import type { Claimant, Collector } from "../collector.js";
import { bytesOf, parseByteText } from "./byte-text.js";
import { finishedPart } from "./long-value.js";
import { PassedLine } from "./passed-line.js";
import { pick, shapeOf } from "./picker.js";
import { salvage } from "./salvage.js";
import type { Shape } from "./shape.js";
import { Clue, Skipper } from "./skip.js";

/** Recognising damaged lines is slow, so a file gets only so many tries. */
const REMAINS_TRIED = 8;

/** They outlive a file, so that each thread compiles a rule once. */
const skippers = new WeakMap<SkipRule, Skipper>();

interface OpenFormat {
  claimant: Claimant<JsonFormat>;
  format: JsonFormat;
  reader: JsonReader;
  shape: Shape;
}

/** Hands each JSON value of one file to the format that recognises it. */
export class Dispatcher {
  /** All that any format takes from a value. */
  readonly fields: Fields;
  readonly passed = new PassedLine();
  readonly #collector: Collector;
  readonly #claimants: readonly Claimant<JsonFormat>[];
  readonly #opened: OpenFormat[] = [];
  readonly #clue = new Clue();
  #current: OpenFormat | undefined;
  #skipRule: SkipRule | undefined;
  #skipper: Skipper | undefined;
  #values = 0;
  #remainsTried = 0;
  #keptBack: string | undefined;

  constructor(collector: Collector, parsers: readonly Parser[]) {
    const { json, fields } = claimantsOf(parsers);
    this.fields = fields;
    this.#claimants = json;
    this.#collector = collector;
    collector.keeper = this;
  }

  /** Skips a line, keeps it back or reads it. False, and nothing is done, unless it is one JSON object. */
  takeLine(bytes: Bytes, start: number, end: number): boolean {
    const rule = this.#current?.reader.skip;
    if (rule !== this.#skipRule) this.#follow(rule);
    const handling = this.#skipper?.handlingOf(bytes, start, end, this.#clue) ?? "decode";
    if (handling === "decode") return this.takeObject(bytes, start, end);
    if (handling === "defer") this.#keptBack = bytes.latin1Slice(start, end);
    this.passed.set(bytes, start, end, this.#collector.line);
    return true;
  }

  /** Reads some bytes, if they are one JSON object. */
  takeObject(bytes: Bytes, start: number, end: number): boolean {
    const current = this.#current;
    if (current && !current.format.standsAlone) {
      const value = pick(current.shape, bytes, start, end);
      if (value === undefined) return false;
      if (current.format.recognise(value, this.#collector.path)) {
        this.passed.forget();
        this.#read(current, value, true);
        return true;
      }
    }
    const value = pick(shapeOf(this.fields), bytes, start, end);
    if (value === undefined) return false;
    const mayStandAlone =
      this.#values === 0 &&
      end - start <= LIMITS.loneValueBytes &&
      !this.#claimants.some(({ format }) => !format.standsAlone && format.recognise(value, this.#collector.path));
    this.take(mayStandAlone ? JSON.parse(bytes.utf8Slice(start, end)) : value);
    return true;
  }

  readLatest(): void {
    const line = this.#keptBack;
    this.#keptBack = undefined;
    if (line !== undefined && !this.takeObject(bytesOf(line), 0, line.length)) this.take(parseByteText(line));
  }

  /** Reads a value, or each item of an array, and says whether any was recognised. */
  take(value: unknown): boolean {
    if (Array.isArray(value)) {
      this.#values++;
      return value.filter((item) => isObject(item) && this.take(item)).length > 0;
    }
    if (!isObject(value)) return false;
    const open = this.#formatFor(value);
    this.#values++;
    const reading = open ?? this.#current;
    if (reading) this.#read(reading, value, open !== undefined);
    return open !== undefined;
  }

  /** Reads what can be saved from a line that is not one JSON value. `ended` says that it has its newline. */
  takeDamaged(line: string, ended: boolean): void {
    const { values, debris } = salvage(line, ended);
    if (debris !== undefined) {
      this.#collector.problem("warning", "damaged-line", "the line is cut short or is not valid JSON");
      if (!this.#collector.claimed && this.#remainsTried++ < REMAINS_TRIED) {
        this.recogniseRemains(finishedPart(debris, this.fields).value);
        this.suspect(debris);
      }
    }
    for (const value of values) this.take(value);
  }

  /**
   * A skip rule knows only its own format's lines, so it misses another log's first line joined to a torn one.
   * Where a format ends, its last line is therefore decoded after all.
   */
  checkPassed(): void {
    const text = this.passed.take();
    if (text === null || parseByteText(text) !== undefined) return;
    const collector = this.#collector;
    const { line } = collector;
    collector.line = this.passed.line;
    this.takeDamaged(text, true);
    collector.line = line;
  }

  /** Claims the file if what is left of a damaged value shows whose it is, so that the damage is reported. */
  recogniseRemains(value: unknown): void {
    const first = Array.isArray(value) ? value[0] : value;
    if (isObject(first)) this.#formatFor(first);
  }

  /** Damage can come before the keys that say whose log this is. Then a count of tokens is all that shows it to be one. */
  suspect(damagedText: string): void {
    const collector = this.#collector;
    if (collector.claimed || collector.line !== 1) return;
    const keys = new Set(keysIn(this.fields).filter((key) => /tokens/i.test(key)));
    for (const [, key] of damagedText.matchAll(/"(\w{1,64})": ?[\d{]/g)) {
      if (!keys.has(key as string)) continue;
      collector.suspected = true;
      return;
    }
  }

  #follow(rule: SkipRule | undefined): void {
    if (rule && !skippers.has(rule)) skippers.set(rule, new Skipper(rule));
    this.#skipRule = rule;
    this.#skipper = rule && skippers.get(rule);
  }

  #read({ reader }: OpenFormat, value: object, recognised: boolean): void {
    try {
      if (recognised) reader.read(value);
      else reader.readOther?.(value);
    } catch (error) {
      this.#collector.absorbDamage(error);
    }
  }

  #formatFor(value: object): OpenFormat | undefined {
    const collector = this.#collector;
    const current = this.#current;
    if (current && !current.format.standsAlone && current.format.recognise(value, collector.path)) return current;
    const recognised = this.#claimants.filter(
      ({ format }) => (this.#values === 0 || !format.standsAlone) && format.recognise(value, collector.path),
    );
    const claimant = soleClaimant(recognised, collector);
    if (!claimant) return undefined;
    this.checkPassed();
    collector.enter(claimant);
    collector.claim();
    this.#current = this.#opened.find((open) => open.claimant === claimant) ?? this.#open(claimant);
    return this.#current;
  }

  #open(claimant: Claimant<JsonFormat>): OpenFormat {
    const { format } = claimant;
    const open = {
      claimant,
      format,
      reader: format.open(this.#collector),
      shape: shapeOf(format.fields),
    };
    this.#opened.push(open);
    return open;
  }
}
