/* Most of a long history is files that are gone or unchanged, with nothing wrong. A question only counts those. */
import { type FileState, type FoundFile, hasAttributes, type Log, NO_RUN_SETTINGS } from "@tollbook/core";
import type { FileRow } from "./file-rows.js";

/** All that stays in memory of such a file. */
export interface UnlistedFile {
  path: string;
  absolute: string;
  /** Of its fingerprint, if it may have been moved. */
  start: number | undefined;
}

/** Which files a question needs whole, beside those with problems, replays or times of their own. */
export interface Listing {
  /** The answer for a state must never change. */
  isNotable(state: FileState, isFound: boolean): boolean;
  /** The file that the search found at a path. It must be listed unless its state is as it was found. */
  foundAt(absolute: string): FoundFile | undefined;
  isAsFound(state: FileState, found: FoundFile): boolean;
  /** A file becomes needed when it is read, or when a new one starts as it did. */
  isNeeded(file: UnlistedFile): boolean;
}

/** A shorter file cannot be found by its start. */
const SHORTEST_BYTES = 256;

function isOrdinary({ scan, file, former, fingerprint }: FileState): boolean {
  if (former || scan.status === "failed" || scan.problems.length > 0 || hasAttributes(scan)) return false;
  if (fingerprint && fingerprint.bytes < SHORTEST_BYTES && scan.status === "read") return false;
  return (
    !file.replay &&
    file.timeMs === undefined &&
    !file.earlier?.some(({ replay, timeMs }) => replay || timeMs !== undefined)
  );
}

export class Unlisted {
  readonly files = new Map<number, UnlistedFile>();
  /** Those of them that the search found, which need no plan. */
  readonly found = new Set<FoundFile>();
  /** The revisions of the parsers that wrote their notes. */
  readonly noted = new Set<FileState["revisions"]>();
  readonly #counts = { read: 0, ignored: 0, failed: 0 };
  readonly #harnesses = new Set<string[]>();
  readonly #labels = new Set<ReadonlyMap<string, string>>();

  /** False if the row must be listed. */
  takes({ state, hasNotes }: FileRow, listing: Listing): boolean {
    const { absolute, file, scan, fingerprint } = state;
    const found = listing.foundAt(absolute);
    const brief = {
      path: file.path,
      absolute,
      start: found ? undefined : (fingerprint?.start ?? fingerprint?.checksum),
    };
    if (listing.isNeeded(brief) || !isOrdinary(state) || listing.isNotable(state, found !== undefined)) return false;
    if (found && !listing.isAsFound(state, found)) return false;
    if (found) this.found.add(found);
    this.files.set(state.row as number, brief);
    this.#counts[scan.status]++;
    this.#harnesses.add(scan.harnesses);
    this.#labels.add(file.labels);
    if (file.earlier) for (const { labels } of file.earlier) this.#labels.add(labels);
    if (hasNotes) this.noted.add(state.revisions);
    return true;
  }

  lacksNone(listing: Listing | undefined): boolean {
    for (const file of this.files.values()) if (!listing || listing.isNeeded(file)) return false;
    return true;
  }

  /** One log for all that were read and one for all that were ignored, with the names of their labels and harnesses. */
  logs(path: string): Log[] {
    const labels = new Map([...this.#labels].flatMap((each) => [...each]));
    const harnesses = [...new Set([...this.#harnesses].flat())];
    return (["read", "ignored"] as const).flatMap((status) => {
      const scan = { status, harnesses, batches: [], problems: [] };
      const files = this.#counts[status];
      return files > 0 ? { file: { path, ...NO_RUN_SETTINGS, labels }, scan, files } : [];
    });
  }
}
