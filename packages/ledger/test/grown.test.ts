import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folder, jsonLines } from "../../../test/support/files.js";
import { A, B } from "../../../test/support/samples.js";
import { readLogs } from "../../core/src/index.js";
import { claude } from "../../parser-claude/src/index.js";
import { counter, modelUsage, prompt, response } from "../../parser-claude/test/lines.js";
import { withSpend } from "../src/index.js";

const output = (kilobytes) => prompt("x".repeat(kilobytes * 1024));
const turns = (name, count) =>
  Array.from({ length: count }, (_, at) => [response(`${name}${at}`, A), output(20)]).flat();

function call(id, tool, options) {
  const line = response(id, A, options);
  line.message.content = [{ type: "tool_use", id: `${id}-${tool}`, name: tool }];
  return line;
}

function setUp(lines = turns("first", 30)) {
  const root = folder({ "s.jsonl": lines });
  const [path, defaultLedger] = [join(root, "s.jsonl"), join(folder(), "ledger.db")];
  const seen = [];
  const spied = (format) => ({
    ...format,
    open(sink) {
      const reader = format.open(sink);
      const read = reader.read.bind(reader);
      return Object.assign(reader, { read: (line) => [seen.push(line.message?.id), read(line)] });
    },
  });
  const formats = claude.formats.map((format) => (format.name === "transcript" ? spied(format) : format));
  const optionsOf = (revision = 2) => ({
    parsers: [{ ...claude, formats, revision, usualPlaces: () => [root] }],
    build: { id: "1", harnesses: ["claude"] },
    defaultLedger,
  });
  const answerOf = (spend) => [
    [...spend.records()],
    spend.problems,
    spend.explain({}),
    spend.limits({ now: "2026-12-16" }),
  ];
  return {
    path,
    keptRecords: () => withSpend([], optionsOf(), (spend) => spend.summary().records),
    grow: (more) => appendFileSync(path, jsonLines(more)),
    /** Gives the responses that were read for the answer, which must be that of a fresh read. */
    async ask(revision) {
      seen.length = 0;
      const kept = await withSpend([], optionsOf(revision), answerOf);
      const read = seen.filter(Boolean);
      expect(kept).toEqual(answerOf(await readLogs([], optionsOf(revision))));
      return read;
    },
  };
}

test("a transcript that has grown is read from near its earlier end", async () => {
  const { grow, ask } = setUp();
  expect(await ask()).toHaveLength(30);
  grow([response("next", B)]);
  expect(await ask()).toEqual(["first27", "first28", "first29", "next"]);
  grow(turns("later", 10));
  await ask();
  grow([response("last", B)]);
  expect(await ask()).toEqual(["later7", "later8", "later9", "last"]);
});

test("a change of the same length in the middle has it read whole", async () => {
  const { path, grow, ask } = setUp();
  await ask();
  const lines = readFileSync(path, "utf8").split("\n");
  lines[20] = lines[20].replace(/(?<="output_tokens":)\d/, "9");
  writeFileSync(path, lines.join("\n"));
  grow([response("next", B)]);
  expect(await ask()).toHaveLength(31);
});

test("so does a change to the line that it would be read from", async () => {
  const { path, grow, ask } = setUp();
  await ask();
  const lines = readFileSync(path, "utf8").split("\n");
  writeFileSync(path, lines.toSpliced(54, 0, JSON.stringify(counter(modelUsage([1e9, 0, 0, 1e9], 1)))).join("\n"));
  grow([response("next", B)]);
  expect(await ask()).toHaveLength(31);
});

test("so does a newer parser", async () => {
  const { grow, ask } = setUp();
  await ask();
  grow([response("next", B)]);
  expect(await ask(3)).toHaveLength(31);
});

test("so do many small batches, which become few", async () => {
  const { grow, ask } = setUp();
  const counts = [];
  for (let round = 0; round < 68; round++) {
    counts.push((await ask()).length);
    grow([output(70), response(`r${round}`, A)]);
  }
  expect(counts.filter((count) => count >= 30)).toHaveLength(2);
});

test("it is not cut where another agent's response may go on", async () => {
  const sub = { line: { isSidechain: true, agentId: "sub" } };
  const { grow, ask } = setUp([...turns("first", 30), call("open", "Read", sub), ...turns("main", 5)]);
  await ask();
  grow([call("open", "Bash", sub), response("after", B, { ...sub, second: 9 })]);
  await ask();
});

test("it is cut again once that agent has gone on to another response", async () => {
  const sub = { line: { isSidechain: true, agentId: "sub" } };
  const { grow, ask } = setUp([call("used", "Read", sub), response("ended", A, sub), ...turns("first", 30)]);
  await ask();
  grow([response("next", B)]);
  expect(await ask()).toHaveLength(4);
});

test("a damaged line is still reported after the log has grown", async () => {
  const { path, grow, ask } = setUp(turns("first", 2));
  appendFileSync(path, '{"parentUuid":null,"message":{"usage":{"input_tokens":\n');
  grow(turns("later", 30));
  await ask();
  grow([response("next", B)]);
  expect(await ask()).toHaveLength(33);
});

test("what a log loses after its resume point stays counted", async () => {
  const { path, ask, keptRecords } = setUp();
  await ask();
  writeFileSync(path, jsonLines(turns("first", 29)));
  expect(await keptRecords()).toBe(30);
});

const quotaLimits = (rateLimitType, utilization) => ({ rateLimitType, utilization, resetsAt: 1_800_000_000 });

const PARTS = {
  text: (id, second) => [response(id, A, { second, final: false }), output(30), response(id, A, { second })],
  tools: (id, second) => [call(id, "Read", { second }), output(30), call(id, "Bash", { second }), output(30)],
  late: (id, second) => [call(`r${second - 2}`, id, { second })],
  output: () => [output(70)],
  counter: (_, second) => [counter(modelUsage([second * 1e4, 0, 0, second * 1e4], second))],
  quota: (id, second) => [
    response(id, B, {
      second,
      line: { quotaLimits: quotaLimits(second % 2 ? "five_hour" : "seven_day", second / 100) },
    }),
  ],
  synthetic: (id, second) => [response(id, [0, 0, 0, 0], { second, model: "<synthetic>" })],
  otherSession: (id, second) => [response(id, B, { second, session: "other" })],
};

test("however a transcript grows, in whole lines or not, the ledger answers as a fresh read", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...Object.keys(PARTS)), { minLength: 15, maxLength: 25 }),
      fc.array(fc.tuple(fc.nat(120_000), fc.nat(3)), { minLength: 8, maxLength: 8 }),
      async (parts, steps) => {
        const { path, ask } = setUp(turns("first", 14));
        let rest = jsonLines(parts.flatMap((part, at) => PARTS[part](`r${at + 2}`, at + 2)));
        for (const [length, tearsIfZero] of [...steps, [rest.length, 0]]) {
          await ask();
          const end = tearsIfZero === 0 ? length : rest.indexOf("\n", length) + 1;
          appendFileSync(path, rest.slice(0, end));
          rest = rest.slice(end);
        }
        await ask();
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 15), endOnFailure: true, includeErrorInReport: false },
  ));
