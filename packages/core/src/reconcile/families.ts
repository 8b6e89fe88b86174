import type { Batch } from "../batch/batch.js";
import { groupBy } from "../collections.js";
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
  const bits = Math.max(4, Math.ceil(Math.log2(links * 1.5 + 1)));
  const mask = (2 << bits) - 1;
  // Each slot is a link and its first holder plus one. A `Map` of a million links would take 50 MB.
  const slots = new Int32Array(2 << bits);
  members.forEach(({ batch }, index) => {
    const hashes = batch.links;
    for (let at = 0; at < hashes.length; at++) {
      const link = hashes[at] as number;
      let slot = (Math.imul(link, 0x9e3779b1) >>> (32 - bits)) << 1;
      while (slots[slot + 1] !== 0 && slots[slot] !== link) slot = (slot + 2) & mask;
      const holder = (slots[slot + 1] as number) - 1;
      if (holder < 0) {
        slots[slot] = link;
        slots[slot + 1] = index + 1;
      } else if (holder !== index) {
        const [theirs, ours] = [find(holder), find(index)];
        first[Math.max(theirs, ours)] = Math.min(theirs, ours);
      }
    }
  });
  return first.map((_, index) => find(index));
}

/** Members keep their order within a family. */
export function familiesOf(members: readonly Member[]): Family[] {
  return [...groupBy(members, ({ batch }) => batch.harness)].flatMap(([harness, ofHarness]) => {
    const first = firstRelatives(ofHarness);
    let index = 0;
    return [...groupBy(ofHarness, () => first[index++]).values()].map((family) => ({ harness, members: family }));
  });
}
