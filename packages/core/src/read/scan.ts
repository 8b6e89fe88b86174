import type { Batch } from "../batch/batch.js";
import type { LogFile } from "../contract/observation.js";
import type { AttributeLabels } from "../contract/telemetry.js";
import type { Fingerprint } from "../history/fingerprint.js";
import type { Problem } from "../problems.js";
import type { FamilyIndex } from "../reconcile/family-index.js";
import type { LogContent } from "../unwrap/chunks.js";
import type { Fault, Member } from "../unwrap/member.js";
import type { ResumePoint } from "./resume.js";

/** Some whole lines of a file, by their offsets. */
export interface Part {
  start: number;
  /** Undefined for the last. */
  end: number | undefined;
  /** The name of the format that allowed the cut. */
  format: string;
}

export interface LogInput {
  path: string;
  /** Dates observations that have no time of their own. A live reader moves it forward. */
  modifiedMs: number;
  /** False for a stream, which has no neighbours and cannot be opened again. */
  onDisk: boolean;
  /** It was found in a harness's own folder, where many files are no logs, and not under a path that was given. */
  inUsualPlace?: boolean;
  /** It may still be being written, so a last line with no newline is no damage. */
  growing?: boolean;
  /** All that this process has to read is too little for the picker to pay. */
  brief?: boolean;
  file?: Pick<LogFile, "attributes"> | undefined;
  part?: Part | undefined;
  /** Given for a log that is likely to grow. `earlier` is its last scan by the same parsers, if that has a resume point. */
  resumable?: { sizeBytes: number; earlier?: Scan | undefined } | undefined;
  /** What to read in place of `path`, as for stdin. */
  content?: LogContent;
  /** Where the bytes are, if `path` leads into an archive. */
  member?: Member | undefined;
  /** What went wrong in opening an archive. Without a `member`, there is nothing to read. */
  fault?: Fault | undefined;
}

/** All that reading one file gave. It is plain data, so it can cross threads and be stored. */
export interface Scan {
  /** `ignored` is no agent's log. A `failed` one still has what was read before the damage. */
  status: "read" | "ignored" | "failed";
  /** The harnesses whose formats recognised it. */
  harnesses: string[];
  batches: Batch[];
  problems: Problem[];
  /** Only a telemetry export has these: the labels that were taken from its records. */
  attributes?: AttributeLabels | undefined;
  /** Only that of a `resumable` log may have one. */
  resumePoint?: ResumePoint | undefined;
  /** How many lines a part has. */
  lines?: number | undefined;
  /** The file's, if the thread that read it has taken it. */
  fingerprint?: Fingerprint | null | undefined;
}

export const IGNORED: Scan = { status: "ignored", harnesses: [], batches: [], problems: [] };

/** The scan of a file that could not be read at all. */
export function failedScan(file: string, code: Problem["code"], message: string): Scan {
  return { ...IGNORED, status: "failed", problems: [{ severity: "error", code, file, line: null, message }] };
}

export interface Log {
  file: LogFile;
  scan: Scan;
  /** Which of the searched paths it was found under. */
  root?: string | undefined;
  /** It is not counted as a file: it is what a file held earlier and has lost, or it stands for a ledger. */
  former?: boolean | undefined;
  /** How many files it stands for. Default: 1. */
  files?: number | undefined;
  /** For a log that only a ledger still holds, its last change. It can say nothing of later times. */
  closedAtMs?: number | undefined;
  /** Dates a gap that stands for the whole file. Default: now. */
  modifiedMs?: number | undefined;
}

/** Logs that have been read, and what was learnt in finding them. */
export interface LogSet {
  logs: readonly Log[];
  /** Where the logs' batches are, if a ledger has them. */
  families?: FamilyIndex | undefined;
  /** Labels that options and run files declare, whether or not a log has them. */
  labelNames?: Iterable<string>;
  /** Paths that were asked for and hold no log. */
  emptyPaths?: readonly string[];
  /** The folders and empty files that a layout names, and that hold no log. */
  missingJobs?: readonly LogFile[];
  runFiles?: readonly string[];
}
