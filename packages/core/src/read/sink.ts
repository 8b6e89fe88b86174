import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Added, Given } from "../batch/batch.js";
import type { Sink } from "../contract/format.js";
import { lastName } from "../contract/names.js";
import { fieldsOf, type ObservationKind } from "../contract/observation-fields.js";
import { NO_TOKENS } from "../contract/tokens.js";
import { time } from "../contract/values.js";
import { LIMITS } from "../limits.js";
import type { Problem, ProblemCode } from "../problems.js";
import { neighbourPath } from "../unwrap/member.js";
import { fileId } from "./losses.js";
import type { ScanBuilder } from "./scan-builder.js";

/** What a reader is given: it takes observations and problems into one file's scan. */
export class FileSink implements Sink {
  readonly path: string;
  readonly scan: ScanBuilder;
  /** How much usage has been observed. */
  requests = 0;
  readonly #unknownFields: string[] = [];
  /** What is said once for a file. */
  #told: Set<string> | undefined;

  constructor(scan: ScanBuilder) {
    this.path = scan.input.path;
    this.scan = scan;
  }

  observe(kind: ObservationKind, given: Given): void {
    const { scan } = this;
    const { batcher, envelopeMs } = scan;
    const timeMs = time(given.timeMs);
    const added: Added = {
      timeMs: timeMs ?? envelopeMs ?? Math.max(0, Math.floor(scan.input.modifiedMs)),
      isFileTime: timeMs === null,
      line: scan.line,
      table: scan.table,
      stamped: timeMs === null && envelopeMs !== null,
      labels: scan.labels?.() ?? null,
    };
    try {
      batcher.add(kind, given, added, this.#unknownFields);
    } finally {
      if (this.#unknownFields.length > 0) this.#refuseUnknownFields(kind);
    }
    // A quota is held back, so it says nothing of where a line was lost.
    if (kind !== "quota") scan.losses.follow(batcher.origin, given, added);
    if (kind === "usage") this.requests++;
    scan.events++;
  }

  row(table: string | null, row: number, read: () => void): void {
    const { scan } = this;
    const { line } = scan;
    scan.table = table;
    scan.line = row;
    try {
      read();
    } catch (error) {
      scan.absorbDamage(error);
    } finally {
      scan.table = null;
      scan.line = line;
    }
  }

  drift(session: string | null): void {
    const { harness } = this.scan.batcher.origin;
    const message = `a response has no usage where ${harness} logs it; the format may have changed`;
    this.problem("warning", "format-drift", message);
    const id = `${session ?? fileId(this.scan.input)}:drift`;
    if (this.#isNew(id)) this.observe("unmeasured", { id, session });
  }

  problem(severity: Problem["severity"], code: ProblemCode, message: string): void {
    this.scan.problem(severity, code, message);
  }

  neighbour(relativePath: string): string | null {
    const { input, parsers } = this.scan;
    const name = lastName(relativePath) ?? "";
    if (!input.onDisk || parsers.some((parser) => parser.credentialFiles?.includes(name))) return null;
    try {
      const path = input.member ? neighbourPath(input.member, relativePath) : join(dirname(this.path), relativePath);
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.size <= LIMITS.configBytes ? readFileSync(path, "utf8") : null;
    } catch {
      return null;
    }
  }

  #isNew(told: string): boolean {
    this.#told ??= new Set();
    return this.#told.size < this.#told.add(told).size;
  }

  /** An error, since the value that is lost may be spend. The rest of the observation counts. */
  #refuseUnknownFields(kind: ObservationKind): void {
    const { harness } = this.scan.batcher.origin;
    for (const name of this.#unknownFields.splice(0).filter((each) => this.#isNew(`${kind} ${each}`))) {
      const known = name.startsWith("tokens.") ? Object.keys(NO_TOKENS) : fieldsOf(kind);
      const message = `the ${harness} parser gave ${kind} the field ${name}, which is not one of ${known.join(", ")}`;
      this.problem("error", "parser-error", message);
    }
  }
}
