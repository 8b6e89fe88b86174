import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { reply } from "../packages/parser-amp/test/lines.js";
import { prompt, response } from "../packages/parser-claude/test/lines.js";
import { tollbook } from "./support/cli.js";
import { countsOf, folder, jsonLines } from "./support/files.js";
import { A, B, BOTH } from "./support/samples.js";

const MB = 1_000_000;
const [first, last] = [jsonLines(response("a", A)), jsonLines(response("b", B))];

/** Reports on a file made of a head, a piece repeated, and a tail, with V8's heap capped. */
function reportOn(head, piece, times, tail) {
  // The peak is read from the kernel where it can be: a child's `maxRSS` starts from its parent's.
  const probe = `const fs = require("node:fs");
    const peak = () => fs.existsSync("/proc/self/status") ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1] : process.resourceUsage().maxRSS;
    process.on("exit", () => fs.writeFileSync("peak", String(peak())));`;
  const cwd = folder({ log: head, "probe.cjs": probe });
  for (let index = 0; index < times; index++)
    appendFileSync(join(cwd, "log"), typeof piece === "function" ? piece(index) : piece);
  appendFileSync(join(cwd, "log"), tail);
  // Node 24 lets the young generation grow to twice the size that Node 20 does, whatever the program keeps.
  const node = ["--max-old-space-size=150", "--max-semi-space-size=16", "--require", "./probe.cjs"];
  const { json } = tollbook(["log", "--json"], { cwd, node });
  return {
    counts: countsOf(json.total),
    problems: json.problems,
    megabytes: (Number(readFileSync(join(cwd, "peak"))) * 1024) / MB,
  };
}

const [before, after] = JSON.stringify(prompt("@")).split("@");
const TEXT = 'a line of "tool" output\n'.repeat(MB / 25);
const ESCAPED = JSON.stringify(TEXT).slice(1, -1).slice(0, 999_999);

test("a 200 MB line with no usage is passed in under 150 MB", () => {
  const { counts, problems, megabytes } = reportOn(first + before, ESCAPED, 200, `${after}\n${last}`);
  expect([counts, problems]).toEqual([BOTH, []]);
  expect(megabytes).toBeLessThan(150);
});

test("a line above 256 MiB is skipped as damaged", () => {
  const { counts, problems } = reportOn(first + before, "x".repeat(MB), 270, `${after}\n${last}`);
  expect([counts, problems]).toMatchObject([BOTH, [{ line: 2, message: expect.stringContaining("256 MiB") }]]);
});

test("a 500 MB Amp thread is read in under 300 MB", () => {
  const message = (index) =>
    `${JSON.stringify({ ...reply(index, [index, 0, 0, 1]), content: [{ text: TEXT.slice(0, 44_500) }] }, null, 2).replace(/^/gm, "    ")},\n`;
  const { counts, problems, megabytes } = reportOn(
    '{\n  "id": "T-1",\n  "messages": [\n',
    message,
    10_000,
    "    {}\n  ]\n}\n",
  );
  expect([counts, problems]).toEqual([[49_995_000, 0, 0, 10_000], []]);
  expect(megabytes).toBeLessThan(300);
});

test("a compression bomb is refused", () => {
  const { counts, problems, megabytes } = reportOn(gzipSync(first), gzipSync(Buffer.alloc(64 * MB)), 200, "");
  expect([counts, problems[0]]).toMatchObject([A, { severity: "error", code: "limit-exceeded" }]);
  expect(megabytes).toBeLessThan(300);
});

test("a million bad lines give a bounded list and a true count", () => {
  const { counts, problems } = reportOn(first, '{"type":"assis\n'.repeat(10_000), 100, last);
  expect([counts, problems.length, problems.at(-1).count]).toEqual([BOTH, 21, 999_980]);
});
