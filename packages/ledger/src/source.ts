import {
  compareText,
  type FileScanner,
  type FoundFile,
  fileScanner,
  isTollbookError,
  type Log,
  logsOf,
  type Parser,
  readHead,
  type Scan,
  SQLITE_SIZE_UNIT,
} from "@tollbook/core";
import { type Entry, filledFrom, newEntry } from "./entry.js";
import { isLedger, ledgerGuard } from "./format.js";
import { History } from "./history.js";
import { readLedger } from "./store.js";

/** A ledger among the files found. If it cannot be read, `failure` says why. */
export interface FoundLedger {
  found: FoundFile;
  entries: Entry[];
  failure?: Scan;
}

function open(found: FoundFile): FoundLedger {
  const { file } = found;
  try {
    // A ledger's own labels, from a layout say, go to all that it holds.
    const entries = readLedger(found.path).map((entry) => {
      const filled = filledFrom(entry.file, file);
      return filled === entry.file && !file.replay
        ? entry
        : { ...entry, file: { ...filled, replay: filled.replay || file.replay } };
    });
    return { found, entries };
  } catch (error) {
    const message = isTollbookError(error)
      ? error.message.replace(`${found.path} `, "it ")
      : "the ledger cannot be read";
    const problem = { severity: "error", code: "damaged-file", file: found.path, line: null, message } as const;
    return { found, entries: [], failure: { status: "failed", harnesses: [], batches: [], problems: [problem] } };
  }
}

/** Ledgers must be known before any log is read. Only files of a database's size or name are opened to see. */
export function separateLedgers(files: readonly FoundFile[]): { ledgers: FoundFile[]; logs: FoundFile[] } {
  const mayBe = ({ onDisk, sizeBytes, path, root }: FoundFile): boolean =>
    onDisk && (sizeBytes % SQLITE_SIZE_UNIT === 0 || path.endsWith(".db") || path === root);
  const ledgers = new Set(files.filter((found) => mayBe(found) && isLedger(readHead(found.path))));
  return {
    ledgers: [...ledgers].sort((a, b) => compareText(a.path, b.path)),
    logs: files.filter((found) => !ledgers.has(found)),
  };
}

export const openLedgers = (ledgers: readonly FoundFile[]): FoundLedger[] => ledgers.map(open);

export const failuresOf = (ledgers: readonly FoundLedger[]): Log[] =>
  ledgers.flatMap(({ found: { file, root }, failure }) => (failure ? [{ file, root, scan: failure }] : []));

/**
 * A `readFiles` for `readLogs` that takes ledgers as sources. The logs that one holds unchanged are
 * not read again, and the answer is what it would be after an ingest. Nothing is written.
 */
export function withLedgers(
  parsers: readonly Parser[],
  scanFiles: FileScanner = fileScanner([...parsers, ledgerGuard]),
): (files: readonly FoundFile[]) => Promise<Log[]> {
  return async (files) => {
    const { ledgers: ledgerFiles, logs: logFiles } = separateLedgers(files);
    if (ledgerFiles.length === 0) return logsOf(logFiles, scanFiles);
    const ledgers = openLedgers(ledgerFiles);
    const histories = ledgers.map(({ entries }) => new History(entries));
    /** The entries of files that are still there, with the path that each was found under. */
    const present = new Map<Entry, string>();

    const changed = logFiles.filter((found) => {
      for (const history of histories) {
        const entry = history.unchanged(found, parsers);
        if (entry) return !present.set(history.relabel(entry, found.file), found.root);
      }
      return true;
    });
    const fresh = (await logsOf(changed, scanFiles)).filter(({ scan }, index) => {
      const found = changed[index] as FoundFile;
      const history = histories.find((each) => each.knows(found.absolute));
      if (history) present.set(history.record(newEntry(found, scan, parsers)), found.root);
      return !history;
    });

    const held = histories.flatMap((history, index) =>
      history.entries.map((entry): Log => {
        const { file, scan, modifiedMs } = entry;
        const root = present.get(entry);
        return root === undefined
          ? { file, scan, root: ledgerFiles[index]?.root as string, closedAtMs: modifiedMs }
          : { file, scan, root };
      }),
    );
    // A ledger whose every log is also on disk is no empty path.
    const marks = ledgers
      .filter(({ entries }) => entries.some(({ scan }) => scan.status !== "ignored"))
      .map(({ found: { file, root } }): Log => ({ file, root, scan: NOTHING_NEW }));
    return [...fresh, ...held, ...marks, ...failuresOf(ledgers)];
  };
}

const NOTHING_NEW: Scan = { status: "read", harnesses: [], batches: [], problems: [], superseded: true };
