/* The entry of the bundle, on the main thread and in workers alike. */
import { isWorker } from "./threads/start.js";

if (isWorker()) import("./threads/worker.js").then(({ serve }) => serve());
else import("./run.js").then(({ run }) => run());
