/* The rules for what the default ledger keeps without being asked. */
import { sep } from "node:path";
import { type FileState, type FindOptions, type History, isGone, type Search, usualFolders } from "@tollbook/core";

/** A file that is no log is stored only so that it need not be opened again. */
export function forgetGoneIgnored(history: History): void {
  for (const state of history.notFound()) {
    if (state.scan.status === "ignored" && state.scan.problems.length === 0 && isGone(state.absolute))
      history.remove(state);
  }
}

/** Whether no ingest has ever stored its file. */
export const isOnlyKept = ({ unasked, ingested }: FileState): boolean => unasked && !ingested;

/** `startsWith` compares one character at a time. */
const holds = (place: string, path: string): boolean =>
  path.slice(0, place.length) === place && (path[place.length] ?? sep) === sep;

/** Tells the states of the default ledger that a search with no path must not count. */
export class UsualSearch {
  readonly #options: FindOptions;
  readonly #search: Search;
  readonly #isLoaded: (harness: string) => boolean;
  #places: string[] | undefined;
  #place: string | undefined;

  constructor(options: FindOptions, search: Search) {
    this.#options = options;
    this.#search = search;
    const loaded = new Set(options.parsers.map(({ harness }) => harness));
    this.#isLoaded = (harness) => loaded.has(harness);
  }

  /** Whether the search would not find a file, even if it were still there. */
  misses(state: FileState): boolean {
    const { absolute, via } = state;
    this.#places ??= usualFolders(this.#options.parsers, this.#options.environment);
    // Files of one place come together.
    if (this.#place === undefined || !holds(this.#place, absolute))
      this.#place = this.#places.find((place) => holds(place, absolute));
    const place = this.#place;
    if (place === undefined) return isOnlyKept(state);
    return this.lacksParser(state) || (via.length === 0 && this.#search.finder.wouldExclude(absolute, place));
  }

  hiddenIn(history: History): Set<FileState> {
    const missed = history.notFound().filter((state) => this.misses(state));
    return new Set([...missed, ...history.states.filter((state) => this.lacksParser(state))]);
  }

  lacksParser(state: FileState): boolean {
    return isOnlyKept(state) && !state.scan.harnesses.every(this.#isLoaded);
  }
}
