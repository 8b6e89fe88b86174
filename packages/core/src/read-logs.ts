import { checkParsers } from "./contract/check-parser.js";
import type { Parser } from "./contract/parser.js";
import { type FindOptions, findFiles, foundContent, logSetOf, STDIN_PATH } from "./find/find-files.js";
import type { FoundFile } from "./find/finder.js";
import { type LabelOptions, RunSettingsReader } from "./find/run-settings.js";
import type { Log, LogSet, Scan } from "./read/scan.js";
import { scanFile, scanFiles } from "./read/scan-log.js";
import { Spend, type SpendOptions } from "./spend.js";
import type { LogContent } from "./unwrap/chunks.js";

export interface ReadOptions extends SpendOptions, FindOptions {
  /** Takes the place of the step that reads the files found, as `withLedgers` does. */
  readFiles?: ((files: readonly FoundFile[]) => Promise<Log[]>) | undefined;
}

export const logsOf = (files: readonly FoundFile[], scans: readonly Scan[]): Log[] =>
  files.map(({ file, root, modifiedMs }, index) => ({ file, root, modifiedMs, scan: scans[index] as Scan }));

/** What the logs under some paths spent. With no path, the parsers' usual places are read. */
export async function readLogs(paths: readonly string[], options: ReadOptions): Promise<Spend> {
  const search = await findFiles(paths, options);
  const { files } = search;
  try {
    const logs = options.readFiles
      ? await options.readFiles(files)
      : logsOf(files, await scanFiles(files, options.parsers));
    return new Spend(logSetOf(search, logs), options);
  } finally {
    await search.finder.close();
  }
}

export interface ParseOptions extends Omit<SpendOptions, "parsers">, Pick<LabelOptions, "labels" | "attributes"> {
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
  const found = inHand(content, options);
  return new Spend(loneLogSet(found, await scanFile(found, parsers)), { ...options, parsers });
}

export const inHand = (content: LogContent, options: ParseOptions): FoundFile =>
  foundContent(
    options.path ?? STDIN_PATH,
    content,
    options.time?.getTime() ?? Date.now(),
    new RunSettingsReader(options),
  );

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

export function loneLogSet({ file, modifiedMs }: FoundFile, scan: Scan): LogSet {
  return { logs: [{ file, scan, modifiedMs }], emptyPaths: scan.status === "ignored" ? [file.path] : [] };
}
