import { existsSync, realpathSync, statSync } from "node:fs";
import {
  type Coverage,
  type FileScanner,
  type FoundFile,
  fileScanner,
  type GatherOptions,
  gatherLogs,
  type Log,
  type LogFile,
  logsOf,
  type Scan,
  Spend,
  type SpendOptions,
  STDIN_PATH,
  unpack,
} from "@tollbook/core";
import { type Entry, newEntry } from "./entry.js";
import { ledgerGuard } from "./format.js";
import { History } from "./history.js";
import { type FoundLedger, failuresOf, openLedgers, separateLedgers } from "./source.js";
import { checkLedgerPath, readLedger, updateLedger } from "./store.js";

export interface IngestOptions extends Omit<GatherOptions, "readFiles">, Pick<SpendOptions, "model" | "models"> {
  /** The ledger to add to. It is made if it does not exist. */
  ledger: string;
  /** Default: one that reads on this thread. */
  scanFiles?: FileScanner | undefined;
}

export interface IngestResult {
  schema: 1;
  ledger: string;
  /** `read` counts the logs that were new or had changed, and `merged` other ledgers. */
  files: Coverage["files"] & { unchanged: number; merged: number };
  problems: Coverage["problems"];
}

const lacksModel = (file: LogFile, { batches }: Scan): boolean =>
  batches.some((batch) =>
    unpack(batch, file).some(
      ({ kind, model, launchModel }) =>
        kind !== "session" && kind !== "finish" && model === null && launchModel !== "never",
    ),
  );

/** Stores the launch model that the options give a log, as its run file would. */
function withLaunchModel(file: LogFile, scan: Scan, { model, models = {} }: IngestOptions): LogFile {
  if (file.launchModel !== null) return file;
  const named = Object.entries(models).find(([harness]) => scan.harnesses.includes(harness))?.[1];
  const launchModel = named ?? (model !== undefined && lacksModel(file, scan) ? model : null);
  return launchModel === null ? file : { ...file, launchModel };
}

/** Adds the logs under some paths, and any ledgers among them, to a ledger: all of them or, if it fails, none. */
export async function ingest(paths: readonly string[], options: IngestOptions): Promise<IngestResult> {
  const { ledger, parsers, scanFiles = fileScanner([...parsers, ledgerGuard]) } = options;
  checkLedgerPath(ledger);
  const target = statSync(ledger, { throwIfNoEntry: false })?.size ? realpathSync(ledger) : undefined;
  const known = new History(target === undefined ? [] : readLedger(ledger));
  const latest: Entry[] = [];
  let merged: FoundLedger[] = [];
  let unchanged = 0;

  const readFiles = async (files: readonly FoundFile[]): Promise<Log[]> => {
    const { ledgers, logs } = separateLedgers(files);
    merged = openLedgers(ledgers.filter(({ path }) => realpathSync(path) !== target));
    const held = new Map(logs.map((found) => [found, known.unchanged(found, parsers)]));
    const changed = logs.filter((found) => !held.get(found));
    const scans = new Map((await logsOf(changed, scanFiles)).map(({ scan }, index) => [changed[index], scan]));
    const read = logs.map((found): Log => {
      const entry = held.get(found) ?? newEntry(found, scans.get(found) as Scan, parsers);
      if (held.get(found) && entry.scan.status === "read") unchanged++;
      latest.push({ ...entry, file: withLaunchModel(found.file, entry.scan, options) });
      return { file: found.file, root: found.root, scan: entry.scan };
    });
    const inLedgers = merged.flatMap(({ found: { root }, entries }) =>
      entries.map(({ file, scan }): Log => ({ file, root, scan: { ...scan, superseded: true } })),
    );
    return [...read, ...inLedgers, ...failuresOf(merged)];
  };
  const set = await gatherLogs(paths, { ...options, readFiles });
  const spend = new Spend(set, options);
  // Refuses a bare launch model that would apply to several harnesses, before it is stored.
  if (options.model !== undefined) spend.summary();
  for (const { file, scan } of options.stdin ? set.logs.filter(({ root }) => root === STDIN_PATH) : []) {
    latest.push(
      newEntry(
        { absolute: STDIN_PATH, file: withLaunchModel(file, scan, options), modifiedMs: Date.now() },
        scan,
        parsers,
      ),
    );
  }

  // Under the lock the ledger is loaded again, since another ingest may have written to it.
  updateLedger(ledger, (entries) => {
    const history = new History(entries);
    const seen = new Set(latest.map(({ absolute }) => absolute));
    for (const entry of entries) {
      const isStale =
        entry.scan.status === "ignored" &&
        entry.scan.problems.length === 0 &&
        !seen.has(entry.absolute) &&
        !existsSync(entry.absolute);
      if (isStale) history.remove(entry);
    }
    for (const entry of latest) history.record(entry);
    for (const { found, entries: theirs } of merged)
      history.merge(
        theirs.map((entry) => ({ ...entry, file: withLaunchModel(entry.file, entry.scan, options) })),
        found.absolute,
      );
    return history.entries;
  });

  const { files, problems } = spend.coverage();
  return {
    schema: 1,
    ledger,
    files: {
      ...files,
      read: files.read - unchanged,
      unchanged,
      merged: merged.filter(({ failure }) => !failure).length,
    },
    problems,
  };
}
