import { groupBy } from "../collections.js";
import { amended, type Observation, type ObservationKind } from "../contract/observation.js";
import { NO_TOKENS } from "../contract/tokens.js";
import { mergeById, mergeCopies } from "./copies.js";

export function ofKind(observations: readonly Observation[], kind: ObservationKind): Observation[] {
  const found: Observation[] = [];
  for (const observation of observations) if (observation.kind === kind) found.push(observation);
  return found;
}

/** What a family's `session` observations say, by session. */
export class Sessions {
  readonly #facts = new Map<string | null, Observation>();
  readonly #roots = new Map<string | null, string | null>();

  constructor(observations: readonly Observation[]) {
    for (const [session, copies] of groupBy(ofKind(observations, "session"), (facts) => facts.session)) {
      if (session !== null) this.#facts.set(session, mergeCopies(copies));
    }
  }

  factsOf(session: string | null): Observation | undefined {
    return this.#facts.get(session);
  }

  /** The session at the top of a chain of subagents. */
  rootOf(session: string | null): string | null {
    const chain = new Set<string | null>();
    let root = session;
    // A damaged log can make the chain a loop.
    for (let parent = this.factsOf(root)?.parent; parent && !chain.has(parent); parent = this.factsOf(root)?.parent) {
      chain.add(root);
      root = this.#roots.get(parent) ?? parent;
    }
    for (const member of chain) this.#roots.set(member, root);
    return root;
  }

  /** Moves usage under its root session, and gives it what it lacks of its session's place. */
  place(usage: Observation): Observation {
    const own = this.factsOf(usage.session);
    if (!own || (own.parent === null && (usage.directory !== null || own.directory === null))) return usage;
    const session = this.rootOf(usage.session);
    const where = own.directory === null ? (this.factsOf(session) ?? own) : own;
    return amended(usage, {
      session,
      agent: usage.agent ?? (session === usage.session ? null : (own.agent ?? usage.session)),
      directory: usage.directory ?? where.directory,
      project: usage.project ?? where.project,
      branch: usage.branch ?? where.branch,
    });
  }
}

/** The runs that started, and that no `finish` or `usage` with the same id shows to have logged their counts. */
export function unfinishedRuns(observations: readonly Observation[]): Observation[] {
  const starts = ofKind(observations, "start");
  if (starts.length === 0) return starts;
  const open = new Set(starts.map((start) => start.id));
  for (const { kind, id } of observations) if (kind === "finish" || kind === "usage") open.delete(id);
  return mergeById(starts.filter((start) => open.has(start.id)));
}

/** The same, for formats whose runs have no id that holds from one file to another. */
export function unfinishedRunsByFile(observations: readonly Observation[]): Observation[] {
  const marks = observations.filter(({ kind }) => kind === "start" || kind === "finish");
  return mergeById([...groupBy(marks, (mark) => mark.file).values()].flatMap(unfinishedRuns));
}

/** A run as one that did work and logged no counts. */
export const asUnmeasured = (run: Observation): Observation =>
  amended(run, { kind: "unmeasured", tokens: NO_TOKENS, reportedUsd: null });

/**
 * Accounts for runs that were cut short. Where `witnessOf` finds a record that holds some of a run's
 * usage, that record becomes a lower bound; a run with none is unmeasured.
 */
export function withUnfinished(
  records: readonly Observation[],
  runs: readonly Observation[],
  witnessOf: (run: Observation, sessionRecords: readonly Observation[]) => Observation | undefined,
): Observation[] {
  if (runs.length === 0) return records as Observation[];
  const bySession = groupBy(records, (record) => record.session);
  const witnesses = new Set<Observation>();
  const unmeasured: Observation[] = [];
  for (const run of runs) {
    const witness = witnessOf(run, bySession.get(run.session) ?? []);
    if (witness) witnesses.add(witness);
    else unmeasured.push(asUnmeasured(run));
  }
  return [
    ...records.map((record) => (witnesses.has(record) ? amended(record, { lowerBound: true }) : record)),
    ...unmeasured,
  ];
}

/** The latest of some records. Ids break ties, so that the order of files cannot. */
export function latestOf(records: readonly Observation[]): Observation | undefined {
  let latest: Observation | undefined;
  for (const record of records) {
    if (!latest || record.timeMs > latest.timeMs || (record.timeMs === latest.timeMs && record.id > latest.id))
      latest = record;
  }
  return latest;
}

/** The default `reconcile`: usage merged by id and placed in its session, and runs that never finished as unmeasured. */
export function mergeSessions(observations: readonly Observation[]): Observation[] {
  const sessions = new Sessions(observations);
  return [...mergeById(ofKind(observations, "usage")), ...unfinishedRuns(observations).map(asUnmeasured)].map(
    (record) => sessions.place(record),
  );
}
