import type { Observation, Start } from "../contract/observation.js";
import { REPEATS } from "../contract/telemetry.js";

/** Leaves out the marks of metrics and spans whose requests some log has counted. The others are unmeasured runs. */
export function withoutCountedRepeats<Run extends Start>(runs: Run[], observations: readonly Observation[]): Run[] {
  if (!runs.some(({ source }) => source === REPEATS)) return runs;
  const counted = new Set<string | null>();
  for (const { kind, source, session } of observations) {
    if (kind === "usage" || kind === "reading" || (kind === "finish" && source === REPEATS)) counted.add(session);
  }
  return runs.filter(({ source, session }) => source !== REPEATS || !counted.has(session));
}
