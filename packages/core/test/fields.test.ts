import { spawnSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../../test/support/files.js";
import { ingest } from "../../ledger/src/index.js";
import { readLedger } from "../../ledger/src/open.js";
import { FIELD_NAMES, FIELDS, fieldsOf, KINDS } from "../src/contract/observation-fields.js";
import { RECORD_BLANKS } from "../src/contract/reconciled.js";
import { repack, unpack } from "../src/index.js";
import { CONTRACT_VERSION } from "../src/parser.js";
import { readerFor, temporaryFolder } from "../src/testing.js";

/** Each line of its logs is an observation. */
const parser = {
  contractVersion: CONTRACT_VERSION,
  harness: "x",
  formats: [
    {
      kind: "json",
      name: "log",
      fields: { kind: true, table: true, given: true },
      recognise: ({ kind }) => kind !== undefined,
      open: (sink) => ({
        read: ({ kind, table = null, given }) => sink.row(table, 1, () => sink.observe(kind, given)),
      }),
    },
  ],
};
const read = readerFor(parser);

test("kinds and fields keep the places that ledgers store them by", () => {
  const kinds = "usage reading session quota start finish unmeasured unseen-subagent damaged unread".split(" ");
  const fields = `id otherIds timeMs tokens webSearches reportedUsd table source session link note agent agentType
    directory project branch model launchModel provider detail requestedModel priceId serviceTier region effort
    lowerBound placeholder timePrecisionMs copiedFrom tools skill mcp counter sinceMs untilMs itemised parent response
    subagent limit windowMinutes usedPercent resetsAtMs`.split(/\s+/);
  expect(KINDS.slice(0, kinds.length)).toEqual(kinds);
  expect(FIELD_NAMES.slice(0, fields.length)).toEqual(fields);
});

describe("every field of every kind", () => {
  // Few names, so that a value often repeats the one before, which is packed differently.
  const name = fc.oneof(fc.constantFrom("a", 'tab\t"line"\n'), fc.string({ unit: "grapheme", minLength: 1 }));
  const id = name.filter((text) => !/[\t\n]/.test(text));
  const count = fc.oneof(fc.nat(300), fc.integer({ min: 0, max: 1e12 }));
  const timeMs = fc.integer({ min: 1, max: Date.UTC(9998, 0) });
  const amount = fc.double({ min: 0, max: 1e9, noNaN: true });
  const tokens = fc
    .record({ input: count, cacheRead: count, cacheWrite: count, output: count })
    .map((own) => ({ ...own, cacheWriteLong: Math.floor(own.cacheWrite / 2), reasoning: Math.floor(own.output / 3) }));
  const VALUES = {
    ...{ id, otherIds: fc.array(id, { maxLength: 2 }), tokens, tools: fc.array(name, { maxLength: 3 }) },
    ...{ timeMs, sinceMs: timeMs, untilMs: timeMs, resetsAtMs: timeMs, webSearches: count, timePrecisionMs: count },
    ...{ reportedUsd: amount, windowMinutes: amount, usedPercent: amount },
    note: fc.oneof(name, count, fc.boolean(), fc.record({ list: fc.array(name) })),
    storedWith: fc.nat(3),
    launchModel: fc.constantFrom("fills", "replaces", "never"),
    detail: fc.constantFrom("request", "total", "self-reported"),
  };
  const valueFor = (field) => VALUES[field] ?? (FIELDS[field].blank === false ? fc.boolean() : name);
  const givenFor = (kind, optional) =>
    fc
      .record(
        Object.fromEntries(fieldsOf(kind).flatMap((field) => (field === "labels" ? [] : [[field, valueFor(field)]]))),
        optional ? { requiredKeys: ["id", "timeMs"] } : {},
      )
      .filter(({ directory, project }) => directory === undefined || project !== undefined)
      .map((given) => ({ kind, table: given.table, given }));
  /** Of each kind: one with every field, and some that leave fields out. */
  const logs = fc
    .tuple(...KINDS.flatMap((kind) => [false, true, true].map((optional) => givenFor(kind, optional))))
    .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));

  const expectedOf = ({ kind, given }) => ({
    ...Object.fromEntries(fieldsOf(kind).map((field) => [field, FIELDS[field].blank])),
    ...{ kind, source: "log", timeSource: "log" },
    ...given,
  });
  const ORIGIN = { harness: "x", format: "log", revision: 1, needsParser: false };
  const bare = (observations) =>
    observations.map((each) =>
      Object.fromEntries(
        Object.entries(each).filter(
          ([name]) => !["file", "line", "ordinal", ...Object.keys(RECORD_BLANKS)].includes(name),
        ),
      ),
    );

  test("survives packing, unpacking and packing again", () =>
    fc.assert(
      fc.property(logs, (log) => {
        const given = log.map(({ kind, given: fields }, line) => ({ ...fields, kind, line, timeSource: "log" }));
        const unpacked = unpack(repack(ORIGIN, given));
        expect(bare(unpacked)).toEqual(log.map(expectedOf));
        expect(unpack(repack(ORIGIN, unpacked))).toEqual(unpacked);
      }),
      { seed: 1, numRuns: 30 },
    ));

  test("survives a reader's sink and a ledger", () =>
    fc.assert(
      fc.asyncProperty(logs, async (log) => {
        const ledger = join(temporaryFolder(), "ledger.db");
        await ingest([temporaryFolder({ log })], { ledger, parsers: [parser] });
        const held = bare(readLedger(ledger).flatMap(({ scan }) => scan.batches.flatMap((batch) => unpack(batch))));
        expect(held).toHaveLength(log.length);
        // Only core says that a time is an envelope's.
        expect(held).toEqual(expect.arrayContaining(log.map((each) => ({ ...expectedOf(each), stamped: false }))));
      }),
      { seed: 1, numRuns: 8, endOnFailure: true },
    ));
});

