import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import type { Batch } from "../batch/batch.js";
import { repack } from "../batch/repack.js";
import { unpack } from "../batch/unpack.js";
import { groupBy, obtain } from "../collections.js";
import { type LogFile, NO_RUN_SETTINGS, type Observation } from "../contract/observation.js";
import type { FoundFile } from "../find/finder.js";
import type { LabelOptions } from "../find/run-settings.js";
import { type FileState, stateOf } from "../history/file-state.js";
import { LiveLog } from "../live/live-log.js";
import { FamilyPricer, type PricerOptions } from "../price/family-pricer.js";
import { gapIn } from "../price/file-gaps.js";
import { UNKNOWN_HARNESS } from "../query/keys.js";
import { IGNORED, type Scan } from "../read/scan.js";
import { isAppendable, scanFile } from "../read/scan-log.js";
import { inHand } from "../read-logs.js";
import { batchesOf, type Family, type FileBatch, familiesOf } from "../reconcile/families.js";
import { latestOf } from "../reconcile/sessions.js";
import type { ChangedLogs } from "./changed-logs.js";
import { batchesBefore, datedBefore, endsLineAt } from "./past.js";
import { Relatives } from "./relatives.js";
import { shareOf } from "./share.js";

const STDOUT_PATH = "(stdout)";

/** A run whose output no parser knows may have cost anything. */
function unmeasured(file: LogFile, id: string, timeMs: number): Batch {
  const origin = { harness: UNKNOWN_HARNESS, format: "stdout", revision: 1, needsParser: false };
  return repack(origin, [gapIn(file, "unmeasured", timeMs, { id, source: origin.format })]) as Batch;
}

/** What a run has spent so far. */
export interface RunSpend {
  /** Finished records alone, as a ledger can hold them. */
  states: FileState[];
  /** The sessions whose growth since the start is all in `states`. */
  sessions: ReadonlySet<string | null>;
  foundUsage: boolean;
}

const observed = new WeakMap<Batch, Observation[]>();

function observationsIn(batch: Batch): Observation[] {
  const observations = observed.get(batch) ?? unpack(batch);
  observed.set(batch, observations);
  return observations;
}

/** The sessions that a batch is of, or has copies from. A copy with no mark may have an id that starts with its origin's. */
function sessionsIn({ batch }: FileBatch): Set<string | null> {
  const observations = observationsIn(batch);
  const scope = observations.find(({ kind }) => kind === "usage")?.id.split(":")[0] ?? null;
  return new Set([
    scope,
    ...observations.flatMap((each) => [each.session, each.kind === "usage" ? each.copiedFrom : null]),
  ]);
}

/** A run's stdout, and the logs that are of one family with it. */
export class RunLogs {
  readonly #options: PricerOptions;
  readonly #changed: ChangedLogs;
  readonly #relatives: Relatives;
  readonly #pricer: FamilyPricer;
  readonly #stdout: FoundFile;
  readonly #log: LiveLog;
  /** Keeps the files of two runs apart in one ledger. */
  readonly #via = [`run ${randomUUID()}`];
  readonly #startMs = Date.now();
  /** By absolute path. Undefined for a file that has been rewritten. */
  readonly #before = new Map<string, Batch[] | undefined>();
  #totalsPrinted = 0;
  #hasEnded = false;

  constructor(changed: ChangedLogs, options: PricerOptions & LabelOptions) {
    this.#options = options;
    this.#changed = changed;
    this.#relatives = new Relatives([...changed.before.values()], options.parsers);
    this.#pricer = new FamilyPricer(options, { remembers: true });
    this.#stdout = inHand([], { path: STDOUT_PATH, labels: options.labels });
    this.#log = new LiveLog(this.#stdout, options.parsers);
  }

  get foundUsage(): boolean {
    return this.#log.scan().status !== "ignored";
  }

  /** Takes the next chunk of stdout, and says whether it showed anything. */
  async write(chunk: Uint8Array): Promise<boolean> {
    const { events } = this.#log;
    await this.#log.write(chunk, Date.now());
    return this.#log.events !== events;
  }

  async end(): Promise<void> {
    await this.#log.end();
    this.#hasEnded = true;
  }

