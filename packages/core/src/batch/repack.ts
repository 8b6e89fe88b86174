import type { Observation } from "../contract/observation.js";
import type { Batch, Origin } from "./batch.js";
import { BatchWriter } from "./pack.js";

/** An observation with no more than it needs to be packed. */
export type Packable = Pick<Observation, "kind" | "id" | "timeMs" | "timeSource" | "line"> &
  Partial<Pick<Observation<"usage">, "table" | "stamped" | "labels">>;

/** Packs observations that were unpacked and changed. Undefined if there are none. */
export function repack(origin: Origin, observations: readonly Packable[]): Batch | undefined {
  const writer = new BatchWriter(origin);
  for (const each of observations) {
    const { timeMs, line, table = null, stamped = false, labels = null } = each;
    writer.add(each.kind, each, { timeMs, isFileTime: each.timeSource === "file", line, table, stamped, labels }, []);
  }
  return writer.finish();
}
