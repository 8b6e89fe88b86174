import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { type FoundFile, joinedScan, type Parser, partsOf, type Scan, scanFiles, TollbookError } from "@tollbook/core";
import { Progress } from "../output/progress.js";
import { type Job, type Result, work } from "./job.js";
import { sharedOut } from "./shares.js";
import { startWorker } from "./start.js";
import { temporaryRoot } from "./temporary-root.js";
import { tuneV8AsUsual } from "./tuning.js";

const MIB = 1 << 20;
/** A worker takes about as long to start and warm up as reading this much. */
const BYTES_PER_THREAD = 24 * MIB;
const SMALLEST_PART_BYTES = 64 * MIB;
const BRIEF_BYTES = 16 * MIB;
/** Opening and recognising a file takes about as long as reading this much. */
const FILE_OVERHEAD_BYTES = 48 << 10;
/** Each costs some 30 MB, and beyond this many the disk is the limit. */
const MOST_THREADS = 8;

const weightOf = ({ sizeBytes, resumable }: FoundFile): number =>
  Math.max(0, sizeBytes - (resumable?.earlier?.resumePoint?.offset ?? 0)) + FILE_OVERHEAD_BYTES;

function forcedThreads(): number | undefined {
  const typed = process.env.TOLLBOOK_THREADS;
  if (!typed) return undefined;
  if (!/^[1-9]\d?$/.test(typed))
    throw new TollbookError("invalid-option", "TOLLBOOK_THREADS must be a whole number from 1 to 99");
  return Number(typed);
}

function rootForWorkers(): string | undefined {
  try {
    return temporaryRoot.enter();
  } catch {
    // Most runs need no temporary directory. A file that does will say what is wrong with it.
    return undefined;
  }
}

/** Scans files on the main thread and, when there is enough to read, on workers too. */
export class Pool {
  readonly #parsers: readonly Parser[];
  readonly #specifiers: readonly string[];
  readonly #forced = forcedThreads();
  readonly #workers: { worker: Worker; exited: Promise<unknown> }[] = [];
  #expectedBytes = 0;

  constructor(parsers: readonly Parser[], specifiers: readonly string[] = []) {
    this.#parsers = parsers;
    this.#specifiers = specifiers;
  }

  /** Starts the first worker while the search goes on, once it is clear that one will be needed. */
  expect(found: FoundFile): void {
    this.#expectedBytes += weightOf(found);
    if (this.#workers.length === 0 && this.#expectedBytes >= 2 * BYTES_PER_THREAD)
      this.#grow(Math.min(2, this.#threadsFor(this.#expectedBytes)));
  }

  async scan(files: readonly FoundFile[], isForLedger: boolean): Promise<Scan[]> {
    const onDisk = files.filter((found) => found.onDisk);
    const totalBytes = onDisk.reduce((sum, found) => sum + weightOf(found), 0);
    const threads = this.#threadsFor(totalBytes);
    const partBytes = threads > 1 ? Math.max(SMALLEST_PART_BYTES, totalBytes / threads) : Number.POSITIVE_INFINITY;
    const cut = new Map(
      onDisk
        .filter(({ sizeBytes, resumable }) => sizeBytes > partBytes && !resumable)
        .map((found) => [found, partsOf(found, this.#parsers, partBytes)]),
    );
    const pieces = cut.size === 0 ? onDisk : onDisk.flatMap((found) => cut.get(found) ?? found);
    this.#grow(Math.min(threads, pieces.length));
    const workers = this.#workers.splice(0);
    const { ordered: shared, shares } = sharedOut(pieces, workers.length + 1, weightOf);

    const scans = new Map<FoundFile, Scan>();
    const progress = new Progress(shared.length, totalBytes);
    const job: Job = {
      paths: shared.map(({ path }) => path),
      modifiedMs: new Float64Array(shared.map(({ modifiedMs }) => modifiedMs)),
      inUsualPlace: new Uint8Array(shared.map(({ inUsualPlace }) => Number(inUsualPlace))),
      unusual: new Map(
        shared.flatMap(({ within, member, fault, part, resumable }, index) =>
          within || part || resumable ? [[index, { member, fault, part, resumable }]] : [],
        ),
      ),
      attributes: shared[0]?.file.attributes,
      temporaryRoot: workers.length > 0 ? rootForWorkers() : undefined,
      growing: shared.some(({ growing }) => growing),
      brief: totalBytes < BRIEF_BYTES,
      sizeBytes: isForLedger ? new Float64Array(shared.map(({ sizeBytes }) => sizeBytes)) : undefined,
      shares,
      thread: 0,
    };
    await new Promise<void>((allDone, failed) => {
      const deliver = (results: readonly Result[]): void => {
        for (const [index, scan] of results) {
          const found = shared[index] as FoundFile;
          progress.advance(weightOf(found));
          if (scans.set(found, scan).size === shared.length) allDone();
        }
      };
      for (const [at, { worker }] of workers.entries()) {
        worker.on("message", deliver).postMessage({ ...job, thread: at + 1 });
        worker.ref();
      }
      Promise.all([work(job, this.#parsers, deliver), ...workers.map(({ exited }) => exited)]).then(
        () => allDone(),
        failed,
      );
    });
    if (job.temporaryRoot !== undefined) await temporaryRoot.leave();

    for (const [found, parts] of cut) {
      const joined =
        parts.length > 1 &&
        joinedScan(
          parts,
          parts.map((part) => scans.get(part)),
        );
      if (joined) scans.set(found, joined);
    }

    // Pipes, files that could not be read in parts, and whatever a worker had taken when it died.
    const rest = files.filter((found) => !scans.has(found));
    for (const [index, scan] of (await scanFiles(rest, this.#parsers)).entries())
      scans.set(rest[index] as FoundFile, scan);
    progress.end();
    return files.map((found) => scans.get(found) as Scan);
  }

  #threadsFor(bytes: number): number {
    return this.#forced ?? Math.min(Math.floor(bytes / BYTES_PER_THREAD), availableParallelism(), MOST_THREADS);
  }

  #grow(threads: number): void {
    if (threads > 1) tuneV8AsUsual();
    while (this.#workers.length < threads - 1) {
      const worker = startWorker(this.#specifiers);
      worker.on("error", () => {}).unref();
      this.#workers.push({ worker, exited: new Promise((resolve) => worker.once("exit", resolve)) });
    }
  }
}
