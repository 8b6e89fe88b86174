import type { Batch } from "../batch/batch.js";
import type { LogFile } from "../contract/observation.js";
import type { Problem } from "../problems.js";

/** All that reading one file gave. It is plain data, so it can cross threads and be stored. */
export interface Scan {
  /** `ignored` is no agent's log. A `failed` one still has what was read before the damage. */
  status: "read" | "ignored" | "failed";
  /** The harnesses whose formats recognised it. */
  harnesses: string[];
  batches: Batch[];
  problems: Problem[];
  /** What an earlier state of the file held and its present one does not. It counts as a copy, not as another file. */
  superseded?: boolean;
}

export const IGNORED: Scan = { status: "ignored", harnesses: [], batches: [], problems: [] };

export interface Log {
  file: LogFile;
  scan: Scan;
  /** Which of the searched paths it was found under. */
  root?: string;
  /** For a log that only a ledger still holds, its last change. It can say nothing of later times. */
  closedAtMs?: number;
}
