import { type Parser, type Scan, scanFile } from "@tollbook/core";

/** Files for all threads to share. Each takes the next that nobody has, so that none idles while work is left. */
export interface Job {
  paths: string[];
  modifiedMs: Float64Array;
  /** The index of the next file, in shared memory. */
  next: Int32Array;
}

export type Result = [index: number, scan: Scan];

export async function work(
  { paths, modifiedMs, next }: Job,
  parsers: readonly Parser[],
  deliver: (result: Result) => void,
): Promise<void> {
  for (let index = Atomics.add(next, 0, 1); index < paths.length; index = Atomics.add(next, 0, 1)) {
    deliver([
      index,
      await scanFile({ path: paths[index] as string, modifiedMs: modifiedMs[index] as number, onDisk: true }, parsers),
    ]);
  }
}
