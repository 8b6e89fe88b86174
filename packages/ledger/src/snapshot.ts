import type { Batch, FileState } from "@tollbook/core";
import { StoreError } from "@tollbook/sqlite";
import { type FileRow, FileRows } from "./file-rows.js";
import { type PartialChecksum, parsed, type Tables } from "./tables.js";
import { type Listing, Unlisted } from "./unlisted.js";

export const batchIdsOf = ({ state, batches }: FileRow): number[] =>
  Array.from({ length: batches }, (_, at) => (state.row as number) + 1 + at);

/** A batch of a stored family. */
export interface Member {
  file: number;
  id: number;
}

export function membersOf(members: string): Member[] {
  const ids = parsed<number[]>(members);
  const all: Member[] = [];
  for (let at = 0; at < ids.length; at += 2) all.push({ file: ids[at] as number, id: ids[at + 1] as number });
  return all;
}

/** The files of a ledger in the present format. */
export interface Stored {
  codec: FileRows;
  rows: ReadonlyMap<number, FileRow>;
  unlisted: Unlisted;
  /** In the order of their ids. */
  checksums: readonly PartialChecksum[];
}

/** What a ledger holds at one moment. Batches are fetched when they are asked for, while its transaction lasts. */
export class Snapshot implements Stored {
  /** Undefined if the ledger is empty or of an older version, and its states then have their batches. */
  tables: Tables | undefined;
  readonly codec: FileRows;
  readonly rows: ReadonlyMap<number, FileRow>;
  readonly unlisted: Unlisted;
  readonly checksums: readonly PartialChecksum[];
  /** Those of `rows`. */
  readonly states: readonly FileState[];
  readonly #inHand: ReadonlyMap<number, Batch>;

  /** `inHand` are batches that have just been written, and need not be read back. */
  constructor(content: Stored | FileState[], inHand: ReadonlyMap<number, Batch> = new Map()) {
    const stored = Array.isArray(content)
      ? { codec: new FileRows("[]"), rows: new Map(), unlisted: new Unlisted(), checksums: [] }
      : content;
    ({ codec: this.codec, rows: this.rows, unlisted: this.unlisted, checksums: this.checksums } = stored);
    this.states = Array.isArray(content) ? content : Array.from(content.rows.values(), ({ state }) => state);
    this.#inHand = inHand;
  }

  /** With no listing, every file is listed. */
  static of(tables: Tables, listing: Listing | undefined): Snapshot {
    const [rows, unlisted] = [new Map<number, FileRow>(), new Unlisted()];
    let hasClaims = false;
    const { codec, checksums } = tables.eachFile((row) => {
      hasClaims ||= row.claims.length > 0;
      if (!listing || !unlisted.takes(row, listing)) rows.set(row.state.row as number, row);
    });
    // Any file may be the log of a claim's run.
    return hasClaims && unlisted.files.size > 0
      ? Snapshot.of(tables, undefined)
      : new Snapshot({ codec, rows, unlisted, checksums });
  }

  get isEmpty(): boolean {
    return this.states.length + this.unlisted.files.size === 0;
  }

  rowOf(id: number): FileRow {
    const row = this.rows.get(id);
    if (!row) throw new StoreError("damaged");
    return row;
  }

  /** The states of some members' files that still count: those in `present`, and those that are not listed. */
  statesOf(members: readonly Member[], present: ReadonlyMap<number, FileState>): Map<number, FileState> {
    const states = new Map<number, FileState>();
    const unlisted = new Set<number>();
    for (const { file } of members) {
      if (this.unlisted.files.has(file)) unlisted.add(file);
      else if (this.rowOf(file) && present.has(file)) states.set(file, present.get(file) as FileState);
    }
    if (unlisted.size > 0)
      for (const { state } of this.tables?.files([...unlisted], this.codec) ?? [])
        states.set(state.row as number, state);
    return states;
  }

  batches(ids: readonly number[]): Batch[] {
    const missing = ids.filter((id) => !this.#inHand.has(id));
    const fetched = missing.length > 0 ? this.tables?.batches(missing) : undefined;
    return ids.map((id) => (this.#inHand.get(id) ?? fetched?.get(id)) as Batch);
  }

  /** The state with its batches. */
  readonly load = (state: FileState): FileState => {
    if (state.row === undefined) return state;
    const batches = this.batches(batchIdsOf(this.rowOf(state.row)));
    return { ...state, row: undefined, scan: { ...state.scan, batches } };
  };
}
