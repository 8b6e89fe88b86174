/* `npm run fuzz -- [MINUTES]` holds the scanner's short cuts against `JSON.parse`, on new seeds until the time is up. */
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { Home } from "../../bench/corpus/home.js";
import { WRITERS } from "../../bench/corpus/index.js";
import { logOf, readPlainly, recordsOf, scanned, withEagerLayouts } from "../../packages/core/src/testing/ways.js";
import { claude } from "../../packages/parser-claude/src/index.js";
import { codex } from "../../packages/parser-codex/src/index.js";
import { gemini } from "../../packages/parser-gemini/src/index.js";
import { checkLayouts, edited, edits } from "./layouts.js";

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

/** An edited log gives the same records both ways, unless the scanner says that it met damage. */
async function checkScanner(seed: number, numRuns: number): Promise<void> {
  const logs = generatedLogs(seed);
  const position = fc.noBias(fc.nat());
  const property = fc.asyncProperty(position, position, edits, position, async (which, at, changes, cut) => {
    const lines = [...(logs[which % logs.length] as string[])];
    const line = edited(lines[at % lines.length] as string, changes);
    lines[at % lines.length] = line;
    const bytes = Buffer.from(`${lines.join("\n")}\n`, "latin1");
    const sample = { path: "log", modifiedMs: 0, onDisk: false, bytes };
    const fast = await scanned(sample, parsers, [
      bytes.subarray(0, cut % bytes.length),
      bytes.subarray(cut % bytes.length),
    ]);
    const [ours, plain] = [fast, await readPlainly(sample, parsers)].map((scan) =>
      recordsOf([logOf("log", scan)], parsers),
    );
    assert.deepEqual(ours?.failures, []);
    // The scanner also finds a value with something stray before or after it, which the plain way cannot.
    const untouched = recordsOf(
      [
        logOf(
          "log",
          await scanned(sample, parsers, [Buffer.from(`${logs[which % logs.length]?.join("\n")}\n`, "latin1")]),
        ),
      ],
      parsers,
    );
    if (fast.problems.length === 0 && JSON.stringify(ours) !== JSON.stringify(untouched))
      assert.deepEqual(ours, plain, line);
  });
  await withEagerLayouts(parsers, () => fc.assert(property, { seed, numRuns, includeErrorInReport: true }));
}

const endMs = Date.now() + Number(process.argv[2] ?? 3) * 60_000;
const RUNS = 1000;
let [seeds, decoded] = [0, 0];
for (let seed = Date.now() % 1e9; Date.now() < endMs; seed++, seeds++) {
  decoded += checkLayouts({ seed, numRuns: RUNS }).decoded;
  await checkScanner(seed, RUNS);
}
console.log(`No difference in ${decoded} lines decoded by layouts, or in ${seeds * RUNS} edited logs`);
