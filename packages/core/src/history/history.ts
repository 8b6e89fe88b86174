import type { Batch } from "../batch/batch.js";
import type { LogFile } from "../contract/observation.js";
import type { Parser } from "../contract/parser.js";
import type { FoundFile } from "../find/finder.js";
import type { Log, Scan } from "../read/scan.js";
import { hasSettings } from "../reconcile/run-settings.js";
import { lacksAttributes, withStoredLabels } from "../telemetry/labels.js";
import { compareBatches } from "./compare.js";
import { type FileState, isOutdated, revisionsOf, stateOf, withFile } from "./file-state.js";
import { startsAsBefore } from "./fingerprint.js";
import { datedAsBefore } from "./renamed.js";
import { filledFrom, filledThroughout, foundAgain, sameFile, takesSettingsOf, withStoredSettings } from "./settings.js";
import { goesOnFrom, isGone, isReadAgain, OtherNames } from "./withdrawn.js";

const keyOf = ({ via, absolute }: Pick<FileState, "via" | "absolute">): string =>
  via.length === 0 ? absolute : [...via, absolute].join("\0");

/** Gives a state with its batches, where a ledger still has them. */
export type Load = (state: FileState) => FileState;

function isUnchanged(state: FileState, found: FoundFile, parsers: readonly Parser[]): boolean {
  if (!found.onDisk || state.stamp !== found.stamp || lacksAttributes(state.scan, found.file.attributes)) return false;
  return !isOutdated(state, revisionsOf(parsers, state.scan));
}

/** Whether a state is a file's latest, and finding that file would change nothing in a history. */
export function isAsFound(state: FileState, found: FoundFile, parsers: readonly Parser[]): boolean {
  if (state.former || state.via.length > 0 || found.within || hasSettings(found.file)) return false;
  return isUnchanged(state, found, parsers) && sameFile(foundAgain(state, found.file), state.file);
}

/** What files hold and have held. Whatever a file once showed stays counted, whether it grows, shrinks, is replaced or goes. */
export class History {
  /** Rises whenever the logs may have changed. */
  changes = 0;
  readonly #parsers: readonly Parser[];
  /** By file: at most one state that is its latest, and any number of former ones. */
  readonly #byFile = new Map<string, FileState[]>();
  /** The files that are known to be there now, with the path that each was found under. */
  readonly #roots = new Map<string, string>();
  readonly #ledgerLogs = new Map<string, readonly Log[]>();
  #load: Load;
  #otherNames: OtherNames | undefined;

  constructor(parsers: readonly Parser[], states: Iterable<FileState> = [], load: Load = (state) => state) {
    this.#parsers = parsers;
    this.#load = load;
    for (const state of states) this.#put(state);
  }

