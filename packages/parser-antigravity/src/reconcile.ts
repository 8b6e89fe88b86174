import {
  amended,
  groupBy,
  latestOf,
  mergeById,
  mergeCopies,
  type Observation,
  ofKind,
  Sessions,
  seenWith,
  sumTokens,
  tokensKey,
  totalTokens,
  unfinishedRuns,
  unfinishedRunsByFile,
  type Warn,
  withUnfinished,
} from "@tollbook/core/parser";
import { MOVED_TRANSCRIPT, SOURCES, stepId } from "./steps.js";

const sourceRank = (usage: Observation): number => SOURCES.indexOf(usage.note as (typeof SOURCES)[number]);

/** Gives a moved transcript the id of the conversation that has the same first call. */
function withTranscriptsPlaced(observations: readonly Observation[]): readonly Observation[] {
  const facts = ofKind(observations, "session");
  const isMoved = ({ session }: Observation): boolean => session?.startsWith(MOVED_TRANSCRIPT) === true;
  if (!facts.some(isMoved)) return observations;
  const known = groupBy(
    facts.filter((each) => !isMoved(each)),
    (each) => each.link,
  );
  const renamed = new Map(
    facts.filter(isMoved).map(({ session, link }) => [
      session,
      known
        .get(link)
        ?.map((each) => each.session)
        .sort()[0],
    ]),
  );
  return observations.map((observation) => {
    const session = renamed.get(observation.session);
    return session
      ? amended(observation, { session, id: session + observation.id.slice(observation.session?.length) })
      : observation;
  });
}

/** The best source's counts stand; the others add what it lacks, such as a time or a model. */
function bestOf(copies: Observation[]): Observation {
  const rank = Math.min(...copies.map(sourceRank));
  const best = mergeCopies(copies.filter((copy) => sourceRank(copy) === rank));
  const dated = best.timeSource === "log" ? { timeMs: best.timeMs } : {};
  return amended(mergeCopies(copies, sourceRank), { ...dated, id: best.id, tokens: best.tokens, note: best.note });
}

/** Joins the calls of databases, which go by response id, to those of transcripts and stdout, which go by step. */
function callsOf(usages: readonly Observation[]): Observation[] {
  const merged = mergeById(usages, bestOf);
  const stored = merged.filter((call) => call.note === null);
  if (stored.length === merged.length || stored.length === 0) return merged;
  const byId = new Map(stored.map((call) => [call.id, call]));
  const inDatabases = usages.filter((usage) => usage.note === null);
  const countsKey = ({ session, tokens }: Observation): string =>
    `${session} ${tokensKey({ ...tokens, cacheWrite: 0 })}`;
  const byStep = groupBy(
    inDatabases.filter(({ table }) => table === "steps"),
    ({ session, line }) => stepId(session, line),
  );
  // A call whose step was pruned has only its counts to be known by.
  const byCounts = groupBy(
    inDatabases.filter(({ table }) => table !== "steps"),
    countsKey,
  );
  const unmatched = merged.filter((call) => {
    if (call.note === null) return false;
    const atStep = byStep.get(call.id);
    const match =
      atStep?.find((each) => countsKey(each) === countsKey(call)) ?? atStep?.[0] ?? byCounts.get(countsKey(call))?.[0];
    if (match) byId.set(match.id, bestOf([byId.get(match.id) as Observation, call]));
    return !match;
  });
  return [...byId.values(), ...unmatched];
}

/** A result is its conversation's running total, so the largest stands for all. It counts only where no call is measured. */
function withResults(calls: Observation[], observations: readonly Observation[]): Observation[] {
  const readings = ofKind(observations, "reading");
  if (readings.length === 0) return calls;
  const measured = new Set(ofKind(observations, "usage").map((usage) => usage.session));
  const bySession = groupBy(calls, (call) => call.session);
  for (const [session, results] of groupBy(readings, (reading) => reading.session)) {
    const largest = mergeById(results).reduce((a, b) => (totalTokens(b.tokens) > totalTokens(a.tokens) ? b : a));
    const own = bySession.get(session) ?? [];
    if (!measured.has(session)) {
      bySession.set(session, [amended(seenWith(largest, results), { kind: "usage", id: `${session}:result` })]);
    } else if (largest.note === "envelope" && totalTokens(largest.tokens) > totalTokens(sumTokens(own))) {
      const latest = latestOf(own);
      bySession.set(
        session,
        own.map((call) => (call === latest ? amended(call, { lowerBound: true }) : call)),
      );
    }
  }
  return [...bySession.values()].flat();
}

export function reconcile(given: readonly Observation[], warn: Warn): Observation[] {
  const observations = withTranscriptsPlaced(given);
  const sessions = new Sessions(observations);
  const usages = ofKind(observations, "usage");
  const records = withResults(callsOf(usages), observations);

  const inDatabase = new Set(usages.filter((usage) => usage.note === null).map((usage) => usage.session));
  const steps = unfinishedRuns(observations).filter((step) => step.note !== null);
  const runs = unfinishedRunsByFile(observations).filter((run) => run.note === null);
  const lost = [...groupBy([...steps, ...runs], (run) => run.session)].flatMap(([session, ofSession]) =>
    inDatabase.has(session)
      ? []
      : (latestOf(ofSession.filter((run) => run.note !== null)) ?? latestOf(ofSession) ?? []),
  );
  const accounted = withUnfinished(records, lost, (run, ofSession) => {
    if (ofSession.length === 0 && run.note !== null)
      warn(
        run,
        "format-drift",
        "the conversation's responses have no counts; older transcripts have none, or the format may have changed",
      );
    return latestOf(ofSession);
  });
  return accounted.map((record) => sessions.place(record));
}
