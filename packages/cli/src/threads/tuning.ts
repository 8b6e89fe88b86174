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

function setFlags(flags: readonly string[]): void {
  for (const flag of flags) process.getBuiltinModule("node:v8").setFlagsFromString(flag);
}

/** It holds for the whole process. A thread that starts afterwards starts slowly, since V8 then refuses its code caches. */
export const tuneV8 = (): void => setFlags(V8_FLAGS);

/** That of some 4 GB of logs. */
const LARGE_LEDGER_BYTES = 40e6;
/** Each flag, with its value for a repeat and its usual one. A short repeat is over before optimised code arrives, and making that slows it. */
const SHORT_REPEAT = [["interrupt-budget", 1_000_000, 67_584]];
const LONG_REPEAT = [
  ["semi-space-growth-factor", 16, 2],
  ["max-inlined-bytecode-size-cumulative", 0, 920],
];
/** In a watch or a long export, memory matters more than speed. */
const FRUGAL = [
  ["semi-space-growth-factor", 1, 2],
  ["heap-growing-percent", 20, 0],
];
let usualFlags: string[] = [];

function setUntilMuchIsRead(flags: readonly (string | number)[][]): void {
  // Later versions have other flags, and a quicker optimiser for short runs.
  if (!process.versions.v8.startsWith("11.")) return;
  setFlags(flags.map(([name, value]) => `--${name}=${value}`));
  usualFlags = flags.map(([name, , usual]) => `--${name}=${usual}`);
}

export const tuneV8ForRepeat = (ledgerBytes: number): void =>
  setUntilMuchIsRead(ledgerBytes < LARGE_LEDGER_BYTES ? SHORT_REPEAT : LONG_REPEAT);

export const tuneV8ForMemory = (): void => setUntilMuchIsRead(FRUGAL);

/** For a repeat that has much to read after all. */
export const tuneV8AsUsual = (): void => setFlags(usualFlags.splice(0));

export function tuneV8For(logs: readonly Log[]): void {
  let links = 0;
  for (const { scan } of logs) for (const batch of scan.batches) links += batch.links.length;
  // The other cores are idle by now, and can help to collect garbage.
  if (links > MANY_OBSERVATIONS) setFlags([...V8_FLAGS, "--parallel-scavenge"]);
}
