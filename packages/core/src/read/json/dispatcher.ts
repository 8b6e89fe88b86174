import type { Fields } from "../../contract/fields.js";
import type { JsonFormat, JsonReader, Parser, SkipRule } from "../../contract/parser.js";
import { isObject } from "../../contract/values.js";
import { claimantsOf, soleClaimant } from "../claimants.js";
import type { Claimant, Collector } from "../collector.js";
import { parseByteText } from "./byte-text.js";
import { LayoutCache } from "./layout-cache.js";
import { Skipper } from "./skip.js";

/** Both outlive a file, so that each thread learns a layout once. */
export const layoutCaches = new WeakMap<JsonFormat, LayoutCache>();
const skippers = new WeakMap<SkipRule, Skipper>();

interface OpenFormat {
  claimant: Claimant<JsonFormat>;
  format: JsonFormat;
  reader: JsonReader;
  layouts: LayoutCache;
}

/** Hands each JSON value of one file to the format that recognises it. */
export class Dispatcher {
  /** All that any format takes from a value. */
  readonly fields: Fields;
  readonly #collector: Collector;
  readonly #claimants: readonly Claimant<JsonFormat>[];
  readonly #opened: OpenFormat[] = [];
  #current: OpenFormat | undefined;
  #skipRule: SkipRule | undefined;
  #skipper: Skipper | undefined;
  #values = 0;
  #keptBack: string | undefined;

  constructor(collector: Collector, parsers: readonly Parser[]) {
    const { json, fields } = claimantsOf(parsers);
    this.fields = fields;
    this.#claimants = json;
    this.#collector = collector;
    collector.keeper = this;
  }

  /** Tells the lines that the current reader has no use for. */
  get skipper(): Skipper | undefined {
    const rule = this.#current?.reader.skip;
    if (rule !== this.#skipRule) {
      if (rule && !skippers.has(rule)) skippers.set(rule, new Skipper(rule));
      this.#skipRule = rule;
      this.#skipper = rule && skippers.get(rule);
    }
    return this.#skipper;
  }

  /** Whether a line is dealt with undecoded: skipped, or kept back in place of an earlier one. */
  passesOver(text: string, start: number, end: number): boolean {
    const { skipper } = this;
    if (skipper === undefined) return false;
    if (skipper.skips(text, start, end)) return true;
    if (!skipper.defers(text, start, end)) return false;
    this.#keptBack = text.slice(start, end);
    return true;
  }

  readLatest(): void {
    const line = this.#keptBack;
    this.#keptBack = undefined;
    if (line !== undefined && !this.takeKnownLayout(line, 0, line.length))
      this.take(parseByteText(line, this.fields), line);
  }

  /** Reads a line if it has a layout that the current format is known to write. */
  takeKnownLayout(text: string, start: number, end: number): boolean {
    const current = this.#current;
    const value = current?.layouts.decode(text, start, end);
    if (!current || !value || !current.format.recognise(value, this.#collector.path)) return false;
    this.#read(current, value, true);
    return true;
  }

  /** Reads a value, or each item of an array, and says whether any was recognised. `line` is its text, if it was a line by itself. */
  take(value: unknown, line?: string): boolean {
    if (Array.isArray(value)) {
      this.#values++;
      return value.filter((item) => isObject(item) && this.take(item)).length > 0;
    }
    if (!isObject(value)) return false;
    const open = this.#formatFor(value);
    this.#values++;
    if (!open) {
      if (this.#current) this.#read(this.#current, value, false);
      return false;
    }
    this.#read(open, line === undefined || open.format.standsAlone ? value : open.layouts.picked(value), true);
    if (line !== undefined) open.layouts.learn(line, value);
    return true;
  }

  /** Claims the file if what is left of a damaged value shows whose it is, so that the damage is reported. */
  recogniseRemains(value: unknown): void {
    const first = Array.isArray(value) ? value[0] : value;
    if (isObject(first)) this.#formatFor(first);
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
    collector.enter(claimant);
    collector.claim();
    this.#current = this.#opened.find((open) => open.claimant === claimant) ?? this.#open(claimant);
    return this.#current;
  }

  #open(claimant: Claimant<JsonFormat>): OpenFormat {
    const { format } = claimant;
    if (!layoutCaches.has(format)) layoutCaches.set(format, new LayoutCache(format.fields));
    const open = {
      claimant,
      format,
      reader: format.open(this.#collector),
      layouts: layoutCaches.get(format) as LayoutCache,
    };
    this.#opened.push(open);
    return open;
  }
}
