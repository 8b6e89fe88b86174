/* The rule for a run with no ending. */
import { groupBy, obtain, ownValue } from "../collections.js";
import type { Observation, Start } from "../contract/observation.js";
import type { Warn } from "../contract/parser.js";
import { type Merged, type Reconciled, reconciled } from "../contract/reconciled.js";
import type { RunRules } from "../contract/rules.js";
import { mergeById } from "./copies.js";
import { latestOf, ofKind, type Sessions } from "./sessions.js";

/** The runs that started, and that no `finish` or `usage` with the same id shows to have logged their counts. */
function unfinishedRuns(observations: readonly Observation[]): Merged<Start>[] {
  const starts = ofKind(observations, "start");
  if (starts.length === 0) return starts;
  const open = new Set(starts.map((start) => start.id));
  for (const observation of observations) {
    if (observation.kind === "finish" || observation.kind === "usage") open.delete(observation.id);
    if (observation.kind === "usage") for (const id of observation.otherIds) open.delete(id);
    if (open.size === 0) return [];
  }
  return mergeById(starts.filter((start) => open.has(start.id)));
}

/** The same, where a `finish` ends only a run of its own file. */
function unfinishedRunsByFile(observations: readonly Observation[]): Merged<Start>[] {
  const marks: Observation[] = [];
  for (const each of observations) if (each.kind === "start" || each.kind === "finish") marks.push(each);
  if (marks.length === 0) return [];
  const open = [...groupBy(marks, (mark) => mark.file).values()].flatMap(unfinishedRuns);
  return open.length === 0 ? open : unfinishedRuns([...open, ...ofKind(observations, "usage")]);
}

/** The unfinished runs that no other source measures. `others` are the observations that are not usage. */
export function uncoveredRuns(
  observations: readonly Observation[],
  others: readonly Observation[],
  rules: RunRules,
): Merged<Start>[] {
  const unfinished = rules.idsPerFile ? unfinishedRunsByFile : unfinishedRuns;
  // Most runs have their `finish`, and then the usage need not be searched.
  const runs = unfinished(others).length === 0 ? [] : unfinished(observations);
  if (runs.length === 0 || !rules.coveredBy) return runs;
  const measuredBy = new Map<string | null, Set<string>>();
  for (const observation of observations) {
    if (observation.kind === "usage" || (observation.kind === "reading" && !observation.itemised))
      obtain(measuredBy, observation.session, () => new Set()).add(observation.source);
  }
  return runs.filter(
    ({ session, source }) => !ownValue(rules.coveredBy, source)?.some((other) => measuredBy.get(session)?.has(other)),
  );
}

/** Whether a run that was cut off in one log is shown to have gone on, by a fuller copy or the next part. */
export function hasEndedSince(
  run: Merged<Start>,
  records: readonly Reconciled[],
  sessions: Sessions,
  rules: RunRules,
): boolean {
  if (!rules.endedByLaterUsage?.includes(run.source)) return false;
  const { session, agent, timeMs } = sessions.place(run);
  return records.some(
    (record) =>
      record.session === session && record.agent === agent && (record.detail === "total" || record.timeMs > timeMs),
  );
}

/**
 * The unmeasured records for some runs. Where the rules allow and a run logged some of its usage, the
 * latest of `records` that may be its own is made a lower bound instead.
 */
export function unmeasuredRuns(
  runs: readonly Merged<Start>[],
  records: readonly Reconciled[],
  sessions: Sessions,
  rules: RunRules,
  warn: Warn,
): Reconciled[] {
  if (runs.length === 0) return [];
  const bySession = groupBy(rules.unfinished === "lower-bound" ? records : [], ({ session }) => session);
  const placed = runs.map((run) => sessions.place(run));
  return [...groupBy(placed, ({ session }) => session)].flatMap(([session, ofSession]) => {
    // Responses without counts are one gap for their session, and an unfinished run is a gap of its own.
    const lastResponse = latestOf(ofSession.filter(({ response }) => response));
    const latest = latestOf((bySession.get(session) ?? []).filter(({ kind }) => kind === "usage"));
    return ofSession
      .filter((run) => !run.response || run === lastResponse)
      .flatMap((run) => {
        const undated = run.response || run.timeSource === "file";
        const own = latest && (undated || latest.timeMs >= run.timeMs) ? latest : undefined;
        if (own) own.lowerBound = true;
        else if (run.response && rules.expectCounts?.includes(run.source))
          warn(run, "format-drift", "no response of the session has counts; the log is old, or its format has changed");
        return own ? [] : reconciled(run, { kind: "unmeasured" });
      });
  });
}
