import { TollbookError } from "../errors.js";
import type { Problem, ProblemCode } from "../problems.js";
import type { Fields, Picked } from "./fields.js";
import type { Facts, Observation, ObservationKind } from "./observation.js";
import type { Tokens } from "./tokens.js";
import { isObject } from "./values.js";

/** The version of this contract. Core refuses a parser that states another. */
export const CONTRACT_VERSION = 1;

/** Facts as a reader gives them: all but the id are optional. With no time, the file's is taken. */
export type Observed = { [K in Exclude<keyof Facts, "tokens">]?: Facts[K] | undefined } & {
  id: string;
  tokens?: Partial<Tokens>;
  timeMs?: number | null;
  /**
   * This is a fuller copy of the observation just before it, as merging the two would give.
   * Core may then drop that one, and keep its time and line.
   */
  completesPrevious?: boolean;
};

/** Where a reader puts what it finds. Core adds the file and the line. */
export interface Sink {
  /** The log's path, or the name that a stream was given. */
  readonly path: string;
  /** Throws, and so damages the line, if a count is out of range. */
  observe(kind: ObservationKind, observed: Observed): void;
  /** Reads one row of a table or one item of a document. Damage that `read` throws costs only that row. */
  row(table: string | null, row: number, read: () => void): void;
  /** A response has no usage where the format puts it. Warns, and marks the session as unmeasured. */
  drift(session: string | null): void;
  /** An `error` marks the file as failed. The message must not quote the log. */
  problem(severity: Problem["severity"], code: ProblemCode, message: string): void;
  /** Hands the reader the line that its skip rule kept back, if there is one. */
  readLatest(): void;
  /** The text of a small file, by its path from the log's folder. Null if there is none, or the log is a stream. */
  neighbour(relativePath: string): string | null;
}

/** Lets core pass over lines without decoding them. Reading those lines must change nothing. */
export interface SkipRule {
  /** A sticky (`y`) expression that matches the start of a line only if that shows the line not to matter. It is shown 512 bytes. */
  head: RegExp;
  /** A sticky expression for what may stand before `head`. Matched apart, it is never backtracked into, which is faster. */
  lead?: RegExp;
  /**
   * A crash can tear a line and leave the next one joined to it. So every line that matters must hold
   * one of these texts, and a line that holds one after its head is decoded after all.
   * The search starts from a text's first capital letter, so one with a rare capital is the fastest.
   */
  unlessHolding: readonly string[];
  /** The same for a line that is known by its end, which costs no search. */
  unlessEnding?: readonly string[];
  /** Like `head`, for lines of which only the latest can matter. Core keeps that one, for `Sink.readLatest`. */
  latestOnly?: RegExp;
}

/** Reads one log. It may be dropped at any point, so it observes as it goes and holds nothing back. */
export interface JsonReader<F extends Fields = Fields> {
  /**
   * Called in file order with each value that the format recognises. Values can share their parts, so
   * it must not change one. Throwing `damaged()` costs that line; any other throw, the file.
   */
  read(value: Picked<F>): void;
  /** Called with the values that follow its own and that no format recognises: lines too plain to tell whose they are. */
  readOther?(value: Picked<F>): void;
  /** Consulted before each line, so a reader may change it as it goes. */
  skip?: SkipRule;
}

interface BaseFormat {
  name: string;
  /** A format of the same parser whose usage this one repeats with no id in common. Core warns when both cover one period. */
  overlaps?: string;
  /** Paths, without extensions, of logs that would measure the same run. If one is present, this file is left out. */
  yieldsTo?(path: string): string[];
}

/** JSON lines, a whole document, or an array of either: core finds the values, and the format gives them meaning. */
export interface JsonFormat<F extends Fields = Fields> extends BaseFormat {
  kind: "json";
  fields: F;
  /** The value is a whole file, so only a file's first value is offered. Up to 64 KiB, it has exactly its own keys, declared or not. */
  standsAlone?: boolean;
  /** Whether a value is this format's and no other's. Asked of every line, so that one stream can hold several logs. */
  recognise(value: Picked<F>, path: string): boolean;
  open(sink: Sink): JsonReader<F>;
}

