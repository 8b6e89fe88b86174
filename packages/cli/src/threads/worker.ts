import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { setTemporaryPlace } from "@tollbook/core";
import { loadParsers, scanningParsers } from "../parsers.js";
import { type Job, work } from "./job.js";
import { tuneV8 } from "./tuning.js";

export async function serve(): Promise<void> {
  const port = parentPort as MessagePort;
  const parsers = loadParsers(workerData as string[]).then(scanningParsers);
  tuneV8();

  port.once("message", async (job: Job) => {
    const { temporaryRoot } = job;
    if (temporaryRoot !== undefined) setTemporaryPlace({ enter: () => temporaryRoot });
    await work(job, await parsers, (results) => port.postMessage(results));
    port.close();
  });
}
