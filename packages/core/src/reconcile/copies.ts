import { amended, type LogFile, type Observation } from "../contract/observation.js";
import { largestTokens, tokensKey } from "../contract/tokens.js";

/** The files that an observation was seen in. */
export const filesOf = ({ file, copies }: Observation): readonly LogFile[] => (copies ? [file, ...copies] : [file]);

/** `kept`, now also seen in the files of `others`. */
export function seenWith(kept: Observation, others: readonly Observation[]): Observation {
  const files = new Set(kept.copies);
  for (const other of others) {
    files.add(other.file);
    if (other.copies) for (const file of other.copies) files.add(file);
  }
  files.delete(kept.file);
  return files.size === (kept.copies?.length ?? 0) ? kept : amended(kept, { copies: [...files] });
}

/** A logged time comes before any file's time; then the earlier comes first. */
function compareTimes(a: Observation, b: Observation): number {
  if (a.timeSource !== b.timeSource) return a.timeSource === "log" ? -1 : 1;
  return a.timeMs - b.timeMs;
}

const describe = (copy: Observation): string =>
  JSON.stringify([
    copy.session,
    copy.agent,
    copy.model,
    copy.directory,
    copy.branch,
    tokensKey(copy.tokens),
    copy.note,
  ]);

/** Orders copies by what they say, so that the names of their files cannot change a result. */
function compareCopies(a: Observation, b: Observation): number {
  const byTime = compareTimes(a, b);
  if (byTime !== 0) return byTime;
  const [first, second] = [describe(a), describe(b)];
  return first === second ? 0 : first < second ? -1 : 1;
}

/**
 * Makes one observation of several copies: the largest of each count, the earliest time, and each
 * other fact from the first copy that has it. That is the earliest one, among those of lowest `rank`.
 */
export function mergeCopies(copies: readonly Observation[], rank?: (copy: Observation) => number): Observation {
  if (copies.length === 1) return copies[0] as Observation;
  const ordered = copies.toSorted((a, b) => (rank ? rank(a) - rank(b) : 0) || compareCopies(a, b));
  const merged = amended(ordered[0] as Observation);
  for (let index = 1; index < ordered.length; index++) {
    const copy = ordered[index] as Observation;
    if (compareTimes(copy, merged) < 0) {
      merged.timeMs = copy.timeMs;
      merged.timeSource = copy.timeSource;
    }
    merged.tokens = largestTokens(merged.tokens, copy.tokens);
    merged.webSearches = Math.max(merged.webSearches, copy.webSearches);
    if (copy.reportedUsd !== null) merged.reportedUsd = Math.max(merged.reportedUsd ?? 0, copy.reportedUsd);
    merged.lowerBound &&= copy.lowerBound;
    merged.session ??= copy.session;
    merged.parent ??= copy.parent;
    merged.agent ??= copy.agent;
    merged.model ??= copy.model;
    merged.priceId ??= copy.priceId;
    merged.provider ??= copy.provider;
    merged.serviceTier ??= copy.serviceTier;
    merged.region ??= copy.region;
    merged.directory ??= copy.directory;
    merged.project ??= copy.project;
    merged.branch ??= copy.branch;
    merged.note ??= copy.note;
  }
  return ordered.every((copy) => copy.file === merged.file && !copy.copies) ? merged : seenWith(merged, ordered);
}

/**
 * One observation for each id, in the order in which ids first appear. `merge` is given the copies of
 * an id that has several, and may return more than one if they prove not to be copies.
 */
export function mergeById(
  observations: readonly Observation[],
  merge: (copies: Observation[]) => Observation | Observation[] = mergeCopies,
): Observation[] {
  const firsts: Observation[] = [];
  const places = new Map<string, number>();
  // Most ids have one copy, and get no array.
  const repeated = new Map<number, Observation[]>();
  for (const observation of observations) {
    const place = places.get(observation.id);
    if (place === undefined) places.set(observation.id, firsts.push(observation) - 1);
    else if (!repeated.get(place)?.push(observation)) repeated.set(place, [firsts[place] as Observation, observation]);
  }
  if (repeated.size === 0) return firsts;
  const merged: Observation[] = [];
  for (let place = 0; place < firsts.length; place++) {
    const copies = repeated.get(place);
    const result = copies ? merge(copies) : (firsts[place] as Observation);
    if (Array.isArray(result)) for (const each of result) merged.push(each);
    else merged.push(result);
  }
  return merged;
}