  get states(): FileState[] {
    const states: FileState[] = [];
    this.#byFile.forEach((ofFile) => {
      for (let at = 0; at < ofFile.length; at++) states.push(ofFile[at] as FileState);
    });
    return states;
  }

  get logs(): Log[] {
    return this.logsOf(this.states);
  }

  /** The states that no search has found: those of files that have gone or lie elsewhere, and what files have lost. */
  notFound(): FileState[] {
    const states: FileState[] = [];
    this.#byFile.forEach((ofFile, key) => {
      const isFound = this.#roots.has(key);
      if (isFound && ofFile.length === 1 && !ofFile[0]?.former) return;
      for (const state of ofFile) if (!isFound || state.former) states.push(state);
    });
    return states;
  }

  /** Some of its states as logs, with those that stand for ledgers. */
  logsOf(states: readonly FileState[]): Log[] {
    const logs = states.map((state): Log => {
      const { file, scan, former, modifiedMs } = state;
      const root = former ? undefined : this.#roots.get(keyOf(state));
      return { file, scan, former, root, modifiedMs, closedAtMs: root === undefined ? modifiedMs : undefined };
    });
    return logs.concat(...this.#ledgerLogs.values());
  }

  latestOf({ absolute }: FoundFile): FileState | undefined {
    const states = this.#byFile.get(absolute);
    return states?.length === 1 && !states[0]?.former ? states[0] : states?.find(({ former }) => !former);
  }

  /** The state of a file, if neither the file nor its parser has changed since. */
  unchanged(found: FoundFile): FileState | undefined {
    const state = this.latestOf(found);
    return state && isUnchanged(state, found, this.#parsers) ? state : undefined;
  }

  /** Notes that some files are there now. */
  markFound(files: readonly FoundFile[]): void {
    for (const found of files) {
      if (found.within) this.#forgetArchivesAround(found);
      this.#roots.set(found.absolute, found.root);
    }
  }

  /** The files that must be read. The others take the settings that they are found with now, unless an ingest gave them theirs. */
  plan(files: readonly FoundFile[]): FoundFile[] {
    this.markFound(files);
    return files.filter((found) => {
      const state = this.unchanged(found);
      if (state) this.#replaceFile(state, foundAgain(state, found.file));
      return !state;
    });
  }

  /** For one question, gives stored usage the labels and launch model that it lacks and that its file is found with. */
  fill(files: readonly FoundFile[]): void {
    for (const { absolute, file } of files.filter((found) => hasSettings(found.file))) {
      for (const state of this.#byFile.get(absolute) ?? [])
        if (!state.former && (!state.unasked || state.file.earlier))
          this.#replaceFile(state, filledThroughout(state.file, file));
    }
  }

  /** An archive that has given a file no longer has its earlier fault, nor what was once misread from it as one text. */
  #forgetArchivesAround({ within, stamp }: FoundFile): void {
    for (const state of within?.flatMap((archive) => this.#byFile.get(archive) ?? []) ?? []) {
      if (state.stamp === stamp || (state.scan.harnesses.length > 0 && !stamp.startsWith(`${state.stamp} `))) continue;
      this.remove(state);
    }
  }

  /** Takes in the scans of the files that `plan` gave. */
  record(files: readonly FoundFile[], scans: readonly Scan[], isForLedger = false): void {
    for (const [index, found] of files.entries())
      this.add(stateOf(found, scans[index] as Scan, this.#parsers, isForLedger || this.#byFile.has(found.absolute)));
  }

  /** Takes in the scan of a file that used to be at another path. What it showed there counts once, on its first day. */
  recordRenamed(found: FoundFile, scan: Scan, formerAbsolute: string): void {
    let { batches } = scan;
    for (const state of this.#byFile.get(formerAbsolute) ?? []) {
      const dated = datedAsBefore(state.scan.batches, batches);
      if (!dated) continue;
      batches = dated;
      this.remove(state);
    }
    this.record([found], [{ ...scan, batches }]);
  }

  /** Exchanges states for the same ones as a ledger now has them. */
  moveToLedger(stored: ReadonlyMap<FileState, FileState>, load: Load): void {
    for (const [state, row] of stored) {
      const held = this.#byFile.get(keyOf(state)) as FileState[];
      held[held.indexOf(state)] = row;
    }
    this.#load = load;
    this.#otherNames = undefined;
  }

  remove(state: FileState): void {
    this.changes++;
    this.#byFile.set(keyOf(state), this.#others(state));
  }

  /** Adds a file's latest state. Whatever its earlier states held and this one lacks is kept beside it. */
  add(latest: FileState): void {
    const held = this.#byFile.get(keyOf(latest)) ?? [];
    const current = held.find(({ former }) => !former);
    if (current && this.#settlesWithoutReading(current, latest)) return;
    this.changes++;
    const elsewhere = this.#withdrawnElsewhere(latest);
    if (held.length + elsewhere.length === 0) return void this.#put(latest);

    const [earlier, moved] = [held.map(this.#load), elsewhere.map(this.#load)];
    const scan = withStoredLabels(
      latest.scan,
      [...earlier, ...moved].map((state) => ({ scan: state.scan, corrects: takesSettingsOf(latest, state) })),
    );
    let { batches } = scan;
    for (const state of moved) batches = datedAsBefore(state.scan.batches, batches) ?? batches;
    const compared = compareBatches(
      [...earlier, ...moved].flatMap(({ scan }) => scan.batches),
      batches,
    );
    const gone = new Set(compared.lost);
    const withdrawn = earlier.filter((state) => isReadAgain(state, latest, this.#parsers));
    const kept = earlier.flatMap((state, at) => {
      const lost = withdrawn.includes(state) ? [] : state.scan.batches.filter((batch) => gone.has(batch));
      if (state.former && lost.length === state.scan.batches.length) return [held[at] as FileState];
      return lost.length === 0 ? [] : [formerState(state, lost)];
    });
    // The same log, grown or rewritten, keeps its labels. Another log under the same name does not take them.
    const previous =
      earlier.findLast((state) => withdrawn.includes(state) || state.scan.batches.some((batch) => !gone.has(batch))) ??
      moved.find(({ absolute }) => isGone(absolute));
    const read = { ...latest, scan: { ...scan, batches: compared.current } };
    const added = withStoredSettings(read, [...earlier, ...moved], previous);
    // Keeping the very object lets a watch see which families have not changed.
    const file = current && sameFile(current.file, added.file) ? current.file : added.file;
    this.#byFile.set(keyOf(latest), [...kept, { ...added, file }]);
  }

  /** Takes in states from elsewhere, former ones too. Taking them in again, as they are or grown, replaces them. */
  addAll(states: readonly FileState[]): void {
    for (const state of states.filter(({ former }) => former)) {
      const held = (this.#byFile.get(keyOf(state)) ?? []).filter(({ former }) => former);
      const { lost } = compareBatches(
        state.scan.batches,
        held.flatMap((each) => this.#load(each).scan.batches),
      );
      if (lost.length > 0) this.#put({ ...state, scan: { ...state.scan, batches: lost } });
    }
    for (const state of states) if (!state.former) this.add(state);
  }

  /**
   * Takes in a ledger's states as its own, and the logs that stand for the ledger itself.
   * A path that it already has is another machine's file.
   */
  adopt(theirs: readonly FileState[], ledgerPath: string, ledgerLogs: readonly Log[]): void {
    this.#ledgerLogs.set(ledgerPath, ledgerLogs);
    const apart = theirs.map((state) =>
      this.#byFile.has(keyOf(state)) ? { ...state, via: [ledgerPath, ...state.via] } : state,
    );
    for (const state of apart) this.#put(state);
  }

  #put(state: FileState): void {
    const held = this.#byFile.get(keyOf(state));
    held ? held.push(state) : this.#byFile.set(keyOf(state), [state]);
  }

  #replaceFile(state: FileState, file: LogFile, changes?: Partial<FileState>): void {
    if (!changes && sameFile(file, state.file)) return;
    this.#byFile.set(keyOf(state), this.#others(state).concat({ ...withFile(state, file), ...changes }));
    this.changes++;
  }

  #others(state: FileState): FileState[] {
    return (this.#byFile.get(keyOf(state)) ?? []).filter((other) => other !== state);
  }

  /** True if a reading has nothing that the held one lacks, but for settings, which this applies. */
  #settlesWithoutReading(state: FileState, latest: FileState): boolean {
    if (state.stamp === null || isOutdated(state, latest.revisions)) return false;
    if (lacksAttributes(state.scan, latest.scan.attributes)) return false;
    if (state.stamp !== latest.stamp) {
      // Another process has stored more of the file than this one read.
      const isLonger = (state.fingerprint?.bytes ?? 0) > (latest.fingerprint?.bytes ?? Number.POSITIVE_INFINITY);
      return isLonger && latest.unasked && startsAsBefore(latest.absolute, state.fingerprint);
    }
    if (latest.unasked) this.#replaceFile(state, foundAgain(state, latest.file));
    else if (takesSettingsOf(latest, state)) {
      const file = filledFrom(latest.file, state.unasked ? state.ingested : state.file);
      const asked = state.unasked ? { unasked: false, ingested: undefined } : undefined;
      const earlier = [...(file.earlier ?? []), ...(state.file.earlier?.slice(file.earlier?.length) ?? [])];
      this.#replaceFile(state, earlier.length > 0 ? { ...file, earlier } : file, asked);
    }
    return true;
  }

  /** Removes the states of the same content under other names, if their files have gone or were torn. */
  #withdrawnElsewhere(latest: FileState): FileState[] {
    if (latest.via.length > 0 || latest.scan.status === "ignored") return [];
    this.#otherNames ??= new OtherNames(this.notFound());
    const isHeld = (state: FileState): boolean =>
      state.absolute !== latest.absolute && this.#byFile.get(state.absolute)?.includes(state) === true;
    const isReplacedBy = (state: FileState): boolean =>
      isReadAgain(state, latest, this.#parsers) &&
      (isGone(state.absolute) || (latest.fingerprint?.bytes ?? 0) > (state.fingerprint?.bytes ?? 0));
    const withdrawn = new Set([
      ...this.#otherNames.candidatesFor(latest).filter((state) => isHeld(state) && isReplacedBy(state)),
      ...this.#otherNames.failed.filter((state) => isHeld(state) && goesOnFrom(latest, this.#load(state))),
    ]);
    for (const state of withdrawn) this.remove(state);
    return [...withdrawn];
  }
}

/** To reconciling, what a file has lost is in another file. */
function formerState(state: FileState, batches: Batch[]): FileState {
  const { harnesses, attributes } = state.scan;
  const scan: Scan = { status: "read", harnesses, attributes, batches, problems: [] };
  return { ...state, file: { ...state.file }, stamp: null, fingerprint: null, scan, former: true };
}
