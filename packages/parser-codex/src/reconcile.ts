import {
  amended,
  asUnmeasured,
  groupBy,
  growthOf,
  mergeById,
  NO_TOKENS,
  type Observation,
  ofKind,
  orderReadings,
  Sessions,
  unfinishedRunsByFile,
} from "@tollbook/core/parser";

/** Each total's growth over the one before. Totals run on across invocations, and restart in old versions. */
function growthRecords(readings: readonly Observation[]): Observation[] {
  let previous = NO_TOKENS;
  return orderReadings(readings).map((reading) => {
    const tokens = growthOf(reading.tokens, previous);
    previous = reading.tokens;
    return amended(reading, { kind: "usage", tokens });
  });
}

/** Requests once each, under their root thread; and stdout's totals for the threads that no rollout measures. */
export function reconcile(observations: readonly Observation[]): Observation[] {
  const sessions = new Sessions(observations);
  const usages = ofKind(observations, "usage");
  const inRollout = new Set<string | null>();
  for (const { session } of usages) if (sessions.factsOf(session)) inRollout.add(session);

  const readings = ofKind(observations, "reading").filter(({ session }) => !inRollout.has(session));
  const byThread = groupBy(readings, (reading) => reading.session);
  const unfinished = unfinishedRunsByFile(observations).filter(({ session }) => !inRollout.has(session));
  // A rollout's run is measured by stdout's total, and one thread is one unmeasured run.
  const unmeasured = [...groupBy(unfinished, (run) => run.session)].flatMap(([session, runs]) => {
    const fromRollout = runs.find(({ id }) => id === `${session}:run`);
    if (!fromRollout) return runs;
    return byThread.has(session) ? runs.filter((run) => run !== fromRollout) : [fromRollout];
  });
  const records = mergeById(usages).concat([...byThread.values()].flatMap(growthRecords), unmeasured.map(asUnmeasured));
  return records.map((record) => sessions.place(record));
}
