import { obtain } from "../collections.js";
import type { JsonFormat, JsonReader, Sink } from "../contract/format.js";
import { isObject } from "../contract/values.js";
import { type Claimed, claimsOn, formatsOf, type ParserFormat, RANK, rankOf } from "./formats.js";
import type { ScanBuilder } from "./scan-builder.js";
import { FileSink } from "./sink.js";

/** So many values may go by before a surer format can no longer take over the start of a file. */
const PROVISIONAL_VALUES = 64;
/** So many values of a log are kept for a format that may open with them. */
const OPENING_VALUES = 1024;

interface HeldValue {
  value: object;
  line: number;
}

/** The first values of a log, while they may yet prove to be another format's. */
interface Opening {
  /** Those that may open with all of the values. */
  formats: readonly JsonFormat[];
  values: HeldValue[];
  /** Undoes their reading, if a format has read them. */
  withdraw?: () => void;
}

export interface OpenFormat extends ParserFormat<JsonFormat> {
  reader: JsonReader;
  /** It was certain of one of the values since it took the file. */
  certain: boolean;
  /** The logs that it was certain of, if it has imitations. Another log in the same file may be one of those. */
  ownLogs: Set<unknown>;
}

const isOngoing = ({ format, certain, ownLogs }: OpenFormat, value: object): boolean =>
  certain && (!format.imitations || ownLogs.has(format.imitations.logOf(value)));

/** Hands each JSON value of one file to the reader of the format that is surest of it. */
export class JsonReaders {
  current: OpenFormat | undefined;
  /** How many values have been offered to all formats. */
  offered = 0;
  readonly #scan: ScanBuilder;
  readonly #formats: readonly ParserFormat<JsonFormat>[];
  readonly #opened: OpenFormat[] = [];
  /** By format: the logs in this file that only imitate it. */
  readonly #imitations = new Map<JsonFormat, Set<unknown>>();
  #sink: Sink;
  /** The file's first values, while all claims on them are only plausible. */
  #provisional: HeldValue[] | undefined = [];
  #opening: Opening | undefined;

  constructor(scan: ScanBuilder) {
    this.#scan = scan;
    this.#sink = new FileSink(scan);
    this.#formats = formatsOf(scan.parsers).json;
  }

  /** Whether another format may yet be given the values so far, so that none may go undecoded. */
  get isProvisional(): boolean {
    return this.#provisional !== undefined;
  }

