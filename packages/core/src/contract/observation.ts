import type { Tokens } from "./tokens.js";

/** A log, and what its surroundings say about it. */
export interface LogFile {
  path: string;
  labels: ReadonlyMap<string, string>;
  /** From `tollbook-run.yaml`, or from the options of the run that stored the log in a ledger. */
  launchModel: string | null;
  replay: boolean;
}

/**
 * - `usage`: tokens that were spent, by one request unless `detail` says otherwise.
 * - `reading`: the state of a running total.
 * - `session`: facts about a session, such as its parent and its directory.
 * - `start`, `finish`: a run began to work, and later logged its counts. The two share an id.
 * - `unmeasured`: a run did work and logged no counts.
 */
export type ObservationKind = "usage" | "reading" | "session" | "start" | "finish" | "unmeasured";

/** `total` is several requests, so it is never tested for long context. `self-reported` is an agent's own claim. */
export type Detail = "request" | "total" | "self-reported";

/** What a parser says about one thing in a log. It holds no prompt or tool text. */
export interface Facts {
  /** The same for every copy of the thing, on every machine. */
  id: string;
  session: string | null;
  /** The session that this one is a subagent of. */
  parent: string | null;
  /** Another session or id that `reconcile` must be shown together with this observation. */
  link: string | null;
  agent: string | null;
  model: string | null;
  /** The id to price by, where the log has better evidence than the model's name. */
  priceId: string | null;
  provider: string | null;
  /** Whether the launch model fills a missing `model`, also replaces a display name, or never applies. */
  launchModel: "fills" | "replaces" | "never";
  detail: Detail;
  tokens: Tokens;
  /** Null is the standard tier. Tiers that stack are joined by `+`. */
  serviceTier: string | null;
  region: string | null;
  webSearches: number;
  /** The harness's own figure for exactly these tokens. */
  reportedUsd: number | null;
  /** The log shows that more was spent than it records. */
  lowerBound: boolean;
  directory: string | null;
  /** Default: the last name in `directory`. */
  project: string | null;
  branch: string | null;
  /** Small JSON data for the parser's own `reconcile`. It is stored in ledgers. */
  note: unknown;
}

/** One dollar figure that a harness reported for many records. They share the very object. */
export interface ReportedFigure {
  usd: number;
}

/** Facts with their time and source. `reconcile` takes these, and returns the ones that count. */
export interface Observation extends Facts {
  kind: ObservationKind;
  timeMs: number;
  timeSource: "log" | "file";
  file: LogFile;
  /** The line, or the row of `table`. */
  line: number;
  table: string | null;
  /** Set by `reconcile`: the other files that hold a copy. */
  copies: readonly LogFile[] | null;
  /** Set by `reconcile`: the figure that covers these tokens. */
  figure: ReportedFigure | null;
  /** Set by `reconcile`: the part of `tokens` that the figure did not count. */
  uncovered: Tokens | null;
}

/**
 * A copy of an observation with some changes. A spread gives the same value, but in a hidden class of
 * its own, and a few of those make every later step several times slower.
 */
export function amended(from: Observation, changes?: Partial<Observation>): Observation {
  // The keys stand in the order in which `unpack` writes them.
  const copy: Observation = {
    kind: from.kind,
    id: from.id,
    line: from.line,
    timeMs: from.timeMs,
    tokens: from.tokens,
    webSearches: from.webSearches,
    reportedUsd: from.reportedUsd,
    detail: from.detail,
    launchModel: from.launchModel,
    lowerBound: from.lowerBound,
    timeSource: from.timeSource,
    session: from.session,
    parent: from.parent,
    link: from.link,
    agent: from.agent,
    model: from.model,
    priceId: from.priceId,
    provider: from.provider,
    serviceTier: from.serviceTier,
    region: from.region,
    directory: from.directory,
    project: from.project,
    branch: from.branch,
    table: from.table,
    note: from.note,
    file: from.file,
    copies: from.copies,
    figure: from.figure,
    uncovered: from.uncovered,
  };
  return changes ? Object.assign(copy, changes) : copy;
}
