/* Most runs have no worker, so Node's module for threads is loaded only where there is one. */
import type { Worker } from "node:worker_threads";

const ARGUMENT = "worker-thread";

const threads = (): typeof import("node:worker_threads") => process.getBuiltinModule("node:worker_threads");

/** `specifiers` are the `--parser` modules, which each worker loads for itself. */
export const startWorker = (specifiers: readonly string[]): Worker =>
  new (threads().Worker)(new URL("./main.cjs", import.meta.url), { argv: [ARGUMENT], workerData: specifiers });

export const isWorker = (): boolean => process.argv[2] === ARGUMENT && !threads().isMainThread;
