import {
  amended,
  groupBy,
  latestOf,
  mergeById,
  mergeCopies,
  type Observation,
  ofKind,
  remainderOf,
  Sessions,
  seenWith,
  sumTokens,
  type Tokens,
  unfinishedRuns,
  type Warn,
  withUnfinished,
} from "@tollbook/core/parser";
import { noteOf } from "./usage.js";

/** Within a file the last copy with tokens stands. Across files the session that made the request has it, not one that imported it. */
function mergeReply(copies: Observation[]): Observation {
  const lastInEach = [...groupBy(copies, (copy) => copy.file).values()].map((inFile) =>
    amended(mergeCopies(inFile), { tokens: (inFile.at(-1) as Observation).tokens }),
  );
  return mergeCopies(lastInEach, (copy) => Number(noteOf(copy).imported === true));
}

/** A request's counts as a stream would total them. */
function asStreamed(request: Observation): { tokens: Tokens } {
  const { tool = 0 } = noteOf(request);
  return { tokens: { ...request.tokens, input: request.tokens.input - tool, output: request.tokens.output + tool } };
}

/** What remains of some totals after the requests that a chat shows. A model that stdout calls otherwise is taken from the largest. */
function remainders(
  totals: readonly Observation[],
  requests: readonly Observation[],
  counted: (request: Observation) => { tokens: Tokens },
): Observation[] {
  const left = totals
    .map((total) => amended(total))
    .sort(
      (a, b) => b.tokens.input + b.tokens.cacheRead - a.tokens.input - a.tokens.cacheRead || (a.id < b.id ? -1 : 1),
    );
  const models = new Set(totals.map((total) => total.model));
  const isNamed = ([model]: [string | null, unknown]): number => Number(models.has(model));
  for (const [model, ofModel] of [...groupBy(requests, (request) => request.model)].sort(
    (a, b) => isNamed(b) - isNamed(a),
  )) {
    let owed = sumTokens(ofModel.map(counted));
    for (const total of left.filter((each) => each.model === model || !models.has(model))) {
      [total.tokens, owed] = [remainderOf(total.tokens, owed), remainderOf(owed, total.tokens)];
    }
  }
  // `-o json` has no time or place of its own.
  const latest = latestOf(requests);
  return left.map((total) =>
    amended(total, {
      ...(latest && total.timeSource === "file" && { timeMs: latest.timeMs, timeSource: latest.timeSource }),
      kind: "usage",
      directory: latest?.directory ?? null,
      project: latest?.project ?? null,
    }),
  );
}

/** A session's requests, and what only its stdout shows: router calls, compression, retries. */
function withStdout(requests: readonly Observation[], totals: readonly Observation[]): Observation[] {
  const records: Observation[][] = [];
  let unclaimed = requests.toSorted((a, b) => a.timeMs - b.timeMs);
  const streamed = groupBy(
    totals.filter((total) => total.note !== null),
    (total) => total.timeMs,
  );
  for (const [untilMs, run] of [...streamed].sort(([a], [b]) => a - b)) {
    const { sinceMs = 0 } = noteOf(run[0] as Observation);
    const during = groupBy(unclaimed, ({ timeMs }) => timeMs >= sinceMs && timeMs <= untilMs);
    const own = during.get(true) ?? [];
    unclaimed = during.get(false) ?? [];
    records.push(
      own.map((request) => seenWith(request, run)),
      remainders(run, own, asStreamed),
    );
  }
  return [
    ...records,
    unclaimed,
    remainders(
      totals.filter((total) => total.note === null),
      unclaimed,
      (request) => request,
    ),
  ].flat();
}

export function reconcile(observations: readonly Observation[], warn: Warn): Observation[] {
  const sessions = new Sessions(observations);
  let records = mergeById(ofKind(observations, "usage"), mergeReply).map((request) => sessions.place(request));
  const totals = groupBy(mergeById(ofKind(observations, "reading")), (total) => total.session);
  if (totals.size > 0) {
    const requests = groupBy(records, (request) => request.session);
    records = [...new Set([...requests.keys(), ...totals.keys()])].flatMap((session) =>
      withStdout(requests.get(session) ?? [], totals.get(session) ?? []),
    );
  }

  const unfinished = unfinishedRuns(observations).map((run) => sessions.place(run));
  const isReply = (run: Observation): boolean => !run.id.startsWith(`${run.session}:`);
  const replies = [...groupBy(unfinished.filter(isReply), (reply) => reply.session)].flatMap(([session, ofSession]) =>
    totals.has(session) ? [] : (latestOf(ofSession) ?? []),
  );
  return withUnfinished(records, [...unfinished.filter((run) => !isReply(run)), ...replies], (run, ofSession) => {
    if (!isReply(run))
      return latestOf(
        ofSession.filter(
          (record) => record.detail === "request" && (run.timeSource === "file" || record.timeMs >= run.timeMs),
        ),
      );
    if (ofSession.length === 0)
      warn(run, "format-drift", "none of the chat's replies has counts; the format may have changed");
    return latestOf(ofSession);
  });
}