test("names for attribution reach records, from any copy of a request", async () => {
  const names = { skill: "review", mcp: "tracker", effort: "high", agentType: "explorer", provider: "acme" };
  const request = (more) => [{ kind: "usage", given: { id: "r", tokens: { input: 1 }, ...more } }];
  expect((await read({ first: request({ timeMs: 1 }), second: request(names) })).records).toMatchObject([names]);
});

describe("a misspelt field", () => {
  const twice = (kind, more) => ["p", "q"].map((id) => ({ kind, given: { id, ...more } }));

  test.each([
    ["costUsd", { tokens: { input: 5 }, costUsd: 1 }],
    ["tokens.cached", { tokens: { input: 5, cached: 9 } }],
  ])("such as %s is one error that names it, and the rest counts", async (field, given) => {
    const { problems, total, files } = await read({ log: twice("usage", given) });
    expect(problems).toMatchObject([
      { severity: "error", code: "parser-error", message: expect.stringContaining(`the field ${field},`) },
    ]);
    expect([total.tokens.total, files.failed]).toEqual([10, 1]);
  });

  test("is not another kind's field, unless that would lose spend", async () => {
    const harmless = await read({ log: twice("usage", { tokens: { input: 5 }, parent: "s", counter: "c" }) });
    expect([harmless.problems, harmless.total.tokens.total]).toEqual([[], 10]);
    const { problems } = await read({ log: twice("finish", { tokens: { input: 5 } }) });
    expect(problems).toMatchObject([{ message: expect.stringContaining("gave finish the field tokens,") }]);
  });

  test("is a type error, in a literal and in a variable", () => {
    const ACCEPTED = [
      'sink.observe("usage", { id, reportedUsd: 1, tokens: { input: 1 } });',
      'const shared = { id, model: "m" }; sink.observe("session", shared);',
    ];
    const REFUSED = [
      'sink.observe("usage", { id, costUsd: 1 });',
      'sink.observe("usage", { id, tokens: { input: 1, cached: 1 } });',
      'const cost = { id, costUsd: 1 }; sink.observe("usage", cost);',
      'const tokens = { input: 1, cached: 1 }; sink.observe("usage", { id, tokens });',
      'const end = { id, tokens: { input: 1 } }; sink.observe("finish", end);',
    ];
    const contract = JSON.stringify(join(ROOT, "packages/core/src/contract/format.js"));
    const lines = [`import type { Sink } from ${contract};`, "declare const sink: Sink, id: string;"];
    lines.push(...ACCEPTED, ...REFUSED);
    const compilerOptions = {
      ...{ strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", target: "es2023" },
      ...{ types: ["node"], typeRoots: [join(ROOT, "node_modules/@types")] },
    };
    const cwd = temporaryFolder({ "reader.mts": lines.join("\n"), "tsconfig.json": { compilerOptions } });
    const { stdout } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), ["--pretty", "false"], { cwd, encoding: "utf8" });
    const refused = [...stdout.matchAll(/^(.+?)\((\d+),\d+\): error/gm)].map(([all, file, line]) =>
      file === "reader.mts" ? lines[line - 1] : all,
    );
    expect([...new Set(refused)]).toEqual(REFUSED);
  });
});

test("a response that is completed again and again keeps its first time and its last facts", () => {
  const copies = Array.from({ length: 100 }, (_, at) => ({
    ...{ kind: "usage", id: "r", otherIds: [`o${at}`], timeMs: 1 + at, timeSource: "log", line: 1 + at },
    ...{ tokens: { output: at }, tools: [`t${at}`], skill: `s${at}`, ...(at === 0 && { mcp: "m" }) },
  }));
  const origin = { harness: "x", format: "log", revision: 1, needsParser: false };
  expect(unpack(repack(origin, copies.slice(0, 3)))).toMatchObject([
    { timeMs: 1, line: 1, otherIds: ["o2"], tokens: { output: 2 }, tools: ["t2"], skill: "s2", mcp: null },
  ]);
  // So many changes do not fit one observation.
  expect(unpack(repack(origin, copies))).toMatchObject([{ timeMs: 1 }, { tokens: { output: 99 }, skill: "s99" }]);
});
