import type { Problem, ProblemCode } from "../problems.js";
import type { Observed, Spelt } from "./observation.js";
import type { ObservationKind } from "./observation-fields.js";
import type { Fields, Picked } from "./picked.js";
import type { TelemetryFormat } from "./telemetry.js";

/** Where a reader puts what it finds. Core adds the file and the line. */
export interface Sink {
  /** The log's path, or the name that a stream was given. */
  readonly path: string;
  /** Throws, and so damages the line, if a count is out of range. A misspelt field is an error that names it. */
  observe<Kind extends ObservationKind, Given extends Observed<Kind>>(
    kind: Kind,
    observed: Given & Spelt<Given, Kind>,
  ): void;
  /** Reads one row of a table or one item of a document. Damage that `read` throws costs only that row. */
  row(table: string | null, row: number, read: () => void): void;
  /** A response has no usage where the format puts it. Warns, and marks the session as unmeasured. */
  drift(session: string | null): void;
  /** An `error` marks the file as failed. The message must not quote the log. */
  problem(severity: Problem["severity"], code: ProblemCode, message: string): void;
  /** The text of a small file, by its path from the log's folder. Null if there is none, or the log is a stream. */
  neighbour(relativePath: string): string | null;
}

/**
 * How sure a format is that something is its own. The surer claim wins. `true` is `certain` and `false` is `no`.
 * `repeat` is as sure as `certain`, and says that there is nothing to read, since another file holds the same.
 */
export type Claim = boolean | "no" | "plausible" | "certain" | "repeat";

/** Lets core pass over lines without decoding them. Reading those lines must change nothing. */
export interface SkipRule {
  /** A sticky (`y`) expression that matches the start of a line only if that shows the line not to matter. It is shown at least 512 characters. */
  head: RegExp;
  /** A sticky expression for what may stand before each `head`. Matched apart, it is never backtracked into, which is faster. */
  lead?: RegExp;
  /**
   * A crash can tear a line and leave the next one joined to it. So every line that matters must hold
   * one of these texts, and a line that holds one after its head is decoded after all.
   * The search starts from a text's first capital letter, so one with a rare capital is the fastest.
   */
  unlessHolding: readonly string[];
  /** The same for a line that is known by its end, which costs no search. */
  unlessEnding?: readonly string[];
  /** Lines of which only the latest can matter, such as a running total that is written again and again. */
  latestOnly?: {
    head: RegExp;
    /** Core reads the latest such line before a value for which this holds, and when the input pauses. */
    neededBy(value: never): boolean;
    /** Given a whole line, a byte to a character. It replaces only a line of the same series, and null has it decoded. */
    seriesOf?(line: string): string | null;
  };
  /** Lines of which the reader needs only a few names near the start, such as a tool's. */
  abridged?: {
    head: RegExp;
    /** What the reader is given in place of the line's value. `line` is whole, a byte to a character. Null has it decoded. */
    shortValue(match: RegExpExecArray, line: string): object | null;
  };
}

/** Reads one log. It may be dropped at any point, so it observes as it goes. */
export interface JsonReader<F extends Fields = Fields> {
  /**
   * Called in file order with each value that the format recognises. Values can share their parts, so
   * it must not change one. Throwing `damaged()` costs that line; any other throw, the file.
   */
  read(value: Picked<F>): void;
  /** Called with the values that follow its own and that no format recognises: lines too plain to tell whose they are. */
  readOther?(value: Picked<F>): void;
  /** Called when all that the log holds for now has been read: at its end and, in a live log, after each addition. */
  pause?(): void;
  /**
   * Whether a new reader that began with this value would observe the same from here on. It is asked of a few values,
   * each just before `read`. A log that has grown is then read again from such a line, and not from its start.
   */
  startsAfreshWith?(value: Picked<F>): boolean;
  /** Consulted before each line, so a reader may change it as it goes. */
  skip?: SkipRule;
}

/** Knows another program's log by its opening line, where the lines after that would pass for the format's own. */
export interface Imitations<F extends Fields = Fields> {
  /** Whether a value opens a log and leaves its writer in doubt. `recognise` must not be certain of it. */
  isSuspect(value: Picked<F>): boolean;
  /** Given all the keys of a suspect value, declared or not. Of one above 64 KiB, it may get only the declared ones. */
  isForeign(keys: readonly string[]): boolean;
  /** What the values of one log share, such as a session's id. The format is offered none of a foreign log's. */
  logOf(value: Picked<F>): unknown;
}

/** JSON lines, a whole document, or an array of either: core finds the values, and the format gives them meaning. */
export interface JsonFormat<F extends Fields = Fields> {
  kind: "json";
  name: string;
  fields: F;
  /** The value is a whole file, so only a file's first value is offered. Up to 64 KiB, it has exactly its own keys, declared or not. */
  standsAlone?: boolean;
  /**
   * Asked of every line, so that one stream can hold several logs. `ongoing` says that the format
   * has the lines before this one, and was certain of one of them. With `imitations`, that one is of the same log.
   */
  recognise(value: Picked<F>, path: string, ongoing: boolean): Claim;
  /**
   * For a log whose first lines are just like another format's: whether a value may be such a line. Once `recognise`
   * is certain of a later one, the format is given them, and what the other made of them is withdrawn.
   * They hold only the fields that the other format declares.
   */
  mayOpenWith?(value: Picked<F>): boolean;
  imitations?: Imitations<F>;
  /**
   * Matches the start of a line from which a new reader observes the same as one that has read all before it.
   * A very large file is then cut at such lines, and read on several threads. It is shown 64 characters.
   */
  startsAfresh?: RegExp;
  open(sink: Sink): JsonReader<F>;
}

/** Text that is not JSON, such as CSV. */
export interface TextFormat {
  kind: "text";
  name: string;
  /** `head` is the first few thousand characters. */
  recognise(head: string): Claim;
  read(text: AsyncIterable<string>, sink: Sink): Promise<void>;
}

/** A file that needs random access, such as a database. */
export interface StoreFormat {
  kind: "store";
  name: string;
  /** Whether the store is worth opening, from how the file starts. The surest format is tried first. */
  recognise(head: Uint8Array, path: string): Claim;
  /** Resolves to false if the store proves to be another's. `path` is a temporary file if the log was compressed or streamed. */
  read(path: string, sink: Sink): Promise<boolean>;
}

export type Format = JsonFormat | TextFormat | StoreFormat | TelemetryFormat;

/** Gives a JSON format's `recognise` and `read` the type of its `fields`. */
export function jsonFormat<const F extends Fields>(format: Omit<JsonFormat<F>, "kind">): JsonFormat {
  return { kind: "json", ...format } as JsonFormat;
}
