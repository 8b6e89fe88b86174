import type { Batch } from "../batch/batch.js";
import { repack } from "../batch/repack.js";
import { unpack } from "../batch/unpack.js";
import { groupBy } from "../collections.js";
import type { Observation } from "../contract/observation.js";
import { coversTokens } from "../contract/tokens.js";

const identity = (batch: Batch, { kind, id }: Observation): string => `${batch.harness} ${kind} ${id}`;

/** Whether a later observation of the same kind has no less of any amount. */
const covers = (later: Observation, old: Observation): boolean =>
  !("tokens" in later && "tokens" in old) ||
  (coversTokens(later.tokens, old.tokens) &&
    later.webSearches >= old.webSearches &&
    (later.reportedUsd ?? 0) >= (old.reportedUsd ?? 0));

const areEqual = (a: Batch, b: Batch): boolean =>
  a === b || (a.harness === b.harness && Buffer.compare(a.body, b.body) === 0);

export function sharingLinks(batches: readonly Batch[], others: readonly Batch[]): Batch[] {
  const links = new Set<number>();
  for (const other of others) for (const link of other.links) links.add(link);
  return batches.filter((batch) => batch.links.some((link) => links.has(link)));
}

/**
 * Leaves out the gaps of a file that was torn and is now whole. That is so if it still holds
 * the observation next to each loss and has lost nothing else of that session. A file that was replaced keeps its gaps.
 */
function withoutMended(missing: Batch[], later: readonly Batch[]): Batch[] {
  // Lost lines have batches of their own, which hold no tokens.
  const damage = missing.filter((batch) => !batch.measured && unpack(batch).every(({ kind }) => kind === "damaged"));
  if (damage.length === 0) return missing;
  const others = missing.filter((batch) => !damage.includes(batch));
  const replaced = new Set(sharingLinks(damage, others));
  const ids = new Set<string | null>(later.flatMap((batch) => unpack(batch).map(({ id }) => id)));
  const isMended = (batch: Batch): boolean => !replaced.has(batch) && unpack(batch).every(({ link }) => ids.has(link));
  return missing.filter((batch) => !damage.includes(batch) || !isMended(batch));
}

/**
 * Compares a file's earlier batches with what the file holds now. `lost` are the earlier ones with
 * something that it no longer holds: they must be kept, as a copy of the file would be. `current` are
 * the later ones, where an observation with no time of its own keeps the file time that it first had.
 */
export function compareBatches(
  earlier: readonly Batch[],
  later: readonly Batch[],
): { current: Batch[]; lost: Batch[] } {
  const laterByStart = groupBy(later, (batch) => batch.firstMs);
  const twinsOf = (batch: Batch): Batch[] =>
    laterByStart.get(batch.firstMs)?.filter((other) => areEqual(batch, other)) ?? [];
  const twins = new Set(earlier.flatMap(twinsOf));
  const changed = earlier.filter((batch) => twinsOf(batch).length === 0);
  if (changed.length === 0) return { current: [...later], lost: [] };

  // Most of a log that has grown is as it was, and nearly always what changed is held by the rest.
  const rest = later.filter((batch) => !twins.has(batch));
  const quick = rest.length < later.length && compareChanged(changed, rest, later);
  if (quick && quick.lost.length === 0 && quick.current.every((batch, at) => batch === rest[at]))
    return { current: [...later], lost: [] };
  return compareChanged(changed, later, later);
}

/** `later` are those to compare with, of `all` that the file holds now. */
function compareChanged(
  changed: readonly Batch[],
  later: readonly Batch[],
  all: readonly Batch[],
): { current: Batch[]; lost: Batch[] } {
  const related = sharingLinks(later, changed);
  const comparable = new Set(sharingLinks(changed, related));
  const unpacked = new Map(related.map((batch) => [batch, unpack(batch)]));
  const held = groupBy(
    [...unpacked].flatMap(([batch, observations]) => observations.map((observation) => ({ batch, observation }))),
    ({ batch, observation }) => identity(batch, observation),
  );

  const redated = new Set<Batch>();
  const isStillHeld = (old: Observation, oldBatch: Batch): boolean => {
    // A later selection from the same session has its own gaps.
    if (old.settled && old.kind !== "usage") return true;
    const successors = (held.get(identity(oldBatch, old)) ?? []).filter(
      ({ batch, observation }) =>
        batch.revision > oldBatch.revision || (batch.revision === oldBatch.revision && covers(observation, old)),
    );
    for (const { batch, observation } of successors) {
      if (old.timeSource === "file" && observation.timeSource === "file" && old.timeMs < observation.timeMs) {
        observation.timeMs = old.timeMs;
        redated.add(batch);
      }
    }
    return successors.some(
      ({ observation }) => observation.timeMs <= old.timeMs || old.timeSource === "file" || old.kind !== "usage",
    );
  };
  const missing = changed.filter(
    (batch) => !comparable.has(batch) || unpack(batch).filter((old) => !isStillHeld(old, batch)).length > 0,
  );
  // A log's first lines may have passed for another harness's, until it had grown.
  const wasMistaken = (batch: Batch): boolean =>
    !batch.measured && comparable.has(batch) && all.every(({ harness }) => harness !== batch.harness);
  const lost = withoutMended(
    missing.filter((batch) => !wasMistaken(batch)),
    related,
  );
  const current = later.map((batch) =>
    redated.has(batch) ? (repack(batch, unpacked.get(batch) as Observation[]) as Batch) : batch,
  );
  return { current, lost };
}
