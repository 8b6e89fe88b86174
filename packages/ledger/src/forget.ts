import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import {
  type FileState,
  type Narrowed,
  type SpendOptions,
  selectsAll,
  TollbookError,
  withoutSelected,
} from "@tollbook/core";
import { Ledger } from "./ledger.js";
import type { Snapshot } from "./snapshot.js";

export interface ForgetOptions extends SpendOptions {
  ledger: string;
  /** Only what came from these files or folders, or from these ledgers by a merge. */
  files?: readonly string[] | undefined;
  /** Without this, nothing is changed. */
  removes?: boolean | undefined;
}

export interface Forgotten extends Pick<Narrowed["leftOut"], "rows" | "total"> {
  schema: 1;
  ledger: string;
  removed: boolean;
  /** The logs that lose usage or a problem. */
  files: string[];
  /** Those of them that are still there, and would bring it back. */
  stillOnDisk: string[];
}

function pathsUnder(states: readonly FileState[], given: readonly string[]): Set<string> {
  const isUnder = (path: string, above: string): boolean => path === above || path.startsWith(above + sep);
  const isNamed = ({ absolute, via, file }: FileState): boolean =>
    given.some((each) => isUnder(file.path, each) || [absolute, ...via].some((path) => isUnder(path, resolve(each))));
  return new Set(states.filter(isNamed).map(({ file }) => file.path));
}

/** Removes some usage from a ledger, and from its bytes. It is picked after reconciling, and what remains costs what it did. */
export function forget(options: ForgetOptions): Forgotten {
  const { ledger: path, files, removes = false } = options;
  if (!files?.length && selectsAll(options))
    throw new TollbookError("invalid-option", "say what to forget: --where, --since, --until or --file");
  if (!existsSync(path)) throw new TollbookError("missing-path", `${path} does not exist`);
  const narrow = ({ states, load }: Snapshot): Narrowed =>
    withoutSelected(states.map(load), options, files?.length ? pathsUnder(states, files) : undefined);

  const ledger = new Ledger(path, { mayWrite: removes });
  try {
    let result = narrow(ledger.read());
    const removed = removes && result.touched.length > 0;
    if (removed)
      ledger.update(options.parsers, (snapshot) => {
        result = narrow(snapshot);
        return result.states;
      });
    // Also after nothing, so that a run that was stopped between the two steps can be finished.
    if (removes) ledger.compact();
    const pathsOf = (states: FileState[]): string[] => [...new Set(states.map(({ file }) => file.path))].sort();
    const stillOnDisk = result.touched.filter(({ via, absolute, former }) => !former && existsSync(via[0] ?? absolute));
    return {
      schema: 1,
      ledger: path,
      removed,
      ...result.leftOut,
      files: pathsOf(result.touched),
      stillOnDisk: pathsOf(stillOnDisk),
    };
  } catch (error) {
    throw ledger.explain(error);
  } finally {
    ledger.close();
  }
}
