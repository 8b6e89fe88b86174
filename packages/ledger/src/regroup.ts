/* Which stored families some new batches join, and the families that they all make then. */
import {
  type Batch,
  batchesOf,
  compareText,
  type Family,
  type FileState,
  familiesOf,
  groupBy,
  type Parser,
  pairsAcrossFormats,
  UNNAMED_TOTAL,
} from "@tollbook/core";
import { type Member, membersOf, type Snapshot } from "./snapshot.js";
import type { Tables } from "./tables.js";

/** The low 32 bits of each link. Two that are equal by chance only have a family grouped again. */
export function shortLinksOf(batches: readonly Batch[]): Int32Array {
  const links = new Int32Array(batches.reduce((count, batch) => count + batch.links.length, 0));
  let at = 0;
  for (const batch of batches) {
    links.set(batch.links, at);
    at += batch.links.length;
  }
  return links;
}

/** Up to so many links are sought one by one, which needs no optimised code. */
const FEW_LINKS = 64;

/** The links that lead to every stored family which some batches join or leave. */
function linksToSeek(added: readonly Batch[], leaving: readonly Batch[]): Set<number> {
  // No two families share a link, so one link finds the family of a leaving batch, and its others lead nowhere else.
  const left = new Set<number>();
  for (const { links } of leaving) for (const link of links) left.add(link);
  const wanted = new Set(leaving.map(({ links }) => (links[0] as number) | 0));
  for (const { links } of added) for (const link of links) if (!left.has(link)) wanted.add(link | 0);
  // A family with a running total that names no session takes in all of its harness.
  return wanted.add(UNNAMED_TOTAL);
}

/** Gives the places of some links among stored ones. It is quick to say no, since it meets every link of a harness. */
function linkFinder(wanted: ReadonlySet<number>): (stored: Int32Array) => number[] {
  if (wanted.size <= FEW_LINKS)
    return (stored) => {
      const places: number[] = [];
      for (const link of wanted)
        for (let at = stored.indexOf(link); at >= 0; at = stored.indexOf(link, at + 1)) places.push(at);
      return places.sort((a, b) => a - b);
    };
  const mask = 2 ** Math.min(26, Math.ceil(Math.log2(wanted.size)) + 8) - 1;
  const mayBeWanted = new Uint8Array(mask + 1);
  for (const link of wanted) mayBeWanted[link & mask] = 1;
  return (stored) => {
    const places: number[] = [];
    for (let at = 0; at < stored.length; at++) {
      const link = stored[at] as number;
      if (mayBeWanted[link & mask] === 1 && wanted.has(link)) places.push(at);
    }
    return places;
  };
}

/** The families that hold some places, which are in order. */
function familiesAt(places: readonly number[], lengths: readonly [id: number, links: number][]): number[] {
  const ids: number[] = [];
  let [end, next] = [0, 0];
  for (const family of lengths) {
    end += family[1];
    if ((places[next] ?? end) < end) ids.push(family[0]);
    while ((places[next] ?? end) < end) next++;
  }
  return ids;
}

/** Whether all of a harness must be one family, and is not yet. */
function joinsAll(tables: Tables, parser: Parser | undefined, harness: string, added: readonly Batch[]): boolean {
  if (added.some(({ links }) => links.includes(UNNAMED_TOTAL))) return true;
  if (!pairsAcrossFormats(parser)) return false;
  const { formats, families } = tables.formatsOf(harness);
  const areSeveral = formats.includes(null) || new Set([...formats, ...added.map(({ format }) => format)]).size > 1;
  return areSeveral && families + added.length > 1;
}

function linkedFamilies(
  { tables, codec, isEmpty }: Snapshot,
  added: readonly Batch[],
  leaving: readonly Batch[],
  parsers: readonly Parser[],
): number[] {
  if (!tables || isEmpty) return [];
  const byHarness = groupBy([...added, ...leaving], ({ harness }) => harness);
  // Asking about a harness reads through all families, even if it has none.
  const pairing = parsers.filter((parser) => pairsAcrossFormats(parser) && codec.mentions(parser.harness));
  const harnesses = new Set([...byHarness.keys(), ...pairing.map(({ harness }) => harness)]);
  const linked: number[] = [];
  for (const harness of harnesses) {
    const ofHarness = byHarness.get(harness) ?? [];
    const parser = parsers.find((each) => each.harness === harness);
    const takesAll = joinsAll(tables, parser, harness, ofHarness);
    if (!takesAll && ofHarness.length === 0) continue;
    const isOwn = (batch: Batch): boolean => batch.harness === harness;
    const placesIn = linkFinder(linksToSeek(added.filter(isOwn), leaving.filter(isOwn)));
    for (const { links, lengths } of tables.linksOf(harness)) {
      const places = takesAll ? [] : placesIn(links);
      if (takesAll) linked.push(...lengths().map(([id]) => id));
      else if (places.length > 0) linked.push(...familiesAt(places, lengths()));
    }
  }
  return linked;
}

/** The order of a family's files. What a file has lost comes before what it holds. */
export const compareStates = (a: FileState, b: FileState): number =>
  compareText(a.file.path, b.file.path) || Number(b.former) - Number(a.former);

export interface Regrouping {
  /** The ids of the stored families that are no more. */
  dissolved: Set<number>;
  families: Family[];
  /** Where the batches are that come from those families. */
  stored: Map<Batch, Member>;
}

/**
 * `present` are the stored states that still count, by id, and `added` the states that are not stored.
 * The families of `leaving` batches are dissolved too.
 */
export function regroup(
  snapshot: Snapshot,
  { present, added }: { present: ReadonlyMap<number, FileState>; added: readonly FileState[] },
  parsers: readonly Parser[],
  leaving: readonly Batch[] = [],
): Regrouping {
  const linked = linkedFamilies(
    snapshot,
    added.flatMap(({ scan }) => scan.batches),
    leaving,
    parsers,
  );
  const all = (snapshot.tables?.membersOf(linked) ?? []).flatMap(membersOf);
  const states = snapshot.statesOf(all, present);
  const members = all.filter(({ file }) => states.has(file)).sort((a, b) => a.id - b.id);
  const batches = snapshot.batches(members.map(({ id }) => id));
  const stored = new Map(batches.map((batch, at) => [batch, members[at] as Member]));
  const staying = [...groupBy(batches, (batch) => (stored.get(batch) as Member).file)].map(([id, ofFile]) => {
    const state = states.get(id) as FileState;
    return { ...state, scan: { ...state.scan, batches: ofFile } };
  });
  const families = familiesOf(batchesOf([...staying, ...added].sort(compareStates)), parsers);
  return { dissolved: new Set(linked), families, stored };
}

/** Tells the states that a ledger has the batches of from those that it lacks. */
export function byStorage(states: readonly FileState[]): { present: Map<number, FileState>; added: FileState[] } {
  const present = new Map<number, FileState>();
  const added: FileState[] = [];
  for (const state of states) state.row === undefined ? added.push(state) : present.set(state.row, state);
  return { present, added };
}
