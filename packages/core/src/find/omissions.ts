import { realpathSync } from "node:fs";
import { basename, sep } from "node:path";
import type { Parser } from "../contract/parser.js";
import type { Exclusions } from "./exclusions.js";
import type { Folder } from "./place.js";
import { RUN_FILE } from "./run-settings.js";

/** Large trees in which no harness keeps logs. One that is given as a path is searched all the same. */
const PASSED_OVER = new Set(["node_modules", ".git"]);
/** SQLite reads these with their database. */
export const SQLITE_SIDE_FILE = /\.(?:db|sqlite3?|vscdb)-(?:wal|shm|journal)$/;

/** Flags, names of groups and references to groups would not hold in a longer pattern. */
const standsAlone = ({ flags, source }: RegExp): boolean => flags !== "" || /\\\d|\\k|\(\?<[^=!]/.test(source);

/** Patterns that match the same paths, in fewer passes over each. */
function joined(patterns: readonly RegExp[]): RegExp[] {
  const sources = patterns.filter((pattern) => !standsAlone(pattern)).map(({ source }) => source);
  return [new RegExp(sources.join("|")), ...patterns.filter(standsAlone)];
}

/** What a search leaves out, on disk and in archives alike. */
export class Omissions {
  readonly #credentials: Set<string>;
  readonly #passOver: RegExp[];
  readonly #globs: readonly string[];
  #exclusions: Exclusions | undefined;

  constructor(parsers: readonly Parser[], globs: readonly string[] = []) {
    this.#credentials = new Set(parsers.flatMap((parser) => parser.credentialFiles ?? []));
    this.#passOver = joined([SQLITE_SIDE_FILE, ...parsers.flatMap((parser) => parser.passOver ?? [])]);
    this.#globs = globs;
  }

  /** Must be done before anything is asked. */
  async load(): Promise<void> {
    if (this.#globs.length > 0) this.#exclusions ??= new (await import("./exclusions.js")).Exclusions(this.#globs);
  }

  /** Whether something in a folder is no log, whether it is a file or a folder. */
  passesOver(path: string, name: string): boolean {
    const portable = sep === "/" ? path : path.replaceAll(sep, "/");
    if (name === RUN_FILE || PASSED_OVER.has(name)) return true;
    for (let at = 0; at < this.#passOver.length; at++) if (this.#passOver[at]?.test(portable)) return true;
    return false;
  }

  excludes({ path, root }: Pick<Folder, "path" | "root">, kind: "file" | "folder"): boolean {
    return this.#exclusions?.has(path, root, kind) ?? false;
  }

  leavesOut(place: Folder, kind: "file" | "folder"): boolean {
    return this.passesOver(place.path, place.parts.at(-1) ?? "") || this.excludes(place, kind);
  }

  isCredential(path: string, mayBeLink: boolean, name = basename(path)): boolean {
    if (this.#credentials.has(name)) return true;
    try {
      return mayBeLink && this.#credentials.has(basename(realpathSync(path)));
    } catch {
      // A pipe such as /dev/fd/63 has no real path.
      return false;
    }
  }

  /** Whether a path in an archive is not even to be taken out. */
  isNeverOpened(parts: readonly string[]): boolean {
    return this.#credentials.has(parts.at(-1) ?? "") || parts.some((part) => PASSED_OVER.has(part));
  }
}
