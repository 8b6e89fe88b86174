import { agreed, type Batch, type Family, type FileState, type Parser } from "@tollbook/core";
import { type FileRow, rowOf } from "./file-rows.js";
import { byStorage, regroup, shortLinksOf } from "./regroup.js";
import { batchIdsOf, type Member, Snapshot } from "./snapshot.js";
import type { NewFamily, Tables } from "./tables.js";

function storedAs(family: Family, members: ReadonlyMap<Batch, Member>): NewFamily {
  const batches = family.batches.map(({ batch }) => batch);
  return {
    harness: family.harness,
    format: agreed(batches, ({ format }) => format) ?? null,
    firstMs: batches.reduce((first, { firstMs }) => Math.min(first, firstMs), Number.POSITIVE_INFINITY),
    lastMs: batches.reduce((last, { lastMs }) => Math.max(last, lastMs), Number.NEGATIVE_INFINITY),
    members: batches.map((batch) => members.get(batch) as Member).flatMap(({ file, id }) => [file, id]),
    links: shortLinksOf(batches),
  };
}

/**
 * Writes what differs between a snapshot and some states, and gives the result, with each new state as it is stored. A family
 * with any change gets a new id, so results that were worked out for the old one can never be taken for its own.
 */
export function save(
  before: Snapshot,
  states: readonly FileState[],
  { tables, parsers }: { tables: Tables; parsers: readonly Parser[] },
): { snapshot: Snapshot; stored: Map<FileState, FileState> } {
  const { codec, unlisted } = before;
  const { present, added: given } = byStorage(states);
  // Two states may share a batch, and each needs a row of its own.
  const added = given.map((state) => ({
    ...state,
    scan: { ...state.scan, batches: state.scan.batches.map((batch) => ({ ...batch })) },
  }));
  const rows = new Map(before.rows);
  const leaving: FileRow[] = [];
  before.rows.forEach((row, id) => {
    const state = present.get(id);
    if (state === row.state) return;
    leaving.push(row);
    state ? rows.set(id, { ...row, state }) : rows.delete(id);
  });
  if (leaving.length + added.length === 0) return { snapshot: before, stored: new Map() };

  const {
    dissolved,
    families,
    stored: members,
  } = regroup(before, { present, added }, parsers, before.batches(leaving.flatMap(batchIdsOf)));
  const gone = leaving.filter(({ state }) => !rows.has(state.row as number));
  tables.remove(
    "files",
    gone.map(({ state }) => state.row as number),
  );
  tables.remove("batches", gone.flatMap(batchIdsOf));
  tables.remove("families", [...dissolved]);
  const written = leaving.flatMap(({ state }) => rows.get(state.row as number) ?? []);

  let nextId = tables.nextId();
  const stored = new Map<FileState, FileState>();
  for (const [at, state] of added.entries()) {
    const file = nextId++;
    const row = rowOf(file, state);
    rows.set(file, row);
    stored.set(given[at] as FileState, row.state);
    written.push(row);
    for (const batch of state.scan.batches) {
      members.set(batch, { file, id: nextId });
      tables.putBatch(nextId++, batch);
    }
  }
  tables.putFiles(written.map((row) => [row.state.row as number, codec.encode(row)]));
  for (const family of families) tables.putFamily(nextId++, storedAs(family, members));
  // A log that keeps growing has one of the last ids.
  const checksums = before.checksums.filter(({ lastId }) =>
    leaving.every(({ state }) => lastId < (state.row as number)),
  );
  tables.putState(nextId + 1, codec.kinds, checksums.at(-1));
  return {
    snapshot: new Snapshot(
      { codec, rows, unlisted, checksums },
      new Map(Array.from(members, ([batch, { id }]) => [id, batch])),
    ),
    stored,
  };
}
