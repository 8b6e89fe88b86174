import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Batch } from "../batch/batch.js";
import { draftOf } from "../batch/draft.js";
import { BatchWriter, type Origin } from "../batch/pack.js";
import { lastName } from "../contract/names.js";
import type { ObservationKind } from "../contract/observation.js";
import type { Format, Observed, Parser, Sink } from "../contract/parser.js";
import { DAY_MS } from "../contract/values.js";
import { errorCode, isTollbookError, systemReason } from "../errors.js";
import { LIMITS } from "../limits.js";
import { type Problem, type ProblemCode, ProblemList } from "../problems.js";
import { IGNORED, type Scan } from "./scan.js";

/** Bound what is held unpacked, whatever the size of the file. */
const PENDING_OBSERVATIONS = 4096;
const OPEN_BATCHES = 64;

export interface LogInput {
  path: string;
  /** Dates observations that have no time of their own. A live reader moves it forward. */
  modifiedMs: number;
  /** False for a stream, which has no neighbours and cannot be opened again. */
  onDisk: boolean;
}

/** A format together with its parser. */
export interface Claimant<F extends Format = Format> {
  parser: Parser;
  format: F;
}

/** Where a parser failed, without the error's message: that could quote the log. */
function placeOfFailure(error: unknown): string {
  if (!(error instanceof Error)) return "a value that is no error";
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? "";
  const place = /[^\s(/\\]+:\d+(?=:\d+\)?$)/m.exec(frames);
  return place ? `${error.name} at ${place[0]}` : error.name;
}

/** Gathers the observations and problems of one file into a scan. */
export class Collector implements Sink {
  readonly path: string;
  /** The line or row being read; 0 where there is none. */
  line = 0;
  /** Rises with each observation and problem. */
  events = 0;
  /** The file starts with broken JSON that holds token counts. */
  suspected = false;
  /** Whoever keeps lines back. Not a callback: V8 puts a function that is assigned to a property in the old generation, where it would pin the file's chunks. */
  keeper: Pick<Sink, "readLatest"> | undefined;
  readonly #input: LogInput;
  readonly #parsers: readonly Parser[];
  readonly #harnesses = new Set<string>();
  readonly #problems = new ProblemList(LIMITS.problemsPerFile);
  readonly #batches: Batch[] = [];
  readonly #writers = new Map<unknown, BatchWriter>();
  #drifted: Set<string | null> | undefined;
  #origin: Origin = { harness: "", format: "", revision: 0 };
  #table: string | null = null;
  #lastWriter: BatchWriter | undefined;
  #lastKey: unknown = "";
  #pending = 0;
  #failed = false;

  constructor(input: LogInput, parsers: readonly Parser[]) {
    this.path = input.path;
    this.#input = input;
    this.#parsers = parsers;
  }

  get claimed(): boolean {
    return this.#harnesses.size > 0;
  }

  /** Credits what follows to a format. */
  enter({ parser, format }: Claimant): void {
    this.#flush();
    this.#origin = { harness: parser.harness, format: format.name, revision: parser.revision ?? 1 };
  }

  /** Marks the file as a log of the format last entered. */
  claim(): void {
    this.#harnesses.add(this.#origin.harness);
  }

  observe(kind: ObservationKind, observed: Observed): void {
    const draft = draftOf(kind, observed, this.#table);
    const timeMs = draft.timeMs ?? Math.max(0, Math.floor(this.#input.modifiedMs));
    // With no session, a batch to a day keeps families small.
    const key = draft.context[0] ?? Math.floor(timeMs / DAY_MS);
    const writer = this.#lastWriter && key === this.#lastKey ? this.#lastWriter : this.#writerFor(key);
    writer.add(draft, timeMs, this.line);
    this.events++;
    if (++this.#pending >= PENDING_OBSERVATIONS) this.#flush();
  }

  row(table: string | null, row: number, read: () => void): void {
    const line = this.line;
    this.#table = table;
    this.line = row;
    try {
      read();
    } catch (error) {
      this.absorbDamage(error);
    } finally {
      this.#table = null;
      this.line = line;
    }
  }

  drift(session: string | null): void {
    this.problem(
      "warning",
      "format-drift",
      `a response has no usage where ${this.#origin.harness} logs it; the format may have changed`,
    );
    this.#drifted ??= new Set();
    if (this.#drifted.has(session)) return;
    this.#drifted.add(session);
    this.observe("unmeasured", { id: `${session ?? lastName(this.path)}:drift`, session });
  }

  problem(severity: Problem["severity"], code: ProblemCode, message: string): void {
    this.#failed ||= severity === "error";
    const problem: Problem = { severity, code, file: this.path, line: this.line || null, message };
    if (this.#table !== null) problem.table = this.#table;
    this.#problems.add(problem);
    this.events++;
  }

  readLatest(): void {
    this.keeper?.readLatest();
  }

  neighbour(relativePath: string): string | null {
    const name = lastName(relativePath) ?? "";
    if (!this.#input.onDisk || this.#parsers.some((parser) => parser.credentialFiles?.includes(name))) return null;
    try {
      const path = join(dirname(this.path), relativePath);
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= LIMITS.configBytes ? readFileSync(path, "utf8") : null;
    } catch {
      return null;
    }
  }

  /** Reports an error that costs one line, and throws any other on. */
  absorbDamage(error: unknown): void {
    if (!isTollbookError(error) || error.code !== "damaged-line") throw error;
    this.problem("warning", "damaged-line", error.message);
  }

  /** Reports the error that ended the reading. */
  fail(error: unknown): void {
    if (isTollbookError(error)) {
      this.line = 0;
      this.problem("error", error.code as ProblemCode, error.message);
    } else if (errorCode(error) && "syscall" in (error as object)) {
      this.line = 0;
      this.problem("error", "unreadable-file", `cannot be read: ${systemReason(error)}`);
    } else {
      const parser = this.#origin.harness ? `the ${this.#origin.harness} parser` : "a parser";
      this.problem(
        "error",
        "parser-error",
        `${parser} failed (${placeOfFailure(error)}); the rest of the file is not counted`,
      );
    }
  }

  /** What has been read so far. Reading can go on afterwards. */
  scan(): Scan {
    this.#flush();
    if (!this.#failed && !this.claimed) {
      // Broken JSON in a file that is no log is none of our business. A log that nobody can read is.
      const problems = this.#problems.toArray().filter(({ code }) => code === "unusable-format");
      if (this.suspected) {
        const message = "the JSON holds token counts, but is too damaged to tell whose log it is; it is not counted";
        problems.push({ severity: "warning", code: "unusable-format", file: this.path, line: 1, message });
      }
      return problems.length === 0 ? IGNORED : { ...IGNORED, problems };
    }
    const status = this.#failed ? "failed" : "read";
    return { status, harnesses: [...this.#harnesses], batches: [...this.#batches], problems: this.#problems.toArray() };
  }

  #writerFor(key: unknown): BatchWriter {
    let writer = this.#writers.get(key);
    if (!writer) {
      if (this.#writers.size >= OPEN_BATCHES) this.#flush();
      writer = new BatchWriter(this.#origin);
      this.#writers.set(key, writer);
    }
    this.#lastKey = key;
    this.#lastWriter = writer;
    return writer;
  }

  #flush(): void {
    if (this.#writers.size === 0) return;
    for (const writer of this.#writers.values()) {
      const batch = writer.finish();
      if (batch) this.#batches.push(batch);
    }
    this.#writers.clear();
    this.#lastWriter = undefined;
    this.#pending = 0;
  }
}
