import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, normalize, resolve, sep } from "node:path";
import { type LogFile, NO_RUN_SETTINGS } from "../contract/observation.js";
import type { Environment, Parser } from "../contract/parser.js";
import { errorCode, systemReason, TollbookError } from "../errors.js";
import { failedScan, type Log, type LogInput } from "../read/scan.js";
import { streamOf } from "../read/scan-log.js";
import { peekForArchive } from "../unwrap/signatures.js";
import type { KnownMembers } from "./archive-stamp.js";
import { Archives, mayBeArchive } from "./archives.js";
import { inodeOf } from "./identity.js";
import { Omissions } from "./omissions.js";
import { type Folder, placeIn } from "./place.js";
import { type LabelOptions, RUN_FILE, RunSettingsReader } from "./run-settings.js";

export { SQLITE_SIDE_FILE } from "./omissions.js";
export type { Folder } from "./place.js";

export interface FoundFile extends LogInput {
  absolute: string;
  file: LogFile;
  sizeBytes: number;
  /** Changes whenever the content may have. */
  stamp: string;
  /** Which of the searched paths it was found under. */
  root: string;
  /** The absolute paths of the archives that it is in, from the outermost. */
  within?: readonly string[];
}

export interface FinderOptions extends LabelOptions {
  parsers: readonly Parser[];
  /** Globs of files and folders to leave out. */
  exclude?: readonly string[] | undefined;
  /** Passes over the files that have neither changed nor been moved since this time. */
  changedSinceMs?: number | undefined;
  /** Spares the opening of archives whose files are all known. */
  knownMembers?: KnownMembers | undefined;
  /** Called as each file is found. */
  onFile?: ((found: FoundFile) => void) | undefined;
  /** Called before a folder is listed. */
  onFolder?: ((folder: Folder) => void) | undefined;
}

const thisProcess = (): Environment => ({ home: homedir(), variables: process.env });

/** The files and folders where some parsers' harnesses keep their logs, whether or not they exist. */
export function usualPlaces(parsers: readonly Parser[], environment = thisProcess()): string[] {
  return [...new Set(parsers.flatMap((parser) => parser.usualPlaces?.(environment) ?? []))];
}

/** The usual places, and the folders in which more of them come and go, as absolute paths. */
export function usualFolders(parsers: readonly Parser[], environment = thisProcess()): string[] {
  const folders = parsers.flatMap((parser) => parser.foldersOfPlaces?.(environment) ?? []);
  return [...usualPlaces(parsers, environment), ...folders].map((path) => resolve(path));
}

