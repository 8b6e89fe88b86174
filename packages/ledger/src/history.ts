import { existsSync } from "node:fs";
import { type FoundFile, groupBy, type LogFile, obtain, type Parser, supersede } from "@tollbook/core";
import { type Entry, filledFrom, fingerprintOf, isOutdated, revisionsOf } from "./entry.js";

const keyOf = ({ via, absolute }: Pick<Entry, "via" | "absolute">): string =>
  via.length === 0 ? absolute : [...via, absolute].join("\0");

const describe = ({ path, labels, launchModel, replay }: LogFile): string =>
  JSON.stringify([path, [...labels].sort(), launchModel, replay]);

const contentKey = ({ fingerprint }: Entry): string | undefined =>
  fingerprint ? `${fingerprint.bytes} ${fingerprint.checksum}` : undefined;

/** The entries of a ledger, and the rules by which a new reading of a file joins them. */
export class History {
  /** By file: at most one entry for its latest state, and any number for what it has lost. */
  readonly #byFile = new Map<string, Entry[]>();
  #byContent: Map<string | undefined, Entry[]> | undefined;

  constructor(entries: Iterable<Entry>) {
    for (const entry of entries) obtain(this.#byFile, keyOf(entry), () => []).push(entry);
  }

  get entries(): Entry[] {
    return [...this.#byFile.values()].flat();
  }

  knows(absolute: string): boolean {
    return this.#byFile.has(absolute);
  }

  /** The entry for a file, if neither the file nor its parser has changed since. */
  unchanged(found: FoundFile, parsers: readonly Parser[]): Entry | undefined {
    const entry = this.#byFile.get(found.absolute)?.find(({ scan }) => !scan.superseded);
    return found.onDisk && entry?.stamp === found.stamp && !isOutdated(entry, revisionsOf(parsers, entry.scan))
      ? entry
      : undefined;
  }

  /** Gives an unchanged file the labels that it is found with now, over those that it had. */
  relabel(entry: Entry, found: LogFile): Entry {
    const file = filledFrom(found, entry.file);
    if (describe(file) === describe(entry.file)) return entry;
    const problems = entry.scan.problems.map((problem) =>
      problem.file === entry.file.path ? { ...problem, file: file.path } : problem,
    );
    const relabelled = { ...entry, file, scan: { ...entry.scan, problems } };
    this.#byFile.set(keyOf(entry), this.#others(entry).concat(relabelled));
    return relabelled;
  }

  remove(entry: Entry): void {
    this.#byFile.set(keyOf(entry), this.#others(entry));
  }

  /** Adds a file's latest state. Whatever its earlier states held and this one lacks is kept beside it. */
  record(latest: Entry): Entry {
    const earlier = this.#byFile.get(keyOf(latest)) ?? [];
    const same = earlier.find(
      (entry) => entry.stamp !== null && entry.stamp === latest.stamp && !isOutdated(entry, latest.revisions),
    );
    if (same) return this.relabel(same, latest.file);

    const misread = [...earlier.filter((entry) => this.#isRereadBy(entry, latest)), ...this.#movedAndReread(latest)];
    for (const entry of misread) this.remove(entry);
    const { current, lost } = supersede(
      [...earlier, ...misread].flatMap(({ scan }) => scan.batches),
      latest.scan.batches,
    );
    const gone = new Set(lost);
    let { file } = latest;
    const kept = (this.#byFile.get(keyOf(latest)) ?? []).flatMap((entry): Entry[] => {
      const batches = entry.scan.batches.filter((batch) => gone.has(batch));
      // The same log, grown or rewritten, keeps its labels. Another log under the same name does not take them.
      if (batches.length < entry.scan.batches.length) file = filledFrom(file, entry.file);
      if (entry.scan.superseded && batches.length === entry.scan.batches.length) return [entry];
      const scan = {
        status: "read",
        harnesses: entry.scan.harnesses,
        batches,
        problems: [],
        superseded: true,
      } satisfies Entry["scan"];
      return batches.length === 0 ? [] : [{ ...entry, stamp: null, fingerprint: null, scan }];
    });
    const entry = {
      ...latest,
      file: misread.reduce((filled, each) => filledFrom(filled, each.file), file),
      scan: { ...latest.scan, batches: current },
    };
    this.#byFile.set(keyOf(latest), [...kept, entry]);
    return entry;
  }

  /** Takes in another ledger's entries. Merging it again, as it is or grown, replaces them. */
  merge(entries: readonly Entry[], ledgerPath: string): void {
    const states = entries
      .filter(({ scan }) => scan.status !== "ignored" || scan.problems.length > 0)
      .map((entry) => ({ ...entry, via: [ledgerPath, ...entry.via] }));
    for (const entry of states.filter(({ scan }) => scan.superseded)) {
      const held = obtain(this.#byFile, keyOf(entry), () => []);
      const { lost } = supersede(
        entry.scan.batches,
        held.flatMap(({ scan }) => (scan.superseded ? scan.batches : [])),
      );
      if (lost.length > 0) held.push({ ...entry, scan: { ...entry.scan, batches: lost } });
    }
    for (const entry of states.filter(({ scan }) => !scan.superseded)) this.record(entry);
  }

  #others(entry: Entry): Entry[] {
    return (this.#byFile.get(keyOf(entry)) ?? []).filter((other) => other !== entry);
  }

  /** Whether a newer parser has read all the bytes of an entry again. What it did not find was a miscount. */
  #isRereadBy(entry: Entry, latest: Entry): boolean {
    if (
      entry.stamp === null ||
      latest.stamp === null ||
      latest.scan.status === "failed" ||
      !isOutdated(entry, latest.revisions)
    )
      return false;
    if (entry.stamp === latest.stamp) return true;
    return (
      latest.via.length === 0 &&
      entry.fingerprint !== null &&
      fingerprintOf(latest.absolute, entry.fingerprint.bytes)?.checksum === entry.fingerprint.checksum
    );
  }

  /** The entries of the same bytes under other names, if an older parser read them. */
  #movedAndReread(latest: Entry): Entry[] {
    if (latest.fingerprint === null || latest.scan.status !== "read") return [];
    this.#byContent ??= groupBy(this.entries, contentKey);
    return (this.#byContent.get(contentKey(latest)) ?? []).filter(
      (entry) =>
        entry.absolute !== latest.absolute && isOutdated(entry, latest.revisions) && !existsSync(entry.absolute),
    );
  }
}
