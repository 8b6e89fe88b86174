import type { Log } from "@tollbook/core";

/**
 * V8 is tuned for programs that run for minutes. In a run of a second, its optimiser was a third of all
 * the work, took that time from the reading threads, and delivered late. These make it do less, sooner.
 */
const V8_FLAGS = [
  "--max-inlined-bytecode-size-cumulative=250",
  "--no-turbo-inline-array-builtins",
  "--no-use-osr",
  "--no-turbo-loop-peeling",
  "--no-allocation-site-pretenuring",
  "--no-parallel-scavenge",
];

/** Below about so many observations, the work is over before the optimiser matters. */
const MANY_OBSERVATIONS = 10_000;

/** It holds for the whole process. A thread that starts afterwards starts slowly, since V8 then refuses its code caches. */
export async function tuneV8(): Promise<void> {
  const { setFlagsFromString } = await import("node:v8");
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
}

export async function tuneV8For(logs: readonly Log[]): Promise<void> {
  let links = 0;
  for (const { scan } of logs) for (const batch of scan.batches) links += batch.links.length;
  if (links > MANY_OBSERVATIONS) await tuneV8();
}
