/* The logs and ledgers that one question, or one watch, is answered from. */
import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  type Backing,
  bytesPathOf,
  type FileState,
  type FindOptions,
  type FoundFile,
  findFiles,
  History,
  hasAttributes,
  hasFileGap,
  hasSettings,
  isAsFound,
  isTollbookError,
  isTorn,
  type KnownMembers,
  type Log,
  type LogFile,
  type LogSet,
  logSetOf,
  logsOf,
  membersKnownTo,
  NO_RUN_SETTINGS,
  type Scan,
  type Search,
  scanFiles,
  stateOf,
  withoutFlags,
  withResumable,
} from "@tollbook/core";
import { basisOf } from "./basis.js";
import { LedgerFamilies } from "./family-index.js";
import { ledgerGuard } from "./format.js";
import { forgetGoneIgnored, isOnlyKept, UsualSearch } from "./kept.js";
import { Ledger } from "./ledger.js";
import { type NoteCheck, noteCheckFor } from "./notes.js";
import { describedBy, type FoundLedger, failedLedger, logsFor, openLedgers, separateLedgers } from "./open.js";
import { planSearch, type SearchPlan } from "./quick-search.js";
import { Snapshot } from "./snapshot.js";
import type { SourceOptions } from "./source-options.js";
import type { Listing } from "./unlisted.js";

/** Long enough for a queue of other questions' writes, and too short to notice. */
const QUESTION_WAIT_MS = 700;
/** The driver's memory is freed only between turns of the event loop. */
const FILES_PER_TURN = 256;

/** The ledger that is used as an index. Any others are loaded whole. */
interface Main extends Pick<FoundFile, "file" | "root" | "absolute"> {
  ledger: Ledger;
  isDefault: boolean;
}

type Held = Pick<LogSet, "logs" | "families">;

export class Sources implements Backing {
  readonly #options: SourceOptions;
  #search!: Search;
  #logFiles: FoundFile[] = [];
  #ledgerPaths = new Set<string>();
  #main: Main | undefined;
  #others: FoundLedger[] = [];
  #failure: Log | undefined;
  /** What has been read from the logs, and is not in the ledger. */
  readonly #unsaved = new Map<FoundFile, FileState>();
  /** In its place if there is no ledger: a scan for each log. */
  #scans: readonly Scan[] = [];
  /** The last plan, which is used again if nothing has changed. */
  #planned: { snapshot: Snapshot; files: readonly FoundFile[]; history: History; changed: FoundFile[] } | undefined;
  /** The absolute paths, and the starts of fingerprints, of the files that must be listed. */
  readonly #needed = new Set<string | number | undefined>();
  #needsAll = false;
  #searchPlan: SearchPlan | undefined;
  #members: KnownMembers | undefined;
  #isUnwritable = false;
  #refusesNotes: NoteCheck = () => false;
  readonly #newResults = new Map<number, string>();

  private constructor(options: SourceOptions) {
    this.#options = options;
  }

  static async find(paths: readonly string[], options: SourceOptions): Promise<Sources> {
    const sources = new Sources(options);
    try {
      await sources.#find(paths);
      return sources;
    } catch (error) {
      sources.#main?.ledger.close();
      throw error;
    }
  }

  get hasLedger(): boolean {
    return this.#main !== undefined || this.#others.length > 0 || this.#failure !== undefined;
  }

