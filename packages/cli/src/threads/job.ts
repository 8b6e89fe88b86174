import { bytesPathOf, type FoundFile, fingerprintOf, type Parser, type Scan, scanFile } from "@tollbook/core";
import { gather } from "./gather.js";
import { placesFor, type Shares } from "./shares.js";

/** Files for all threads to share. */
export interface Job {
  paths: string[];
  modifiedMs: Float64Array;
  /** 1 for a file in a harness's own folder. */
  inUsualPlace: Uint8Array;
  /** By index, for the few that are parts of a file, come of archives or are likely to grow. */
  unusual: Map<number, Pick<FoundFile, "member" | "fault" | "part" | "resumable">>;
  /** One search asks the same of every file. */
  attributes: FoundFile["file"]["attributes"];
  /** Where workers make their temporary folders, for the main thread to remove if it is interrupted. */
  temporaryRoot: string | undefined;
  /** For a watch, whose files may all be in mid-line. */
  growing: boolean;
  brief: boolean;
  /** Given if fingerprints are wanted. */
  sizeBytes: Float64Array | undefined;
  shares: Shares;
  /** The number of the thread that is given this, from 0. */
  thread: number;
}

/** A message costs about as much as reading a small file, so results go in groups. */
const RESULTS_PER_GROUP = 64;

export type Result = [index: number, scan: Scan];

export async function work(
  { paths, modifiedMs, inUsualPlace, unusual, attributes, growing, brief, sizeBytes, shares, thread }: Job,
  parsers: readonly Parser[],
  deliver: (results: Result[]) => void,
): Promise<void> {
  const results: Result[] = [];
  const flush = (): void => {
    gather(results.map(([, scan]) => scan));
    deliver(results.splice(0));
  };
  for (const index of placesFor(thread, shares)) {
    const input = {
      path: paths[index] as string,
      modifiedMs: modifiedMs[index] as number,
      onDisk: true,
      growing,
      brief,
      inUsualPlace: inUsualPlace[index] === 1,
      file: { attributes },
      ...unusual.get(index),
    };
    const scan = await scanFile(input, parsers);
    const isWanted = sizeBytes && !input.part && scan.status !== "ignored";
    results.push([
      index,
      isWanted ? { ...scan, fingerprint: fingerprintOf(bytesPathOf(input), sizeBytes[index] as number) } : scan,
    ]);
    if (results.length === RESULTS_PER_GROUP) flush();
  }
  flush();
}
