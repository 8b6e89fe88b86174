/* The entry of the bundle, on the main thread and in workers alike. */
import { isMainThread } from "node:worker_threads";

if (isMainThread) import("./run.js").then(({ run }) => run());
else import("./threads/worker.js").then(({ serve }) => serve());
