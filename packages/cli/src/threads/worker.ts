import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { loadParsers, scanningParsers } from "../parsers.js";
import { type Job, type Result, work } from "./job.js";

/** A message costs about as much as reading a small file, so results go in groups. */
const RESULTS_PER_MESSAGE = 64;

/**
 * With every core busy reading, V8's helper threads take their time from ours, and in a run of a
 * second the optimiser was a third of all the work. These hold for the whole process. They are set
 * here, once the thread is up, since changing a flag makes V8 refuse its code caches.
 */
const V8_FLAGS = [
  "--max-inlined-bytecode-size-cumulative=100",
  "--no-parallel-scavenge",
  "--no-allocation-site-pretenuring",
];

export async function serve(): Promise<void> {
  const port = parentPort as MessagePort;
  const parsers = loadParsers(workerData as string[]).then(scanningParsers);
  const { setFlagsFromString } = await import("node:v8");
  for (const flag of process.env.V8F?.split(" ") ?? V8_FLAGS) setFlagsFromString(flag);

  port.once("message", async (job: Job) => {
    const results: Result[] = [];
    await work(job, await parsers, (result) => {
      if (results.push(result) === RESULTS_PER_MESSAGE) port.postMessage(results.splice(0));
    });
    port.postMessage(results);
    port.close();
  });
}
