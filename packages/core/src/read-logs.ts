import { sep } from "node:path";
import pLimit from "p-limit";
import { checkParsers, type Environment, type Parser } from "./contract/parser.js";
import { Describer, type LabelOptions, NO_RUN_FACTS } from "./find/describer.js";
import { Finder, type FindOptions, type FoundFile, usualPlaces } from "./find/finder.js";
import type { LogContent } from "./read/chunks.js";
import type { Log, Scan } from "./read/scan.js";
import { scanContent, scanFile } from "./read/scan-log.js";
import { type LogSet, Spend, type SpendOptions } from "./spend.js";

export const STDIN_PATH = "-";
/** Plain files are read synchronously; this lets a pipe or the inflating of one file overlap the scanning of another. */
const FILES_AT_ONCE = 2;

/** Reads files, giving a scan for each in the same order. */
export type FileScanner = (files: readonly FoundFile[]) => Promise<Scan[]>;

export interface GatherOptions extends FindOptions {
  /** Where the harnesses' usual places are, when no path is given. Default: this process's. */
  environment?: Environment | undefined;
  /** More places to look in when no path is given. */
  otherPlaces?: readonly string[] | undefined;
  /** What the path `-` reads. */
  stdin?: { content: LogContent; modifiedMs?: number | undefined } | undefined;
  /** Turns the files found into logs. The command line passes one that uses threads and ledgers. */
  readFiles?: ((files: readonly FoundFile[]) => Promise<Log[]>) | undefined;
}

/** Scans files on this thread. */
export function fileScanner(parsers: readonly Parser[]): FileScanner {
  return (files) => pLimit(FILES_AT_ONCE).map(files, (found) => scanFile(found, parsers));
}

export async function logsOf(files: readonly FoundFile[], scanFiles: FileScanner): Promise<Log[]> {
  const scans = await scanFiles(files);
  return files.map(({ file, root }, index) => ({ file, root, scan: scans[index] as Scan }));
}

/** The given paths under which no log was found. */
export function emptyPathsOf(paths: readonly string[], logs: readonly Log[], finder: Finder): string[] {
  const real = logs.filter(({ scan }) => scan.status !== "ignored");
  const roots = new Set(real.map(({ root }) => root));
  const empty = [...new Set(paths)].filter((path) => !roots.has(path));
  if (empty.length === 0 || finder.overlaps.length === 0) return empty;
  // Where paths overlap, a log is credited to the first alone.
  const ignored = new Set(logs.filter(({ scan }) => scan.status === "ignored").map(({ file }) => file));
  const found = finder.files.filter(({ file }) => !ignored.has(file)).map(({ absolute }) => absolute + sep);
  return empty.filter(
    (path) =>
      !finder.overlaps.some(
        ([root, absolute]) => root === path && found.some((each) => each.startsWith(absolute + sep)),
      ),
  );
}

async function contentLog(
  content: LogContent,
  path: string,
  modifiedMs: number,
  describer: Describer,
  parsers: readonly Parser[],
): Promise<Log> {
  const scan = await scanContent(content, { path, modifiedMs, onDisk: false }, parsers);
  return { file: describer.describe(path, [], NO_RUN_FACTS), root: path, scan };
}

/** Finds and reads the logs under some paths or, with none, in the parsers' usual places. */
export async function gatherLogs(paths: readonly string[], options: GatherOptions): Promise<LogSet> {
  const { parsers, stdin } = options;
  checkParsers(parsers);
  const finder = new Finder(options);
  if (paths.length === 0)
    await finder.search([...usualPlaces(parsers, options.environment), ...(options.otherPlaces ?? [])], {
      optional: true,
    });
  else await finder.search(paths.filter((path) => !stdin || path !== STDIN_PATH));

  const logs = [
    ...finder.failures.values(),
    ...(await (options.readFiles?.(finder.files) ?? logsOf(finder.files, fileScanner(parsers)))),
  ];
  if (stdin && paths.includes(STDIN_PATH)) {
    logs.push(await contentLog(stdin.content, STDIN_PATH, stdin.modifiedMs ?? Date.now(), finder.describer, parsers));
  }
  return { logs, labelNames: finder.describer.labelNames, emptyPaths: emptyPathsOf(paths, logs, finder) };
}

export interface ReadOptions extends SpendOptions, GatherOptions {}

/** What the logs under some paths spent. With no path, the parsers' usual places are read. */
export async function readLogs(paths: readonly string[], options: ReadOptions): Promise<Spend> {
  return new Spend(await gatherLogs(paths, options), options);
}

export interface ParseOptions extends Omit<SpendOptions, "parsers">, Pick<LabelOptions, "labels"> {
  /** Names the log in records and problems. A few formats take their session from it. Default: `-`. */
  path?: string | undefined;
  /** Dates, and so prices, usage that has no time of its own. Default: now. */
  time?: Date | undefined;
}

/** What one log spent. It can be a string, bytes, or a Node or web stream of either. */
export async function parseLog(
  content: LogContent,
  parser: Parser | readonly Parser[],
  options: ParseOptions = {},
): Promise<Spend> {
  const parsers = parserList(parser);
  const describer = new Describer(options);
  const log = await contentLog(
    content,
    options.path ?? STDIN_PATH,
    options.time?.getTime() ?? Date.now(),
    describer,
    parsers,
  );
  return new Spend(loneLogSet(log, describer), { ...options, parsers });
}

/** Kept by parser, since work that is done once for a list of parsers would otherwise be done on each call. */
const loneParsers = new WeakMap<Parser, readonly Parser[]>();

export function parserList(given: Parser | readonly Parser[]): readonly Parser[] {
  const parsers: readonly Parser[] = Array.isArray(given)
    ? given
    : (loneParsers.get(given as Parser) ?? [given as Parser]);
  checkParsers(parsers);
  if (!Array.isArray(given)) loneParsers.set(given as Parser, parsers);
  return parsers;
}

export function loneLogSet(log: Log, describer: Describer): LogSet {
  return {
    logs: [log],
    labelNames: describer.labelNames,
    emptyPaths: log.scan.status === "ignored" ? [log.file.path] : [],
  };
}
