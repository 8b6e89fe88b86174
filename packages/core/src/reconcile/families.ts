import type { Batch } from "../batch/batch.js";
import type { LogFile } from "../contract/observation.js";

export interface Member {
  file: LogFile;
  batch: Batch;
}

/** Batches of one harness that must be reconciled together, and need no others. */
export interface Family {
  harness: string;
  members: Member[];
}

/** For each member, the first member of its family. Union-find, with links looked up in an open-addressed table. */
function firstRelatives(members: readonly Member[]): Int32Array {
  const first = Int32Array.from(members, (_, index) => index);
  const find = (start: number): number => {
    let index = start;
    while (first[index] !== index) {
      first[index] = first[first[index] as number] as number;
      index = first[index] as number;
    }
    return index;
  };

  const links = members.reduce((sum, { batch }) => sum + batch.links.length, 0);
  const bits = Math.max(4, Math.ceil(Math.log2(links * 1.2 + 1)));
  const mask = (1 << bits) - 1;
  // Each slot is a link and its first holder plus one. A `Map` of a million links would take 80 MB.
  const keys = new Float64Array(1 << bits);
  const holders = new Int32Array(1 << bits);
  members.forEach(({ batch }, index) => {
    const hashes = batch.links;
    for (let at = 0; at < hashes.length; at++) {
      const link = hashes[at] as number;
      let slot = Math.imul(link, 0x9e3779b1) >>> (32 - bits);
      while (holders[slot] !== 0 && keys[slot] !== link) slot = (slot + 1) & mask;
      const holder = (holders[slot] as number) - 1;
      if (holder < 0) {
        keys[slot] = link;
        holders[slot] = index + 1;
      } else if (holder !== index) {
        const [theirs, ours] = [find(holder), find(index)];
        first[Math.max(theirs, ours)] = Math.min(theirs, ours);
      }
    }
  });
  return first.map((_, index) => find(index));
}

/**
 * Members keep their order within a family. `groupBy` is not used: V8 would see that its arrays live
 * long, and from then on allocate the short-lived ones of every `reconcile` in the old generation.
 */
export function familiesOf(members: readonly Member[]): Family[] {
  const families: Family[] = [];
  for (const harness of new Set(members.map(({ batch }) => batch.harness))) {
    const ofHarness = members.filter(({ batch }) => batch.harness === harness);
    const byFirst: Family[] = new Array(ofHarness.length);
    firstRelatives(ofHarness).forEach((first, index) => {
      if (first === index) families.push({ harness, members: [] });
      byFirst[index] = first === index ? (families.at(-1) as Family) : (byFirst[first] as Family);
      byFirst[index].members.push(ofHarness[index] as Member);
    });
  }
  return families;
}