/** Text that is not JSON, such as CSV. */
export interface TextFormat extends BaseFormat {
  kind: "text";
  /** `head` is the first few thousand characters. */
  recognise(head: string): boolean;
  read(text: AsyncIterable<string>, sink: Sink): Promise<void>;
}

/** A file that needs random access, such as a database. */
export interface StoreFormat extends BaseFormat {
  kind: "store";
  /** Whether the store is worth opening. `head` is its first bytes. */
  recognise(head: Uint8Array, path: string): boolean;
  /** Resolves to false if the store proves to be another's. `path` is a temporary file if the log was compressed or streamed. */
  read(path: string, sink: Sink): Promise<boolean>;
}

export type Format = JsonFormat | TextFormat | StoreFormat;

export interface Environment {
  home: string;
  variables: Readonly<Record<string, string | undefined>>;
}

/** Reports a warning at an observation's file and line. */
export type Warn = (at: Observation, code: ProblemCode, message: string) => void;

export interface Parser {
  contractVersion: number;
  /** Lower-case letters, digits and dashes. */
  harness: string;
  /** Raise this when a change alters what is observed: ledgers then read the logs again. Default: 1. */
  revision?: number;
  formats: readonly Format[];
  /** The files and folders where the harness keeps its logs. They need not exist. */
  usualPlaces?(environment: Environment): string[];
  /** What to tell a user when the usual places do not show everything. */
  advice?: string;
  /** Names of files that hold secrets. They are never opened. */
  credentialFiles?: readonly string[];
  /** Paths, written with `/`, of files and folders that a search passes over. */
  passOver?: RegExp;
  /**
   * From observations to the `usage` and `unmeasured` ones that count, each once. Default: `mergeSessions`.
   * It is given one family at a time: all that share an id, a session, a parent or a link, and now and
   * then some that do not. Each session's observations come in line order, file by file.
   * The observations are its own to change. It must not depend on the names of files or the number of copies.
   */
  reconcile?(observations: readonly Observation[], warn: Warn): Observation[];
  /** For counts whose meaning depends on the model. It is called once the launch model has been applied. */
  forModel?(usage: Observation, model: string): Observation;
  /** Other ids to look a model up by, in order, such as its name without an effort suffix. */
  priceIds?(model: string): string[];
}

/** Gives a JSON format's `recognise` and `read` the type of its `fields`. */
export function jsonFormat<const F extends Fields>(format: Omit<JsonFormat<F>, "kind">): JsonFormat {
  return { kind: "json", ...format } as JsonFormat;
}

const FORMAT_METHODS = new Map([
  ["json", "open"],
  ["text", "read"],
  ["store", "read"],
]);

function isFormat(format: unknown): boolean {
  if (!isObject(format) || typeof format.name !== "string" || typeof format.recognise !== "function") return false;
  const method = FORMAT_METHODS.get(format.kind as string);
  return (
    method !== undefined && typeof format[method] === "function" && (format.kind !== "json" || isObject(format.fields))
  );
}

/** Refuses anything but a parser of this contract. `origin` names it in the message. */
export function checkParser(candidate: unknown, origin: string): asserts candidate is Parser {
  const refusal = (reason: string): Error => new TollbookError("invalid-parser", `${origin} ${reason}`);
  if (!isObject(candidate) || typeof candidate.harness !== "string")
    throw refusal("is not a parser: it names no harness");
  if (candidate.contractVersion !== CONTRACT_VERSION) {
    throw refusal(
      `(harness ${candidate.harness}) is written for contract version ${candidate.contractVersion}, but this tollbook has version ${CONTRACT_VERSION}`,
    );
  }
  if (!/^[a-z0-9][a-z0-9-]*$/.test(candidate.harness))
    throw refusal("must name its harness in lower-case letters, digits and dashes");
  if (!Array.isArray(candidate.formats) || !candidate.formats.every(isFormat)) {
    throw refusal("must have formats, each a JSON, text or store format with a name");
  }
}

export function checkParsers(parsers: readonly Parser[]): void {
  const harnesses = new Set<string>();
  for (const parser of parsers) {
    checkParser(parser, "a parser");
    if (harnesses.has(parser.harness))
      throw new TollbookError("invalid-parser", `two parsers read the harness ${parser.harness}`);
    harnesses.add(parser.harness);
  }
}
