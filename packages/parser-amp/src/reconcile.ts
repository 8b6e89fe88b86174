import {
  agreed,
  amended,
  groupBy,
  latestOf,
  mergeById,
  mergeCopies,
  type Observation,
  ofKind,
  Sessions,
  seenWith,
  unfinishedRunsByFile,
  withUnfinished,
} from "@tollbook/core/parser";
import { noteOf } from "./usage.js";

/** Drops a fork's copies of requests that its origin, or an origin further back, has itself. */
function withoutCopies(usages: Observation[], sessions: Sessions): Observation[] {
  if (!usages.some((usage) => noteOf(usage).copied)) return usages;
  const all = new Set(usages.map(({ id }) => id));
  const own = new Set(usages.filter((usage) => !noteOf(usage).copied).map(({ id }) => id));
  const isHeldElsewhere = ({ id, session }: Observation): boolean => {
    const seen = new Set([session]);
    for (
      let origin = sessions.factsOf(session)?.link;
      origin && !seen.has(origin);
      origin = sessions.factsOf(origin)?.link
    ) {
      if (all.has(origin + id.slice(session?.length))) return true;
      seen.add(origin);
    }
    return own.has(id);
  };
  return usages.filter((usage) => !noteOf(usage).copied || !isHeldElsewhere(usage));
}

/** Records that stand for requests whose full counts may be elsewhere: in a subagent's own thread, or on stdout. */
function withoutStandIns(records: Observation[], sessions: Sessions): Observation[] {
  const standIns = records.filter((record) => noteOf(record).summaryOf !== undefined || noteOf(record).orphaned);
  if (standIns.length === 0) return records;
  const excluded = new Set(standIns);
  const full = records.filter((record) => !excluded.has(record));
  const byTool = groupBy(
    full.filter((record) => noteOf(record).stream),
    (record) => record.agent,
  );
  const byCounts = groupBy(full, ({ session, tokens }) => `${session} ${tokens.input} ${tokens.output}`);
  const replaced = new Map<Observation, Observation>();
  const kept = [...groupBy(standIns, (standIn) => noteOf(standIn).summaryOf ?? standIn.id)].flatMap(([tool, group]) => {
    const first = group[0] as Observation;
    if (sessions.factsOf(first.link)) return [];
    const matches = noteOf(first).orphaned
      ? byCounts.get(`${first.session} ${first.tokens.input} ${first.tokens.output}`)?.slice(0, 1)
      : byTool.get(tool);
    if (!matches) return group;
    // The stand-in still knows the model, the time and the charge.
    const figure = group.every(({ reportedUsd }) => reportedUsd !== null)
      ? { usd: group.reduce((sum, each) => sum + (each.reportedUsd ?? 0), 0) }
      : null;
    for (const match of matches) {
      const dated = match.timeSource === "file" ? { timeMs: first.timeMs, timeSource: first.timeSource } : {};
      replaced.set(
        match,
        seenWith(
          amended(match, {
            ...dated,
            model: match.model ?? first.model,
            figure: match.reportedUsd === null ? figure : null,
          }),
          group,
        ),
      );
    }
    return [];
  });
  return [...full.map((record) => replaced.get(record) ?? record), ...kept];
}

/** Stdout names no model. A request that a stale thread document lacks takes the one that its requests agree on. */
function withThreadModels(records: Observation[]): Observation[] {
  if (!records.some((record) => noteOf(record).stream)) return records;
  const documented = groupBy(
    records.filter((record) => record.note === null && record.table === "messages"),
    (record) => record.session,
  );
  const models = new Map(
    [...documented].map(([session, requests]) => [session, agreed(requests, (request) => request.model)]),
  );
  return records.flatMap((record) => {
    if (!noteOf(record).stream || !documented.has(record.session)) return record;
    // A result's total repeats the thread's requests.
    return record.detail === "total"
      ? []
      : amended(record, { model: record.model ?? (record.agent === null ? models.get(record.session) : null) ?? null });
  });
}

/** The thread's copy of a request wins, since it has the model and the time. */
function mergeRequest(copies: Observation[]): Observation {
  const rank = (copy: Observation): number => Number(noteOf(copy).stream === true);
  return amended(mergeCopies(copies, rank), {
    note: (copies.find((copy) => rank(copy) === 0) ?? (copies[0] as Observation)).note,
  });
}

export function reconcile(observations: readonly Observation[]): Observation[] {
  const sessions = new Sessions(observations);
  const requests = mergeById(withoutCopies(ofKind(observations, "usage"), sessions), mergeRequest);
  const records = withThreadModels(withoutStandIns(requests, sessions));
  // A subagent that its parent logs as zeros is not lost if its own thread is here.
  const lost = unfinishedRunsByFile(observations).filter((run) => !sessions.factsOf(run.link));
  return withUnfinished(records, lost, (_, ofSession) => latestOf(ofSession)).map((record) => sessions.place(record));
}
