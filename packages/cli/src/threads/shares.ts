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

/** Within a share the largest files come first, so that the threads finish together. */
export function sharedOut<File>(
  files: readonly File[],
  threads: number,
  weightOf: (file: File) => number,
): { ordered: File[]; shares: Shares } {
  const shareWeight = files.reduce((sum, file) => sum + weightOf(file), 0) / threads;
  const groups = Array.from({ length: threads }, (): File[] => []);
  let weight = 0;
  for (const file of files) {
    groups[Math.min(threads - 1, Math.floor((weight + weightOf(file) / 2) / shareWeight))]?.push(file);
    weight += weightOf(file);
  }
  const shares = new Int32Array(new SharedArrayBuffer(2 * threads * Int32Array.BYTES_PER_ELEMENT));
  let ordered: File[] = [];
  for (const [share, group] of groups.entries()) {
    group.sort((a, b) => weightOf(b) - weightOf(a));
    const smallest = group.length > 2 * SMALL_FILES_FIRST ? group.splice(-SMALL_FILES_FIRST) : [];
    shares[2 * share] = ordered.length;
    ordered = ordered.concat(smallest.reverse(), group);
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
