import { NO_ORIGIN } from "../batch/batch.js";
import { Batcher } from "../batch/batcher.js";
import type { Format } from "../contract/format.js";
import type { Parser } from "../contract/parser.js";
import type { AttributeLabels } from "../contract/telemetry.js";
import { errorCode, isTollbookError, systemReason } from "../errors.js";
import { LIMITS } from "../limits.js";
import { type Problem, type ProblemCode, ProblemList } from "../problems.js";
import { type Claimed, rankOf } from "./formats.js";
import { Losses } from "./losses.js";
import { IGNORED, type LogInput, type Scan } from "./scan.js";

/** Where a parser failed, without the error's message: that could quote the log. */
function placeOfFailure(error: unknown): string {
  if (!(error instanceof Error)) return "a value that is no error";
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? "";
  const place = /[^\s(/\\]+:\d+(?=:\d+\)?$)/m.exec(frames);
  return place ? `${error.name} at ${place[0]}` : error.name;
}

/** The state of one file's reading: where it is, whose log it is, and what has gone wrong. */
export class ScanBuilder {
  readonly batcher = new Batcher();
  readonly losses = new Losses();
  /** The line or row being read; 0 where there is none. */
  line = 0;
  table: string | null = null;
  /** Rises with each observation and problem. */
  events = 0;
  /** The time on the envelope of the line being read. */
  envelopeMs: number | null = null;
  /** Set once the file is known to be a telemetry export. */
  attributes: AttributeLabels | undefined;
  /** Gives those of the telemetry record being read. */
  labels: (() => string | undefined) | undefined;
  /** Token counts were seen while no format had claimed the file. */
  holdsCounts = false;
  /** Set while a line is read that would do as a resume point. */
  seeksFreshStart = false;
  /** The line that was found, and the number of batches before it. */
  freshStart: { line: number; batches: number } | undefined;
  readonly #harnesses = new Set<string>();
  readonly #problems = new ProblemList(LIMITS.problemsPerFile);
  #failed = false;
  /** A tie at the start of the file. It is an error unless a later value settles it. */
  #tie: Problem | undefined;

  constructor(
    readonly input: LogInput,
    readonly parsers: readonly Parser[],
  ) {}

  get claimed(): boolean {
    return this.#harnesses.size > 0;
  }

  /** Marks the file as a log of a harness. */
  claim(harness: string): void {
    if (harness !== NO_ORIGIN.harness) this.#harnesses.add(harness);
  }

  /** Forgets what has been observed, so that another format can read the same values. */
  startAgain(): void {
    this.batcher.clear();
    this.losses.startAgain();
    this.#harnesses.clear();
    this.#tie = undefined;
  }

  /** Gives a function that forgets what is observed from now on. What is lost meanwhile stays lost. */
  checkpoint(): () => void {
    if (!this.claimed) return () => this.startAgain();
    const [batches, harnesses] = [this.batcher.close(), [...this.#harnesses]];
    return () => {
      this.batcher.clear(batches);
      for (const harness of this.#harnesses) if (!harnesses.includes(harness)) this.#harnesses.delete(harness);
    };
  }

  /** The first of some sorted claims. If another parser is as sure, that is an error, and neither wins. */
  surest<F extends Format>(claims: readonly Claimed<F>[], mayBeSettled = false): Claimed<F> | undefined {
    const [first] = claims;
    if (!first) return undefined;
    const { harness } = first.by.origin;
    const rival = claims.find(
      ({ by, claim }) => by.origin.harness !== harness && rankOf(claim) === rankOf(first.claim),
    );
    if (!rival) return first;
    const message = `both the ${harness || first.by.format.name} and the ${rival.by.origin.harness || rival.by.format.name} parser recognise this, so neither reads it`;
    if (mayBeSettled) {
      this.#tie ??= {
        severity: "error",
        code: "ambiguous-format",
        file: this.input.path,
        line: this.line || null,
        message,
      };
      this.events++;
    } else {
      this.problem("error", "ambiguous-format", message);
    }
    return undefined;
  }

  problem(severity: Problem["severity"], code: ProblemCode, message: string): void {
    this.#failed ||= severity === "error";
    const problem: Problem = { severity, code, file: this.input.path, line: this.line || null, message };
    if (this.table !== null) problem.table = this.table;
    this.#problems.add(problem);
    this.events++;
  }

  /** Reports that the file may hold usage that cannot be read. That is a gap, unless nobody asked for the file. */
  unread(message: string): void {
    if (!this.input.inUsualPlace) this.problem("warning", "unread-file", message);
  }

  /** Reports an error that costs one line, and throws any other on. */
  absorbDamage(error: unknown): void {
    if (!isTollbookError(error) || error.code !== "damaged-line") throw error;
    this.problem("warning", "damaged-line", error.message);
    this.lose();
  }

  /** Notes that a line or row which may have held usage is lost. `timeMs` is its own time, if that can still be read. */
  lose(line = this.line, timeMs: number | null = null): void {
    this.losses.add({ line, table: this.table, timeMs: timeMs ?? this.envelopeMs }, this.batcher.origin);
    this.events++;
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
      const { harness } = this.batcher.origin;
      const parser = harness ? `the ${harness} parser` : "a parser";
      this.problem(
        "error",
        "parser-error",
        `${parser} failed (${placeOfFailure(error)}); the rest of the file is not counted`,
      );
    }
  }

  /** What has been read so far. Reading can go on afterwards. One that `peeks` leaves the last batches open. */
  scan({ peeks = false } = {}): Scan {
    const failed = this.#failed || this.#tie !== undefined;
    if (!failed && !this.claimed) {
      // Broken JSON in a file that is no log is none of our business. A log that nobody can read is.
      const problems = this.#problems
        .toArray()
        .filter(({ code }) => code === "unusable-format" || code === "unread-file");
      // Not through `unread`: a live log may yet be claimed.
      if (this.holdsCounts && !this.input.inUsualPlace && problems.length === 0) {
        const message = "holds JSON with token counts that no parser can read; they are not counted";
        problems.push({ severity: "warning", code: "unread-file", file: this.input.path, line: null, message });
      }
      return problems.length === 0 ? IGNORED : { ...IGNORED, problems };
    }
    const batches = peeks ? this.batcher.peek() : this.batcher.batches();
    const scan: Scan = {
      status: failed ? "failed" : "read",
      harnesses: [...this.#harnesses],
      // A failed file is a gap as a whole.
      batches: batches.concat(failed ? [] : this.losses.batches(this.input, this.batcher.origin)),
      problems: this.#tie ? [this.#tie, ...this.#problems.toArray()] : this.#problems.toArray(),
    };
    return this.attributes ? { ...scan, attributes: this.attributes } : scan;
  }
}
