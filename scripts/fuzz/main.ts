/* `npm run fuzz -- [MINUTES]` holds the scanner's short cuts against `JSON.parse`, on new seeds until the time is up. */
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { Home } from "../../bench/corpus/home.js";
import { WRITERS } from "../../bench/corpus/index.js";
import type { Scan } from "../../packages/core/src/index.js";
import { logOf, readPlainly, recordsOf, type Sample, scanned } from "../../packages/core/src/testing/ways.js";
import { claude } from "../../packages/parser-claude/src/index.js";
import { codex } from "../../packages/parser-codex/src/index.js";
import { gemini } from "../../packages/parser-gemini/src/index.js";
import { checkPicker, edited, edits } from "./picker.js";

const parsers = [claude, codex, gemini];

function generatedLogs(seed: number): string[][] {
  const home = new Home(mkdtempSync(join(tmpdir(), "tollbook-fuzz-")), seed, 200);
  for (const write of [WRITERS.claude, WRITERS.claudeStdout, WRITERS.codex, WRITERS.codexStdout, WRITERS.gemini])
    write(home, 6);
  const names = readdirSync(home.root, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(?:jsonl|log)$/.test(name),
  );
  const logs = names.map((name) => readFileSync(join(home.root, name), "latin1").trimEnd().split("\n"));
  rmSync(home.root, { recursive: true });
  return logs;
}

/** A line, and what it may be with stray text taken off its ends: the scanner finds that value, and the plain way cannot. */
function trimmings(line: string): string[] {
  const places = (brace: RegExp): number[] => [...line.matchAll(brace)].map(({ index }) => index);
  const [starts, ends] = [places(/\{/g).slice(0, 5), places(/\}/g).slice(-5)];
  return [line, ...starts.flatMap((start) => ends.map((end) => line.slice(start, end + 1)))];
}

/** An edited log gives the same records both ways, unless the scanner says that it met damage. */
async function checkScanner(seed: number, numRuns: number): Promise<void> {
  const logs = generatedLogs(seed);
  const position = fc.noBias(fc.nat());
  const recordsIn = (scan: Scan) => recordsOf([logOf("log", scan)], parsers);
  const property = fc.asyncProperty(position, position, edits, position, async (which, where, changes, cut) => {
    const lines = logs[which % logs.length] as string[];
    const at = where % lines.length;
    const sampleWith = (line: string): Sample => {
      const bytes = Buffer.from(`${lines.with(at, line).join("\n")}\n`, "latin1");
      return { path: "log", modifiedMs: 0, onDisk: false, bytes };
    };
    const line = edited(lines[at] as string, changes);
    const sample = sampleWith(line);
    const cutAt = cut % sample.bytes.length;
    const fast = await scanned(sample, parsers, [sample.bytes.subarray(0, cutAt), sample.bytes.subarray(cutAt)]);
    const ours = recordsIn(fast);
    assert.deepEqual(ours.failures, []);
    if (fast.problems.length > 0) return;
    // An edit to bytes that the scanner never decodes leaves the line as good as it was.
    for (const reading of [...trimmings(line), lines[at] as string]) {
      if (isDeepStrictEqual(ours, recordsIn(await readPlainly(sampleWith(reading), parsers)))) return;
    }
    assert.deepEqual(ours, recordsIn(await readPlainly(sample, parsers)), line);
  });
  await fc.assert(property, { seed, numRuns, includeErrorInReport: true });
}

const endMs = Date.now() + Number(process.argv[2] ?? 3) * 60_000;
const RUNS = 1000;
let [seeds, decoded] = [0, 0];
for (let seed = Date.now() % 1e9; Date.now() < endMs; seed++, seeds++) {
  decoded += checkPicker({ seed, numRuns: RUNS }).decoded;
  await checkScanner(seed, RUNS);
}
console.log(`No difference in ${decoded} lines picked, or in ${seeds * RUNS} edited logs`);