  get unsaved(): FileState[] {
    if (this.hasLedger) return [...this.#unsaved.values()];
    return this.#logFiles.map((found, at) => stateOf(found, this.#scans[at] as Scan, this.#options.parsers, false));
  }

  /** Reads the logs that no ledger holds as they are, and keeps them in the default one. */
  async read(): Promise<void> {
    if (!this.#main && this.#searchPlan?.isWhole === false) await this.#searchWhole();
    const { parsers, followsStreams, scan = (files) => scanFiles(files, [...parsers, ledgerGuard]) } = this.#options;
    if (!this.hasLedger) return this.#readAll(scan);
    const snapshot = this.#snapshot();
    const { history, changed: planned } = this.#plan(snapshot, this.#logFiles);
    const changed = planned.filter((found) => !this.#unsaved.has(found));
    this.#refusesNotes = await noteCheckFor(this.#harnessesToCheck(snapshot), parsers);
    // What is kept must be judged as a finished log would be.
    const inputs = this.#keeps
      ? withResumable(changed, { history, load: snapshot.load, parsers })
      : followsStreams
        ? changed.map(asGrowing)
        : changed;
    this.#main?.ledger.release();
    const scans = inputs.length === 0 ? [] : await scan(inputs, true);
    for (const [at, found] of changed.entries())
      this.#unsaved.set(found, stateOf(found, scans[at] as Scan, parsers, true));
    this.#need([], this.unsaved);
    if (this.#keeps) this.#keep(snapshot);
    if (!this.#main) await this.#search.finder.close();
  }

  /** Everything together. It can be asked until the next call. */
  open(): LogSet {
    if (!this.hasLedger) return logSetOf(this.#search, logsOf(this.#logFiles, this.#scans));
    const { logs, families } = this.#held(this.#logFiles, this.unsaved);
    return { ...logSetOf(this.#search, logs), families };
  }

  /** Reads every listed batch, so that damage shows before any of an answer is given. */
  async check(): Promise<void> {
    const { states, load } = this.#snapshot();
    for (const [at, state] of states.entries()) {
      load(state);
      if (at % FILES_PER_TURN === FILES_PER_TURN - 1) await setImmediate();
    }
  }

  /** Goes on without the ledger, if an error is its failure. Its logs must then be read. */
  survives(error: unknown): boolean {
    const main = this.#main;
    const failure = main?.ledger.explain(error);
    if (!main || !isTollbookError(failure) || failure.code !== "invalid-ledger") return false;
    this.#failure = failedLedger(main, main.ledger.path, failure);
    this.#main = undefined;
    this.#newResults.clear();
    main.ledger.close();
    return true;
  }

  lacking(files: readonly FoundFile[]): FoundFile[] {
    const logFiles = files.filter(({ absolute }) => !this.#ledgerPaths.has(absolute));
    if (logFiles.length === 0) return [];
    this.#need(logFiles);
    return this.#briefly(() => {
      const { history } = this.#plan(this.#snapshot(), this.#logFiles);
      // A last line that looked torn may still be being written.
      return logFiles.filter((found) => isDue(history.unchanged(found), found));
    });
  }

  over(files: readonly FoundFile[], states: readonly FileState[], use: (held: Held) => void): void {
    const logFiles = files.filter(({ absolute }) => !this.#ledgerPaths.has(absolute));
    // A watch reads a file in another way than the ledger did, so its reading is never the same one.
    const growing = states.map((state) => ({ ...state, stamp: state.stamp && `${state.stamp} growing` }));
    this.#need(logFiles, states);
    this.#briefly(() => use(this.#held(logFiles, growing)));
  }

  async close(): Promise<void> {
    this.#closeLedger();
    await this.#search.finder.close();
  }

  get #keeps(): boolean {
    return this.#main?.isDefault === true && this.#options.keeps !== false;
  }

  async #find(paths: readonly string[]): Promise<void> {
    const { defaultLedger, parsers, labels = {}, storesResults } = this.#options;
    let options: FindOptions = this.#options;
    if (paths.length === 0 && defaultLedger !== undefined) {
      const ledger = new Ledger(defaultLedger, { waitMs: QUESTION_WAIT_MS, mayWrite: true, isDefault: true });
      const file: LogFile = { path: defaultLedger, ...NO_RUN_SETTINGS, labels: new Map(Object.entries(labels)) };
      this.#main = { ledger, isDefault: true, file, root: defaultLedger, absolute: resolve(defaultLedger) };
      if (ledger.sizeBytes > 0) {
        this.#options.onLedgerFound?.(ledger.sizeBytes);
        // There may be little left to read, and nothing should start for it.
        options = { ...options, onFile: undefined, knownMembers: (...archive) => this.#knownMembers()(...archive) };
      }
      if (this.#options.isFrequent && this.#keeps) this.#searchPlan = planSearch(ledger.lastSearch(), this.#options);
      options = { ...options, changedSinceMs: this.#searchPlan?.changedSinceMs };
    }
    this.#search = await findFiles(paths, options);
    const { ledgerFiles, logFiles } = separateLedgers(this.#search.files);
    this.#logFiles = this.#options.followsStreams ? logFiles.filter(({ onDisk }) => onDisk) : logFiles;
    this.#ledgerPaths = new Set(ledgerFiles.map(({ absolute }) => absolute));
    const [largest] = this.#main ? [] : ledgerFiles.toSorted((a, b) => b.sizeBytes - a.sizeBytes);
    if (largest)
      this.#main = {
        ...largest,
        ledger: new Ledger(bytesPathOf(largest), { mayWrite: storesResults }),
        isDefault: false,
      };
    this.#others = await openLedgers(
      ledgerFiles.filter((found) => found !== largest),
      parsers,
    );
    if (this.#main) this.#main.ledger.listing = this.#listingFor(this.#main);
  }

  /** With no ledger there is no history to compare with, which would take long for very many files. */
  async #readAll(scan: NonNullable<SourceOptions["scan"]>): Promise<void> {
    const files = this.#logFiles;
    const inputs = this.#options.followsStreams ? files.map(asGrowing) : files;
    this.#scans = files.length === 0 ? [] : await scan(inputs, false);
    await this.#search.finder.close();
  }

  /** The ledger has failed, and had what the quick search passed over. */
  async #searchWhole(): Promise<void> {
    await this.#search.finder.close();
    this.#searchPlan = undefined;
    this.#unsaved.clear();
    this.#search = await findFiles([], this.#options);
    this.#logFiles = this.#search.files;
  }

  #snapshot(): Snapshot {
    return this.#main?.ledger.read() ?? NO_LEDGER;
  }

  #knownMembers(): KnownMembers {
    try {
      this.#members ??= membersKnownTo(new History(this.#options.parsers, this.#snapshot().states));
      return this.#members;
    } catch (error) {
      if (!this.survives(error)) throw error;
      return () => undefined;
    }
  }

  /** Has the ledger list these files, and any that they may have been moved or copied from. */
  #need(files: readonly FoundFile[], states: readonly FileState[] = []): void {
    for (const { absolute } of files) this.#needed.add(absolute);
    for (const { absolute, fingerprint } of states)
      this.#needed.add(absolute).add(fingerprint?.start).add(fingerprint?.checksum);
    this.#needed.delete(undefined);
    // Any file may be the log of a claim's run.
    this.#needsAll ||= states.some(({ scan }) => scan.batches.some(({ selfReported }) => selfReported));
  }

  /** Undefined if the question may describe any file anew, or has other ledgers that may hold the same ones. */
  #listingFor(main: Main): Listing | undefined {
    const { parsers, model, models = {}, layout, listsAll, listsFound, followsStreams } = this.#options;
    const hasFlags = model !== undefined || Object.keys(models).length > 0 || hasSettings(main.file);
    if (listsAll || hasFlags || this.#others.length > 0 || (main.isDefault && !this.#keeps)) return undefined;
    const search = main.isDefault ? new UsualSearch(this.#options, this.#search) : undefined;
    const byPath = new Map<string, FoundFile>();
    // A given path or a job must be seen to have a log, and a watch follows every file.
    if (listsFound || !main.isDefault || layout !== undefined || followsStreams) this.#need(this.#logFiles);
    else for (const found of this.#logFiles) byPath.set(found.absolute, found);
    return {
      foundAt: (absolute) => byPath.get(absolute),
      isAsFound: (state, found) => isAsFound(state, found, parsers),
      isNotable: (state, isFound) =>
        (state.scan.status === "ignored" && this.#searchPlan?.isWhole !== false) ||
        (isFound ? search?.lacksParser(state) : search?.misses(state)) === true,
      isNeeded: ({ absolute, start }) => this.#needsAll || this.#needed.has(absolute) || this.#needed.has(start),
    };
  }

  /** What this build wrote into the default ledger needs no check, which would cost the loading of zod. */
  #harnessesToCheck({ rows, states, unlisted }: Snapshot): Set<string> {
    const revisions = new Map(this.#options.parsers.map(({ harness, revision = 1 }) => [harness, revision]));
    const noted = states.filter(({ row }) => row === undefined || rows.get(row)?.hasNotes);
    const written = [...new Set([...noted.map((state) => state.revisions), ...unlisted.noted])].flatMap(Object.entries);
    const foreign = written.filter(
      ([harness, revision]) => !this.#main?.isDefault || revision !== revisions.get(harness),
    );
    return new Set(foreign.map(([harness]) => harness));
  }

  #plan(snapshot: Snapshot, files: readonly FoundFile[]): { history: History; changed: FoundFile[] } {
    if (this.#planned?.snapshot === snapshot && this.#planned.files === files) return this.#planned;
    const main = this.#main;
    const states =
      main?.isDefault && !this.#keeps ? snapshot.states.filter((state) => !isOnlyKept(state)) : snapshot.states;
    const history = new History(this.#options.parsers, states, snapshot.load);
    for (const { found, states, logs } of this.#others) history.adopt(states, found.absolute, logs);
    const listed = files.filter((found) => !snapshot.unlisted.found.has(found));
    this.#planned = { snapshot, files, history, changed: history.plan(listed) };
    if (main?.isDefault) forgetGoneIgnored(history);
    return this.#planned;
  }

  /** Takes the last plan, to change its history. */
  #takeHistory(snapshot: Snapshot, files: readonly FoundFile[]): History {
    const { history } = this.#plan(snapshot, files);
    this.#planned = undefined;
    return history;
  }

  /** A ledger that cannot be written is only read. A failure that may pass is not kept, nor are the question's flags. */
  #keep(planned: Snapshot): void {
    const lasting = [...this.#unsaved].filter(([, { stamp, scan }]) => stamp !== null && !hasAttributes(scan));
    const isEmpty = planned.isEmpty;
    const hasNews = isEmpty ? lasting.some(([, { scan }]) => scan.status !== "ignored") : lasting.length > 0;
    const isAllKept = lasting.length === this.#unsaved.size && this.#search.finder.failures.size === 0;
    const search = isAllKept ? this.#searchPlan : undefined;
    if (!hasNews && !this.#planned?.history.changes && (isEmpty || !search?.isWhole)) return;
    const { labels = {}, layout, parsers, onLedgerMade } = this.#options;
    const hasFlags = Object.keys(labels).length > 0 || layout !== undefined;
    const files = hasFlags
      ? this.#logFiles.map((found) => ({ ...found, file: withoutFlags(found.file) }))
      : this.#logFiles;
    let isFirst = false;
    const wasWritten = this.#tryToWrite((ledger) => {
      let history!: History;
      const { snapshot, stored } = ledger.update(
        parsers,
        (before) => {
          isFirst = before.isEmpty;
          history = this.#takeHistory(before, files);
          for (const [, state] of lasting) history.add({ ...state, file: withoutFlags(state.file) });
          return history.states;
        },
        search,
      );
      history.moveToLedger(stored, snapshot.load);
      this.#planned = { snapshot, files, history, changed: [] };
    });
    if (!wasWritten) return;
    for (const [found] of lasting) this.#unsaved.delete(found);
    if (isFirst) onLedgerMade?.();
  }

  #tryToWrite(write: (ledger: Ledger) => void): boolean {
    try {
      if (this.#main && !this.#isUnwritable) write(this.#main.ledger);
    } catch (error) {
      if (!isTollbookError(error) || error.code !== "ledger-write") throw error;
      this.#isUnwritable = true;
    }
    return !this.#isUnwritable;
  }

  #held(files: readonly FoundFile[], unsaved: readonly FileState[]): Held {
    const { parsers, build, storesResults } = this.#options;
    const snapshot = this.#snapshot();
    const history = this.#takeHistory(snapshot, files);
    history.addAll(unsaved);
    const main = this.#main;
    if (this.hasLedger) history.fill(files);
    if (!main) return { logs: [...history.logs, ...(this.#failure ? [this.#failure] : [])] };

    const hidden = main.isDefault ? new UsualSearch(this.#options, this.#search).hiddenIn(history) : undefined;
    const counted = hidden?.size ? history.states.filter((state) => !hidden.has(state)) : history.states;
    const isOwn = ({ row }: FileState): boolean => row !== undefined || snapshot.rows.size === 0;
    const states = hasSettings(main.file)
      ? counted.map((state) => (isOwn(state) ? describedBy(main.file, state) : state))
      : counted;
    // The gap of a failed file is placed by its last batch.
    const logs = history.logsOf(states.map((state) => (hasFileGap(state) ? snapshot.load(state) : state)));
    const families = new LedgerFamilies(snapshot, states, {
      parsers,
      basis: basisOf(build, this.#options),
      newResults: this.#keeps || storesResults ? this.#newResults : undefined,
      refusesNotes: this.#refusesNotes,
    });
    const unlisted = snapshot.unlisted.logs(main.file.path);
    const own = main.isDefault ? [] : logsFor(main, [...unlisted, ...snapshot.states]);
    return { logs: [...logs, ...unlisted, ...own], families };
  }

  /** Holds no lock between two changes of a watch. If the ledger fails, the watch's next search reads its logs. */
  #briefly<T>(use: () => T): T {
    try {
      return use();
    } catch (error) {
      if (!this.survives(error)) throw error;
      return use();
    } finally {
      this.#closeLedger();
    }
  }

  #closeLedger(): void {
    const basis = this.#newResults.size > 0 && basisOf(this.#options.build, this.#options);
    try {
      if (basis) this.#tryToWrite((ledger) => ledger.putResults(basis.id, this.#newResults));
    } catch (error) {
      // The answer has been given, from what was sound.
      if (!isTollbookError(error)) throw error;
    }
    this.#newResults.clear();
    this.#isUnwritable = false;
    this.#main?.ledger.close();
  }
}

const asGrowing = (found: FoundFile): FoundFile => ({ ...found, growing: true });

const NO_LEDGER = new Snapshot([]);

const isDue = (state: FileState | undefined, { within }: FoundFile): boolean =>
  !state || (!within && state.scan.status === "read" && isTorn(state));