  /** Before the command starts, it is known to have spent nothing. */
  nothing(): RunSpend {
    const state = stateOf(this.#stdout, { ...IGNORED, status: "read" }, this.#options.parsers, false);
    return { states: [state], sessions: new Set(), foundUsage: false };
  }

  /** One call at a time. `lookNow` brings the changed logs up to date. */
  async spend(lookNow: () => Promise<void>): Promise<RunSpend> {
    const stdout = stateOf(this.#stdout, this.#log.scan(), this.#options.parsers, false);
    const totals = stdout.scan.batches.flatMap(observationsIn).filter(({ kind }) => kind === "reading").length;
    // A printed total may hold the session's past, which only a log that is as recent can take out of it.
    if (totals > this.#totalsPrinted || this.#hasEnded) await lookNow();
    this.#totalsPrinted = totals;

    let changed = this.#changed.states;
    const joined = new Set(this.#familiesOf(stdout, changed).flatMap(({ batches }) => batches.map(({ file }) => file)));
    if (this.#hasEnded)
      changed = await Promise.all(changed.map((state) => (joined.has(state.file) ? this.#finished(state) : state)));
    await this.#findRelatives(
      [stdout, ...changed.filter(({ file }) => joined.has(file))],
      new Set(changed.map(({ absolute }) => absolute)),
    );
    return this.#spendOf(stdout, changed);
  }

  #statesWith(changed: readonly FileState[]): FileState[] {
    const paths = new Set(changed.map(({ absolute }) => absolute));
    return [...changed, ...[...this.#relatives.states.values()].filter(({ absolute }) => !paths.has(absolute))];
  }

  #familiesOf(stdout: FileState, changed: readonly FileState[]): Family[] {
    const families = familiesOf(batchesOf([stdout, ...this.#statesWith(changed)]), this.#options.parsers);
    return families.filter(({ batches }) => batches.some(({ file }) => file === stdout.file));
  }

  /** Once the command has ended, a last line with no newline is either whole or torn. */
  async #finished(state: FileState): Promise<FileState> {
    const { parsers } = this.#options;
    const { absolute, file, former, modifiedMs } = state;
    const sizeBytes = former ? 0 : statSync(absolute, { throwIfNoEntry: false })?.size;
    if (!sizeBytes || (await endsLineAt(absolute, sizeBytes)) || !isAppendable(absolute, parsers)) return state;
    return { ...state, scan: await scanFile({ path: file.path, modifiedMs, onDisk: true }, parsers) };
  }

  async #findRelatives(states: readonly FileState[], changed: ReadonlySet<string>): Promise<void> {
    for (const state of states) {
      for (const each of batchesOf([state])) await this.#relatives.addNamedAfter(sessionsIn(each), changed);
      if (!changed.has(state.absolute) || this.#changed.before.has(state.absolute)) continue;
      const older = state.scan.batches
        .flatMap(observationsIn)
        .filter((each) => each.kind === "usage" && each.copiedFrom === null && each.timeMs < this.#startMs);
      if (older.length > 0) await this.#relatives.addOriginOf(latestOf(older) as Observation, state);
    }
  }

  /** What some of a file's batches were at the start. */
  async #pastOf(state: FileState, batches: readonly Batch[]): Promise<readonly Batch[]> {
    const { absolute, stamp, former } = state;
    const before = this.#changed.before.get(absolute);
    if (!before) return [];
    if (stamp === before.stamp) return batches;
    if (!former && !this.#before.has(absolute))
      this.#before.set(absolute, await batchesBefore(before, stamp, this.#options.parsers));
    return (!former && this.#before.get(absolute)) || batches.flatMap((batch) => datedBefore(batch, this.#startMs));
  }

  async #spendOf(stdout: FileState, changed: readonly FileState[]): Promise<RunSpend> {
    const stateByFile = new Map([stdout, ...this.#statesWith(changed)].map((state) => [state.file, state]));
    const scans = new Map<LogFile, Scan>();
    const scanOf = (file: LogFile): Scan =>
      obtain(scans, file, () => {
        const { scan } = stateByFile.get(file) as FileState;
        return { ...scan, batches: [], problems: [...scan.problems] };
      });
    const sessions = new Set<string | null>();
    const foundUsage = stdout.scan.status !== "ignored";
    const ofStdout = scanOf(stdout.file);
    if (!foundUsage) ofStdout.batches.push(unmeasured(stdout.file, this.#via.join(), this.#startMs));

    for (const family of this.#familiesOf(stdout, changed)) {
      const byFile = groupBy(family.batches, ({ file }) => file);
      const earlier: FileBatch[] = [];
      for (const [file, held] of byFile) {
        const state = stateByFile.get(file) as FileState;
        // A log that fails during the run may hide some of its spend.
        if (state.scan.status === "failed" && changed.includes(state)) scanOf(file);
        const batches = held.map(({ batch }) => batch);
        for (const batch of await this.#pastOf(state, batches)) earlier.push({ file, batch });
      }
      const past = familiesOf(earlier, this.#options.parsers).flatMap((each) => this.#pricer.price(each).charges);
      const share = shareOf(family, past, stdout.file, this.#pricer);
      for (const session of share.sessions) if (session !== null) sessions.add(session);
      ofStdout.problems.push(...share.problems.filter(({ severity }) => severity === "error"));
      for (const [file, records] of groupBy(share.records, (each) => each.file)) {
        const { batch } = (byFile.get(file) as FileBatch[])[0] as FileBatch;
        const observations = records.map(({ observation }) => observation);
        scanOf(file).batches.push(repack(batch, observations) as Batch);
      }
    }
    const states = [...scans].map(([file, scan], at): FileState => {
      const state = stateByFile.get(file) as FileState;
      return {
        ...state,
        ...{ scan, stamp: null, fingerprint: null, unasked: false, former: false },
        via: state.former ? [...this.#via, String(at)] : this.#via,
        file: { ...NO_RUN_SETTINGS, path: file.path, labels: this.#stdout.file.labels },
      };
    });
    return { states, sessions, foundUsage };
  }
}
