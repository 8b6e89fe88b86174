/* Times the built libraries as an embedder uses them: `read PATH…` on one thread, or `meter` on stdin. */
import { pipeline } from "node:stream/promises";
import { Meter, readLogs } from "../packages/core/dist/index.js";
import { claude } from "../packages/parser-claude/dist/index.js";
import { codex } from "../packages/parser-codex/dist/index.js";

const [job, ...paths] = process.argv.slice(2);
const parsers = [claude, codex];
const meter = job === "meter" ? new Meter(parsers) : undefined;
if (meter) await pipeline(process.stdin, meter);
console.log(JSON.stringify({ total: meter?.summary ?? (await readLogs(paths, { parsers })).summary() }));
