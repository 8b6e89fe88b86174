import { createReadStream, existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { obtain } from "../collections.js";
import { checkParsers } from "../contract/parser.js";
import { NO_RUN_FACTS, RUN_FILE } from "../find/describer.js";
import { Finder, type Folder, type FoundFile, SQLITE_SIDE_FILE, usualPlaces } from "../find/finder.js";
import { contentChunks, type LogContent } from "../read/chunks.js";
import { IGNORED, type Log } from "../read/scan.js";
import { isAppendable } from "../read/scan-log.js";
import { emptyPathsOf, fileScanner, logsOf, type ReadOptions, STDIN_PATH } from "../read-logs.js";
import type { Spend } from "../spend.js";
import { FollowedFile } from "./followed-file.js";
import { LiveLog } from "./live-log.js";
import { Pacer } from "./pacer.js";
import { RunningSpend } from "./running-spend.js";

/** A reader keeps up to a chunk in memory, so only the files that changed last have one. */
const OPEN_READERS = 256;
/** For when the system cannot tell us of changes: its watches have run out, say. */
const POLL_MS = 500;

export interface WatchOptions extends ReadOptions {
  /** Called when the logs have first been read, and after each change. What it throws ends the watch. */
  onChange: (spend: Spend) => void;
  signal?: AbortSignal | undefined;
}

class Watch {
  readonly #paths: readonly string[];
  readonly #options: WatchOptions;
  readonly #places: string[];
  readonly #finder: Finder;
  readonly #running: RunningSpend;
  readonly #pacer: Pacer;
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #followed = new Map<string, FollowedFile>();
  /** Least recently changed first. */
  readonly #open = new Set<FollowedFile>();
  readonly #streams = new Map<string, { log: LiveLog; file: Log["file"] }>();
  /** Jobs by what they look at, so that a burst of events for one file is one job. */
  readonly #jobs = new Map<string, () => Promise<void>>();
  readonly #end: (error?: unknown) => void;
  /** What ledgers hold. They are read once. */
  readonly #history: Log[] = [];
  #poll: NodeJS.Timeout | undefined;
  #working = true;
  #stopped = false;

  constructor(paths: readonly string[], options: WatchOptions, end: (error?: unknown) => void) {
    this.#paths = paths;
    this.#options = options;
    this.#end = end;
    this.#places =
      paths.length > 0
        ? paths.filter((path) => !options.stdin || path !== STDIN_PATH)
        : [...usualPlaces(options.parsers, options.environment), ...(options.otherPlaces ?? [])];
    this.#finder = new Finder({ ...options, onFolder: (folder) => this.#watchFolder(folder) });
    this.#running = new RunningSpend(options);
    this.#pacer = new Pacer(() => this.#announce());
  }

  async start(): Promise<void> {
    const { parsers, stdin, readFiles } = this.#options;
    this.#watchPlaces();
    await this.#finder.search(this.#places, { optional: this.#paths.length === 0 });
    const byAge = this.#finder.files.filter(({ onDisk }) => onDisk).sort((a, b) => a.modifiedMs - b.modifiedMs);
    const pipes = this.#finder.files.filter(({ onDisk }) => !onDisk);
    // A ledger is no appendable log, and only `readFiles` knows one.
    const recent = new Set(byAge.slice(-OPEN_READERS).filter((found) => isAppendable(found.path, parsers)));
    const older = byAge.filter((found) => !recent.has(found));
    const byFile = new Map(older.map((found) => [found.file.path, found]));
    for (const log of await (readFiles?.(older) ?? logsOf(older, fileScanner(parsers)))) {
      const found = log.closedAtMs === undefined && !log.scan.superseded && byFile.get(log.file.path);
      if (found) this.#followed.set(found.absolute, new FollowedFile(found, parsers, log.scan));
      else this.#history.push(log);
    }
    for (const found of older)
      if (!this.#followed.has(found.absolute))
        this.#followed.set(found.absolute, new FollowedFile(found, parsers, IGNORED));
    for (const found of recent) await this.#follow(found);

    const streams = pipes.map(({ file, path }) => this.#followStream(file, createReadStream(path)));
    if (stdin && this.#paths.includes(STDIN_PATH))
      streams.push(this.#followStream(this.#finder.describer.describe(STDIN_PATH, [], NO_RUN_FACTS), stdin.content));
    const onlyStreams = streams.length > 0 && this.#places.length === pipes.length;
    this.#pacer.runNow();
    await this.#work();
    await Promise.all(streams);
    this.#pacer.runNow();
    if (onlyStreams) this.#end();
  }

  stop(): void {
    this.#stopped = true;
    this.#pacer.cancel();
    clearInterval(this.#poll);
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #announce(): void {
    if (this.#stopped) return;
    try {
      const logs = [...this.#history, ...this.#finder.failures.values()];
      for (const followed of this.#followed.values()) logs.push(...followed.logs);
      for (const [root, { file, log }] of this.#streams) logs.push({ file, root, scan: log.scan() });
      const emptyPaths = emptyPathsOf(this.#paths, logs, this.#finder);
      this.#options.onChange(this.#running.of({ logs, labelNames: this.#finder.describer.labelNames, emptyPaths }));
    } catch (error) {
      this.#end(error);
    }
  }

  async #followStream(file: Log["file"], content: LogContent): Promise<void> {
    const log = new LiveLog({ path: file.path, modifiedMs: Date.now(), onDisk: false }, this.#options.parsers);
    this.#streams.set(file.path, { log, file });
    for await (const chunk of contentChunks(content)) {
      if (this.#stopped) return;
      const { events } = log;
      await log.write(chunk, Date.now());
      if (log.events !== events) this.#pacer.request();
    }
    await log.end();
  }

  async #follow(found: FoundFile): Promise<boolean> {
    const followed = obtain(this.#followed, found.absolute, () => new FollowedFile(found, this.#options.parsers));
    if (!found.onDisk || !(await followed.update(found))) return false;
    this.#open.delete(followed);
    this.#open.add(followed);
    const [oldest] = this.#open;
    if (oldest && this.#open.size > OPEN_READERS) {
      oldest.rest();
      this.#open.delete(oldest);
    }
    return true;
  }

  #schedule(key: string, look: () => Promise<void>): void {
    this.#jobs.set(key, look);
    if (!this.#working) this.#work().catch(this.#end);
  }

  async #work(): Promise<void> {
    this.#working = true;
    for (const [key, look] of this.#jobs) {
      this.#jobs.delete(key);
      if (this.#stopped) return;
      this.#finder.reset();
      await look();
      let changed = false;
      for (const found of this.#finder.files) changed = (await this.#follow(found)) || changed;
      if (changed) this.#pacer.request();
    }
    this.#working = false;
  }

  #searchAgain(): void {
    this.#schedule("", () => {
      this.#watchPlaces();
      return this.#finder.search(this.#places, { optional: true });
    });
  }

  /** Watches the nearest folder above each place, to see the place appear, change or be replaced. */
  #watchPlaces(): void {
    for (const place of this.#places) {
      let path = resolve(place);
      while (!existsSync(dirname(path))) path = dirname(path);
      const awaited = basename(path);
      this.#watch(`above ${place}`, dirname(path), (name) => {
        if (name === awaited || name === `${awaited}-wal` || name === RUN_FILE) this.#searchAgain();
      });
    }
  }

  #watchFolder(folder: Folder): void {
    this.#watch(folder.absolute, folder.path, (changed) => {
      if (changed === null || changed === RUN_FILE) return this.#searchAgain();
      const name = SQLITE_SIDE_FILE.test(changed) ? changed.replace(/-\w+$/, "") : changed;
      this.#schedule(`${folder.absolute}/${name}`, () => this.#finder.revisit(folder, name));
    });
  }

  /** Replaces any earlier watch under `key`: its folder may have been removed and made again. */
  #watch(key: string, path: string, onEvent: (name: string | null) => void): void {
    if (this.#stopped || this.#poll) return;
    const fallBack = (): void => {
      this.#poll ??= setInterval(() => this.#searchAgain(), POLL_MS);
    };
    const earlier = this.#watchers.get(key);
    try {
      this.#watchers.set(key, watch(path, (_, name) => onEvent(name)).on("error", fallBack));
    } catch {
      if (existsSync(path)) fallBack();
    }
    earlier?.close();
  }
}

/**
 * Follows logs as they grow, appear and go, reading only what was added. It resolves when `signal`
 * aborts or, if every path is a stream, when those end.
 */
export async function watchLogs(paths: readonly string[], options: WatchOptions): Promise<void> {
  checkParsers(options.parsers);
  let running: Watch | undefined;
  try {
    await new Promise<void>((done, fail) => {
      running = new Watch(paths, options, (error) => (error === undefined ? done() : fail(error)));
      options.signal?.addEventListener("abort", () => done(), { once: true });
      if (options.signal?.aborted) done();
      else running.start().catch(fail);
    });
  } finally {
    running?.stop();
  }
}
