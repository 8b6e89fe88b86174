/* How a harness's observations overlap. A parser declares this, and core does the reconciling. */
import type { Reading, UsageObservation } from "./observation.js";

/** Requests from two sources that share no id are paired one to one, where they agree in all that is listed. */
export interface Pairing {
  /**
   * `root` is the session that a subagent's work belongs to. `time` agrees to within the coarser `timePrecisionMs`,
   * and with any time where a log has none. `visibleOutput` is the output less its reasoning, which a source may omit.
   */
  same: readonly (
    | "session"
    | "root"
    | "model"
    | "time"
    | "input"
    | "cacheRead"
    | "cacheWrite"
    | "output"
    | "visibleOutput"
  )[];
  /**
   * One of the two must be from this source. Without `session` or `root` above, its partner is then sought in all of
   * the harness's other formats. Default: any source, within a family.
   */
  source?: string;
  /** Copies always agree, so a request of `source` that finds no partner is another request, and draws no warning. */
  exact?: boolean;
}

export interface TotalRules {
  /** A session's totals also count its subagents' requests. */
  includeSubagents?: boolean;
  /**
   * A fork copies readings and requests under their ids. Such a reading counts once, in the oldest session that has
   * it, and a total is set against all that its session has a copy of.
   */
  copiedByForks?: boolean;
  /**
   * Sources whose totals count the whole session, and so hold what the other sources' totals count. A request
   * that only such a source has comes out of any of those totals, whatever its time.
   */
  wholeSession?: readonly string[];
  /** Sources that log only some of a request's counts. A total that has room for those requests takes their place. */
  partial?: readonly string[];
  /**
   * A reading's searches are those since the reading before, although its tokens run on. An itemised reading's
   * are those that its log has counted of a stretch that no other reading has closed yet.
   */
  searchesPerReading?: boolean;
  /**
   * A request as a total counted it, or undefined if the total left it out. `copies` are the request in each
   * log that has it. Default: as it is.
   */
  asCounted?(
    request: UsageObservation,
    reading: Reading,
    copies: readonly UsageObservation[],
  ): UsageObservation | undefined;
}

export interface RunRules {
  /** A run with no ending is unmeasured (the default), or makes what it did log a lower bound. */
  unfinished?: "unmeasured" | "lower-bound";
  /** A run's id holds only within its file, as a count of the runs in that file does. */
  idsPerFile?: boolean;
  /** By the source of a run: the sources that measure it anyway, if they have counts for its session. */
  coveredBy?: Readonly<Record<string, readonly string[]>>;
  /** Sources in which a session whose responses all lack counts is a sign of a changed format. */
  expectCounts?: readonly string[];
  /** Sources that give a `start` only where a log breaks off. Usage that is later, or that only a total shows, ends it. */
  endedByLaterUsage?: readonly string[];
}

export interface Rules {
  /** Most trusted first. Among copies, the first one's counts stand. Default: the largest of each count. */
  sources?: readonly string[];
  /** Within one file, a later copy of a request corrects the counts of an earlier one. */
  laterCopyStands?: boolean;
  pairs?: readonly Pairing[];
  /**
   * A request that is older than its session is a fork's copy. Under the same id it yields to the
   * original; under a new id it is left out.
   */
  forkCopies?: "same-id" | "new-id";
  /** Sources that name no model. Their requests take the one that the session's most trusted source agrees on. */
  borrowModel?: readonly string[];
  /** Sources that count subagents too. A subagent is not unseen if one of them has its session at that time. */
  countSubagents?: readonly string[];
  totals?: TotalRules;
  runs?: RunRules;
}