  /** Whether the current format is certain of a value, and wants it. It need hold only that format's fields. */
  continues(value: object): boolean {
    const { current } = this;
    if (!current || current.format.standsAlone) return false;
    if (this.#imitations.size > 0 && this.#imitates(current.format, value)) return false;
    const claim = current.format.recognise(value, this.#sink.path, isOngoing(current, value));
    if (claim !== true && claim !== "certain") return false;
    current.certain = true;
    if (current.format.imitations) current.ownLogs.add(current.format.imitations.logOf(value));
    this.#provisional = undefined;
    return true;
  }

  /** Whether new readers that began with a value which `continues` would go on as these do. */
  startsAfreshWith(value: object): boolean {
    const isOnlyFormat = this.#opened.length === 1 && this.#imitations.size === 0 && this.#opening === undefined;
    return isOnlyFormat && this.current?.reader.startsAfreshWith?.(value) === true;
  }

  /** Whether a format that is not a whole file claims a value. */
  isLineOfLog(value: object): boolean {
    return this.#formats.some(
      ({ format }) => !format.standsAlone && rankOf(format.recognise(value, this.#sink.path, false)) > RANK.no,
    );
  }

  /** Whether a format needs all of a value's keys to tell it from an imitation. */
  isSuspect(value: object): boolean {
    return this.#formats.some(({ format }) => format.imitations?.isSuspect(value));
  }

  /** Whether a value opens an imitation of a format, or belongs to one that was opened. */
  #imitates(format: JsonFormat, value: object): boolean {
    const { imitations } = format;
    if (!imitations) return false;
    if (imitations.isSuspect(value) && imitations.isForeign(Object.keys(value)))
      obtain(this.#imitations, format, () => new Set()).add(imitations.logOf(value));
    return this.#imitations.get(format)?.has(imitations.logOf(value)) === true;
  }

  /** The claim that wins a value. The current format keeps it unless another is surer. */
  claimOn(value: object): Claimed<JsonFormat> | undefined {
    const { path } = this.#sink;
    const { current } = this;
    const claims = claimsOn(
      this.#formats,
      (format) =>
        (this.offered === 0 || !format.standsAlone) &&
        !this.#imitates(format, value) &&
        format.recognise(value, path, format === current?.format && isOngoing(current, value)),
    );
    const best = rankOf(claims[0]?.claim ?? "no");
    const kept = claims.find(({ by, claim }) => by.format === current?.format && rankOf(claim) === best);
    if (kept) return kept;
    const mayBeSettled = !current && best === RANK.plausible && this.isProvisional;
    const winner = this.#scan.surest(claims, mayBeSettled);
    if (!winner && mayBeSettled) this.#hold(value);
    return winner;
  }

  /** Reads a value as the winner of `claimOn` does. With no winner, the current reader may look at it. */
  take(value: object, winner: Claimed<JsonFormat> | undefined, beforeReading?: () => void): void {
    this.offered++;
    if (!winner) {
      this.#opening ??= this.#openingAt(value);
      if (this.#opening?.formats.some((format) => format.mayOpenWith?.(value))) this.#extend(this.#opening, value);
      if (this.current?.reader.readOther) this.#guarded(() => this.current?.reader.readOther?.(value));
      return;
    }
    this.enter(winner, value);
    beforeReading?.();
    if (winner.claim !== "repeat") this.read(value);
  }

  /** Reads a value, or each item of an array. */
  offer(value: unknown): void {
    if (Array.isArray(value)) this.offered++;
    for (const item of [value].flat().filter(isObject)) this.take(item, this.claimOn(item));
  }

  /** Gives a value to the current reader. */
  read(value: object): void {
    if (this.#opening) this.#extend(this.#opening, value);
    try {
      this.current?.reader.read(value);
    } catch (error) {
      this.#scan.absorbDamage(error);
    }
  }

  /** Makes a format the current one, and the file a log of its harness. */
  enter({ by, claim }: Claimed<JsonFormat>, value: object): void {
    const certain = rankOf(claim) === RANK.certain;
    const mayTakeOver = !this.current || (certain && by.format !== this.current.format);
    const opening = certain && this.#opening?.formats.includes(by.format) ? this.#opening : undefined;
    const takenOver = opening?.values ?? (mayTakeOver ? this.#provisionalFor(by.format, value) : []);
    if (opening) opening.withdraw?.();
    else if (takenOver.length > 0) this.#startAgain();
    if (by.format !== this.current?.format) {
      this.pause();
      this.#opening = takenOver.length > 0 ? undefined : this.#openingAt(value, by.format);
      this.#scan.batcher.enter(by.origin);
      this.#scan.claim(by.origin.harness);
      this.current = this.#opened.find(({ format }) => format === by.format) ?? this.#open(by);
      this.current.certain = false;
    }
    this.current.certain ||= certain;
    if (certain && by.format.imitations) this.current.ownLogs.add(by.format.imitations.logOf(value));
    const { line } = this.#scan;
    for (const earlier of takenOver) {
      this.#scan.line = earlier.line;
      this.read(earlier.value);
    }
    this.#scan.line = line;
    if (certain) this.#provisional = undefined;
    else this.#hold(value);
  }

  pause(): void {
    if (this.current?.reader.pause) this.#guarded(() => this.current?.reader.pause?.());
  }

  #hold(value: object): void {
    if ((this.#provisional?.push({ value, line: this.#scan.line }) ?? 0) > PROVISIONAL_VALUES)
      this.#provisional = undefined;
  }

  /** An opening that starts with a value, if a format other than the one about to read it may open so. */
  #openingAt(value: object, reading?: JsonFormat): Opening | undefined {
    let formats: JsonFormat[] | undefined;
    for (const { format } of this.#formats)
      if (format !== reading && format.mayOpenWith?.(value)) formats = [...(formats ?? []), format];
    if (!formats || !reading) return formats && { formats, values: [] };
    const [forget, opened] = [this.#scan.checkpoint(), this.#opened.length];
    const withdraw = (): void => {
      forget();
      this.#opened.length = opened;
      this.current = undefined;
    };
    return { formats, values: [], withdraw };
  }

  #extend(opening: Opening, value: object): void {
    opening.formats = opening.formats.filter((format) => format.mayOpenWith?.(value));
    if (opening.formats.length === 0 || opening.values.push({ value, line: this.#scan.line }) > OPENING_VALUES)
      this.#opening = undefined;
  }

  /** The values so far, if they and `value` are one log: both formats find them all plausible. */
  #provisionalFor(surer: JsonFormat, value: object): HeldValue[] {
    const earlier = this.#provisional ?? [];
    const accepts = (format: JsonFormat, each: object): boolean =>
      rankOf(format.recognise(each, this.#sink.path, false)) > RANK.no;
    const isOneLog = !this.current || accepts(this.current.format, value);
    return isOneLog && earlier.every((each) => accepts(surer, each.value)) ? earlier : [];
  }

  #startAgain(): void {
    this.#scan.startAgain();
    this.#sink = new FileSink(this.#scan);
    this.#opened.length = 0;
    this.current = undefined;
  }

  #open({ origin, format }: ParserFormat<JsonFormat>): OpenFormat {
    const open = { origin, format, reader: format.open(this.#sink), certain: false, ownLogs: new Set() };
    this.#opened.push(open);
    return open;
  }

  #guarded(call: () => void): void {
    try {
      call();
    } catch (error) {
      this.#scan.absorbDamage(error);
    }
  }
}
