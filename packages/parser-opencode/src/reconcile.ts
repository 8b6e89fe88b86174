import {
  amended,
  coversTokens,
  groupBy,
  latestOf,
  mergeById,
  mergeCopies,
  type Observation,
  ofKind,
  remainderOf,
  Sessions,
  sumTokens,
  totalTokens,
  unfinishedRuns,
  withUnfinished,
} from "@tollbook/core/parser";
import { SOURCES, type Source } from "./message.js";

/** Below this, a difference of two costs is the noise of OpenCode's own sums. */
const LEAST_USD = 1e-9;

const sourceRank = (message: Observation): number => SOURCES.indexOf(message.note as Source);

/** The most trusted copy's counts stand, since another's may have the reasoning in them twice. */
function mergeMessage(copies: Observation[]): Observation {
  const rank = copies.reduce<number>((best, copy) => Math.min(best, sourceRank(copy)), SOURCES.length);
  return amended(mergeCopies(copies, sourceRank), {
    tokens: mergeCopies(copies.filter((copy) => sourceRank(copy) === rank)).tokens,
  });
}

/** What a 2.x session's counters hold beyond its rows: the title request, on a model that is not logged. */
function remainderOfCounter(counter: Observation, rows: readonly Observation[]): Observation[] {
  const sum = sumTokens(rows);
  const tokens = remainderOf(counter.tokens, sum);
  const reasoning = counter.tokens.reasoning - sum.reasoning;
  if (!coversTokens(counter.tokens, sum) || reasoning < 0 || reasoning > tokens.output || totalTokens(tokens) === 0)
    return [];
  // Sorted, since the sum of doubles depends on their order.
  const usd = rows
    .map((row) => row.reportedUsd ?? 0)
    .sort((a, b) => a - b)
    .reduce((left, each) => left - each, counter.reportedUsd ?? 0);
  return [
    amended(counter, {
      kind: "usage",
      id: `${counter.id}:side-calls`,
      launchModel: "never",
      detail: "total",
      tokens,
      reportedUsd: usd > LEAST_USD ? usd : null,
      note: null,
    }),
  ];
}

export function reconcile(observations: readonly Observation[]): Observation[] {
  const sessions = new Sessions(observations);
  const usages = ofKind(observations, "usage");
  // A fork copies its history under new ids, with the times that it had.
  const isOwn = (message: Observation): boolean => {
    const facts = sessions.factsOf(message.session);
    return facts?.timeSource !== "log" || message.timeSource !== "log" || message.timeMs >= facts.timeMs;
  };
  const counters = mergeById(ofKind(observations, "reading"));
  const rows = groupBy(
    counters.length === 0 ? [] : mergeById(usages.filter((usage) => usage.note === "v2")),
    (row) => row.session,
  );
  // A fork made in 2.x counts from zero; one that was migrated counts its copies.
  const remainders = counters.flatMap((counter) =>
    remainderOfCounter(
      counter,
      (rows.get(counter.session) ?? []).filter((row) => counter.note !== "fork" || isOwn(row)),
    ),
  );

  const records = mergeById(usages, mergeMessage).filter(isOwn).concat(remainders);
  const unfinished = [...groupBy(unfinishedRuns(observations), (step) => step.session).values()].flatMap(
    (steps) => latestOf(steps) ?? [],
  );
  return withUnfinished(records, unfinished, (_, ofSession) => latestOf(ofSession)).map((record) =>
    sessions.place(record),
  );
}