const isGone = (error: unknown): boolean => ["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "");

/** Most usual places are, and an error takes long to make. Any other failure is left to the search. */
function isMissing(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}

/**
 * Searches paths for files, to any depth. It opens only run files and what may be archives.
 * The members of those can be read until it is closed.
 */
export class Finder {
  readonly files: FoundFile[] = [];
  /** Files and folders that could not be looked at. */
  readonly failures = new Map<string, Log>();
  /** Searched paths that led to something already found under another, and that thing. */
  readonly overlaps: [root: string, absolute: string][] = [];
  /** Searched paths that are themselves excluded. */
  readonly excludedRoots = new Set<string>();
  readonly settings: RunSettingsReader;
  readonly #options: FinderOptions;
  readonly #omissions: Omissions;
  readonly #archives: Archives;
  readonly #seenFolders = new Map<string, string>();
  readonly #seenFiles = new Set<string>();
  /** Links wait until the real folders are done, so that a file is described by its own path where it can be. */
  readonly #links: [Folder, string][] = [];
  #inUsualPlaces = false;

  constructor(options: FinderOptions) {
    this.#options = options;
    this.settings = new RunSettingsReader(options);
    this.#omissions = new Omissions(options.parsers, options.exclude);
    this.#archives = new Archives(options, this.settings, this.#omissions);
  }

  /** Rejects with `missing-path` if a path does not exist, unless they are `optional`. */
  async search(paths: readonly string[], { optional = false, usual = this.#inUsualPlaces } = {}): Promise<void> {
    this.#inUsualPlaces = usual;
    await this.#omissions.load();
    for (const root of paths) {
      if (optional && isMissing(root)) continue;
      const path = normalize(root);
      const absolute = resolve(path);
      const place = { path, absolute, root, parts: [], settings: await this.settings.above(absolute) };
      let stats: Stats;
      try {
        stats = statSync(root);
      } catch (error) {
        if (!isGone(error)) this.#fail(place, error);
        else if (!optional) throw new TollbookError("missing-path", `${root} does not exist`);
        continue;
      }
      if (this.#omissions.excludes(place, stats.isDirectory() ? "folder" : "file")) this.excludedRoots.add(root);
      else if (stats.isDirectory()) await this.#searchFolder(place, stats);
      else if (!this.#omissions.isCredential(path, true)) await this.#addFile(place, stats);
    }
    await this.#followLinks();
  }

  /** Waits for a stream's first bytes. Gives its files if it is an archive, and otherwise itself. */
  async filesInStream(found: FoundFile): Promise<FoundFile[]> {
    const { path, absolute, root } = found;
    const { archive, content } = await peekForArchive(streamOf(found));
    if (!archive) return [{ ...found, content }];
    const settings = found.content ? NO_RUN_SETTINGS : await this.settings.above(absolute);
    return (await this.#archives.filesIn(found, { path, absolute, root, parts: [], settings }, content)) ?? [];
  }

  /** Whether the search would leave out a file that is no longer there, under one of its paths. */
  wouldExclude(path: string, root: string): boolean {
    return this.#omissions.excludes({ path, root }, "file");
  }

  /** Removes what was taken out of archives. */
  close(): Promise<void> {
    return this.#archives.close();
  }

  /** Forgets what has been found, so that it can be found again. */
  reset(): void {
    this.files.length = 0;
    this.overlaps.length = 0;
    this.#seenFiles.clear();
    this.#seenFolders.clear();
    this.settings.forgetRunFiles();
  }

  /** Looks again at one name in a folder that has been searched. */
  async revisit(folder: Folder, name: string): Promise<void> {
    this.#links.push([{ ...folder, settings: await this.settings.withRunFile(folder.path, folder.settings) }, name]);
    await this.#followLinks();
  }

  async #followLinks(): Promise<void> {
    for (const [folder, name] of this.#links) await this.#visit(folder, name, true);
    this.#links.length = 0;
  }

  async #searchFolder(given: Folder, stats: Stats): Promise<void> {
    // A folder that is moved changes, and its files do not.
    const outer =
      given.isNew || stats.ctimeMs < (this.#options.changedSinceMs ?? Number.POSITIVE_INFINITY)
        ? given
        : { ...given, isNew: true };
    // Some file systems give every folder inode 0.
    const inode = inodeOf(outer.path, stats);
    const identity = inode === 0 ? realpathSync(outer.path) : `${stats.dev}:${inode}`;
    const seenAs = this.#seenFolders.get(identity);
    if (seenAs !== undefined) {
      this.overlaps.push([outer.root, seenAs]);
      return;
    }
    this.#seenFolders.set(identity, outer.absolute);
    this.#options.onFolder?.(outer);
    this.settings.expectLogs(outer.path, outer.parts, outer.settings, "folder");
    let entries: Dirent[];
    try {
      entries = readdirSync(outer.path, { withFileTypes: true });
    } catch (error) {
      if (!isGone(error)) this.#fail({ ...outer, parts: [...outer.parts, ""] }, error, stats.mtimeMs);
      return;
    }
    const folder = entries.some(({ name }) => name === RUN_FILE)
      ? { ...outer, settings: await this.settings.withRunFile(outer.path, outer.settings) }
      : outer;
    for (const entry of entries) {
      if (entry.isSymbolicLink()) {
        this.#links.push([folder, entry.name]);
        continue;
      }
      if (!folder.isNew && entry.isFile() && this.#isOld(folder.path + sep + entry.name)) continue;
      // Most files need no waiting for, and there can be very many.
      const visiting = this.#visit(folder, entry.name, false);
      if (visiting) await visiting;
    }
  }

  #visit(folder: Folder, name: string, mayBeLink: boolean): Promise<void> | undefined {
    const place = placeIn(folder, name);
    const { path } = place;
    if (this.#omissions.passesOver(path, name)) return undefined;
    let stats: Stats;
    try {
      stats = statSync(path);
    } catch (error) {
      // A name that is not UTF-8 cannot be opened again, and only looks as if it had gone.
      const failed = name.includes("\ufffd") || (!isGone(error) && errorCode(error) !== "ELOOP");
      // It cannot be known which of the two it is.
      if (failed && !this.#omissions.excludes(place, "file") && !this.#omissions.excludes(place, "folder"))
        this.#fail(place, error);
      return undefined;
    }
    if (this.#omissions.excludes(place, stats.isDirectory() ? "folder" : "file")) return undefined;
    if (stats.isDirectory()) return this.#searchFolder(place, stats);
    return stats.isFile() && !this.#omissions.isCredential(path, mayBeLink, name)
      ? this.#addFile(place, stats)
      : undefined;
  }

  /** A database can change in its write-ahead log alone. */
  #isOld(path: string): boolean {
    const { changedSinceMs } = this.#options;
    if (changedSinceMs === undefined) return false;
    try {
      const { ctimeMs, mtimeMs, size } = statSync(path);
      return ctimeMs < changedSinceMs && mtimeMs < changedSinceMs && size % SQLITE_SIZE_UNIT !== 0;
    } catch {
      // The visit reports it.
      return false;
    }
  }

  #addFile(place: Folder, stats: Stats): Promise<void> | undefined {
    const { path, absolute, root, settings } = place;
    const isRoot = place.parts.length === 0;
    const parts = isRoot ? [basename(path)] : place.parts;
    if (this.#seenFiles.has(absolute)) {
      this.overlaps.push([root, absolute]);
      return undefined;
    }
    this.#seenFiles.add(absolute);
    const onDisk = stats.isFile();
    if (onDisk && stats.size === 0) this.settings.expectLogs(path, parts, settings, "file");
    const found: FoundFile = {
      path,
      absolute,
      root,
      onDisk,
      inUsualPlace: this.#inUsualPlaces,
      file: this.settings.describe(path, parts, settings),
      modifiedMs: onDisk ? stats.mtimeMs : Date.now(),
      sizeBytes: stats.size,
      stamp: stampOf(path, stats),
    };
    if (onDisk && mayBeArchive(found, isRoot)) return this.#addArchive(found, place);
    this.#add(found);
    return undefined;
  }

  async #addArchive(found: FoundFile, place: Folder): Promise<void> {
    for (const each of (await this.#archives.filesIn(found, place)) ?? [found]) this.#add(each);
  }

  #add(found: FoundFile): void {
    this.files.push(found);
    this.#options.onFile?.(found);
  }

  #fail({ path, root, parts, settings }: Folder, error: unknown, modifiedMs?: number): void {
    const scan = failedScan(path, "unreadable-file", `cannot be read: ${systemReason(error)}`);
    this.failures.set(path, { file: this.settings.describe(path, parts, settings), root, scan, modifiedMs });
  }
}

/** Every SQLite file is a whole number of pages, and a page is a multiple of this. */
export const SQLITE_SIZE_UNIT = 512;

/** The change time is there because a copy can keep both the size and the modification time. */
function stampOf(path: string, stats: Stats): string {
  // A database can change in its write-ahead log alone.
  const wal = stats.size % SQLITE_SIZE_UNIT === 0 ? statSync(`${path}-wal`, { throwIfNoEntry: false }) : undefined;
  return `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${inodeOf(path, stats)}${wal?.size ? ` ${wal.size} ${wal.mtimeMs}` : ""}`;
}
