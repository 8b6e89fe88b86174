import type { FindOptions, FoundFile, Scan, SpendOptions } from "@tollbook/core";
import type { Build } from "./basis.js";

export interface SourceOptions extends FindOptions, SpendOptions {
  /** With no path, this ledger is brought up to date and answers. */
  defaultLedger?: string | undefined;
  /** Is called when the default ledger has been made. */
  onLedgerMade?: (() => void) | undefined;
  /** Is told its size, if it has one, before the logs are looked for. */
  onLedgerFound?: ((sizeBytes: number) => void) | undefined;
  /** False if the parsers are not those that it was kept with. It then counts only what was ingested, and keeps nothing. */
  keeps?: boolean | undefined;
  /** Gives the question a log for every file, and checks all of a ledger first, for an answer that cannot be begun again. */
  listsAll?: boolean | undefined;
  /** Each file that the search finds is among the logs, where an unchanged one would otherwise only be counted. */
  listsFound?: boolean | undefined;
  /** The question is asked every few seconds, so most of its searches pass over the files that have not changed of late. */
  isFrequent?: boolean | undefined;
  build?: Build | undefined;
  /** Stores results in a ledger that is given as a path. */
  storesResults?: boolean | undefined;
  /** Takes the place of reading files on this thread. */
  scan?: ((files: readonly FoundFile[], isForLedger: boolean) => Promise<Scan[]>) | undefined;
}
