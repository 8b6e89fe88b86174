/* The families of a ledger together with states that it does not hold, as a question sees them. */
import {
  ALL_TIME,
  claimFactsOf,
  compareText,
  coveredClaims,
  type Family,
  type FamilyIndex,
  type FileState,
  groupBy,
  hasOwnTime,
  type IndexedFamily,
  type LogFile,
  NO_RUN_SETTINGS,
  type Parser,
  type Reach,
  reachesInto,
} from "@tollbook/core";
import type { NoteCheck } from "./notes.js";
import { byStorage, compareStates, type Regrouping, regroup } from "./regroup.js";
import { decodeResults, encodeResults } from "./result-rows.js";
import { type Member, membersOf, type Snapshot } from "./snapshot.js";
import type { FamilyRow } from "./tables.js";

/** What results depend on beside their families. */
export interface Basis {
  /** Names the code, the prices and the options. */
  id: string;
  /** Those whose code it names. */
  harnesses: readonly string[];
}

export interface IndexOptions {
  parsers: readonly Parser[];
  basis: Basis | undefined;
  /** Collects, by family, the results that the ledger lacks. */
  newResults: Map<number, string> | undefined;
  refusesNotes: NoteCheck;
}

const comparePlaces = (a: { path: string; at: number }, b: typeof a): number =>
  compareText(a.path, b.path) || a.at - b.at;

export class LedgerFamilies implements FamilyIndex {
  readonly isCovered: FamilyIndex["isCovered"];
  readonly #snapshot: Snapshot;
  readonly #options: IndexOptions;
  readonly #present: Map<number, FileState>;
  readonly #regrouping: Regrouping;
  /** The stored files whose families' results do not hold. */
  readonly #altered = new Set<number>();
  readonly #hasOwnTimes: boolean;

  constructor(snapshot: Snapshot, states: readonly FileState[], options: IndexOptions) {
    const { present, added } = byStorage(states);
    let hasClaims = added.some(({ scan }) => scan.batches.some(({ selfReported }) => selfReported));
    snapshot.rows.forEach(({ state, claims }, id) => {
      // Whether a claim counts depends on files outside its family.
      if (claims.length > 0 || present.get(id)?.file !== state.file) this.#altered.add(id);
      hasClaims ||= claims.length > 0;
    });
    const factsOf = ({ row, scan }: FileState) =>
      row === undefined ? claimFactsOf(scan.batches) : snapshot.rowOf(row);
    this.isCovered = coveredClaims(
      hasClaims ? states.map((state) => ({ ...factsOf(state), path: state.file.path })) : [],
    );
    this.#snapshot = snapshot;
    this.#options = options;
    this.#present = present;
    this.#regrouping = regroup(snapshot, { present, added }, options.parsers);
    this.#hasOwnTimes = states.some(({ file }) => hasOwnTime(file));
  }

  *within(span: Reach, wanted: "results" | "observations"): Generator<IndexedFamily> {
    const { dissolved, families } = this.#regrouping;
    const regrouped = families.filter((family) => reachesInto(family, span));
    const reach = this.#hasOwnTimes ? { ...span, ...ALL_TIME } : span;
    const rows =
      this.#snapshot.tables?.familiesWithin(reach, this.#options.basis?.id ?? "", wanted === "results") ?? [];
    const inMemory = (family: Family): IndexedFamily => ({ key: family, load: () => this.#checked(family) });
    if (wanted === "results") {
      yield* regrouped.map(inMemory);
      for (const row of rows) if (!dissolved.has(row.id)) yield this.#withResults(row);
      return;
    }

    const all = regrouped.map((family) => ({
      harness: family.harness,
      path: family.batches[0]?.file.path ?? "",
      at: 0,
      ...inMemory(family),
    }));
    for (const row of rows) {
      const place = dissolved.has(row.id) ? undefined : this.#placeOf(row);
      if (place) all.push({ harness: row.harness, ...place, key: row.id, load: () => this.#load(row) });
    }
    all.sort(comparePlaces);
    yield* [...groupBy(all, ({ harness }) => harness).values()].flat();
  }

  #withResults(row: FamilyRow): IndexedFamily {
    const { basis, newResults } = this.#options;
    const family: IndexedFamily = { key: row.id, load: () => this.#load(row) };
    if (!basis?.harnesses.includes(row.harness)) return family;
    if (this.#altered.size > 0 && membersOf(row.members).some(({ file }) => this.#altered.has(file))) return family;
    const data = row.results || newResults?.get(row.id);
    if (data) family.results = decodeResults(row.id, row.harness, data, this.#fileOf);
    else if (newResults) {
      const ids = new Map<LogFile, number>();
      family.load = () => this.#load(row, ids);
      family.remember = (results) => {
        // An error may pass, as when a parser runs out of memory.
        if (results.problems.every(({ severity }) => severity === "warning"))
          newResults.set(
            row.id,
            encodeResults(row.id, results, (file) => ids.get(file) as number),
          );
      };
    }
    return family;
  }

  /** Sums have their own labels, so an unlisted file needs only its path. */
  readonly #fileOf = (id: number): LogFile => {
    const path = this.#snapshot.unlisted.files.get(id)?.path;
    return path === undefined
      ? this.#snapshot.rowOf(id).state.file
      : { path, labels: NO_RUN_SETTINGS.labels, launchModel: null, replay: false };
  };

  /** Where a family stands among the others. Undefined if none of its files counts. */
  #placeOf(row: FamilyRow): { path: string; at: number } | undefined {
    const counted = membersOf(row.members).filter(
      ({ file }) => this.#present.has(file) || this.#snapshot.unlisted.files.has(file),
    );
    const places = counted.map(({ file, id }) => ({
      path: (this.#present.get(file)?.file ?? this.#fileOf(file)).path,
      at: id,
    }));
    return places.sort(comparePlaces)[0];
  }

  /** Notes in `ids` which file is which. */
  #load(row: FamilyRow, ids?: Map<LogFile, number>): Family {
    const all = membersOf(row.members);
    const states = this.#snapshot.statesOf(all, this.#present);
    const stateOf = ({ file }: Member): FileState => states.get(file) as FileState;
    const members = all.filter(stateOf).sort((a, b) => compareStates(stateOf(a), stateOf(b)) || a.id - b.id);
    const batches = this.#snapshot
      .batches(members.map(({ id }) => id))
      .map((batch, at) => ({ batch, file: stateOf(members[at] as Member).file }));
    for (const [id, { file }] of states) ids?.set(file, id);
    const { harness } = row;
    return this.#checked({ harness, parser: this.#options.parsers.find((each) => each.harness === harness), batches });
  }

  #checked(family: Family): Family {
    if (!family.batches.some(({ batch }) => this.#options.refusesNotes(batch))) return family;
    return {
      ...family,
      fault: `the ledger holds a note that the ${family.harness} parser does not understand, so this session is not counted`,
    };
  }
}
