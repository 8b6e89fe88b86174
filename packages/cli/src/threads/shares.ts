/*
 * Each thread has a share of neighbouring files, which are mostly of one harness. V8 then optimises a parser on few
 * threads, and the code around it for few parsers. A thread that has finished its share helps with the others.
 */

/**
 * A share starts with this many of its smallest files. V8 then sees most kinds of line before it
 * optimises, where one large file would have it compile again for each kind that comes later.
 */
const SMALL_FILES_FIRST = 16;

/** In shared memory, for each share: the place of its next file, and its end. */
export type Shares = Int32Array;

/** A file with more than this part of a share's work could keep the other threads waiting at the end. */
const LARGE_PART = 1 / 32;

/** Cuts a list into so many of about equal weight. */
function evenGroups<File>(files: readonly File[], count: number, weightOf: (file: File) => number): File[][] {
  const groupWeight = files.reduce((sum, file) => sum + weightOf(file), 0) / count;
  const groups = Array.from({ length: count }, (): File[] => []);
  let weight = 0;
  for (const file of files) {
    groups[Math.min(count - 1, Math.floor((weight + weightOf(file) / 2) / groupWeight))]?.push(file);
    weight += weightOf(file);
  }
  return groups;
}

/** The smallest and then the largest come first, and the others stay beside their neighbours. */
function inWorkingOrder<File>(share: readonly File[], weightOf: (file: File) => number): File[] {
  const largeWeight = LARGE_PART * share.reduce((sum, file) => sum + weightOf(file), 0);
  const bySize = share.toSorted((a, b) => weightOf(b) - weightOf(a));
  const smallest = share.length > 2 * SMALL_FILES_FIRST ? bySize.slice(-SMALL_FILES_FIRST) : [];
  const largest = bySize.filter((file) => weightOf(file) > largeWeight);
  return [...new Set(smallest.concat(largest, share))];
}

export function sharedOut<File>(
  files: readonly File[],
  threads: number,
  weightOf: (file: File) => number,
): { ordered: File[]; shares: Shares } {
  const shares = new Int32Array(new SharedArrayBuffer(2 * threads * Int32Array.BYTES_PER_ELEMENT));
  let ordered: File[] = [];
  for (const [share, group] of evenGroups(files, threads, weightOf).entries()) {
    shares[2 * share] = ordered.length;
    ordered = ordered.concat(inWorkingOrder(group, weightOf));
    shares[2 * share + 1] = ordered.length;
  }
  return { ordered, shares };
}

/** The places of the files that a thread takes. No other thread gets one of them. */
export function* placesFor(thread: number, shares: Shares): Generator<number> {
  for (let step = 0; step < shares.length; step += 2) {
    const at = (2 * thread + step) % shares.length;
    const end = shares[at + 1] as number;
    for (let place = Atomics.add(shares, at, 1); place < end; place = Atomics.add(shares, at, 1)) yield place;
  }
}
