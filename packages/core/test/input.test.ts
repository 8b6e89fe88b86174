import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PRIVATE_MARKER } from "../../../bench/corpus/prose.js";
import { countsOf, jsonLines, sum } from "../../../test/support/files.js";
import { FORMS, WRAPPINGS, zstd } from "../../../test/support/forms.js";
import { PARSERS, read } from "../../../test/support/library.js";
import { A, B, BOTH, DOCUMENTS, LINE_LOGS } from "../../../test/support/samples.js";
import { reply, thread } from "../../parser-amp/test/lines.js";
import { prompt, response } from "../../parser-claude/test/lines.js";
import { Meter, parseLog } from "../src/index.js";

const TEXTS = {
  ...Object.fromEntries(Object.entries(LINE_LOGS).map(([name, lines]) => [name, jsonLines(lines)])),
  ...Object.fromEntries(
    Object.entries(DOCUMENTS).map(([name, document]) => [name, `${JSON.stringify(document, null, 2)}\n`]),
  ),
};
const MIB = 1 << 20;
const position = fc.noBias(fc.nat());

const pieces = (bytes, size) =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
const outcome = (spend) => [countsOf(spend.summary()), spend.coverage().problems];

describe.each(Object.keys(FORMS))("with %s", (form) => {
  test.each(Object.keys(TEXTS))("%s gives the same totals from files, a stream and the meter", async (name) => {
    for (const wrap of Object.values(WRAPPINGS)) {
      const bytes = wrap(FORMS[form](TEXTS[name]));
      const meter = new Meter(PARSERS);
      await pipeline(pieces(bytes, 97), meter);
      for (const spend of [(await read({ log: bytes })).spend, await parseLog(pieces(bytes, 7), PARSERS), meter.spend])
        expect(outcome(spend)).toEqual([BOTH, []]);
    }
  });
});

describe("damage", () => {
  const [first, second] = [response("a", A), response("b", B)].map((line) => JSON.stringify(line));

  test.each(["-1", "0.5", "1000000000001", '"many"', "[]"])("a count of %s costs its line", async (count) => {
    const { counts, problems } = await read({
      s: `${first}\n${second.replace('"output_tokens":300', `"output_tokens":${count}`)}\n`,
    });
    expect([counts, problems]).toMatchObject([A, [{ severity: "warning", code: "damaged-line", line: 2 }]]);
  });

  test("a line joined to a torn one counts, even when the torn one is of a kind that is skipped", async () => {
    const torn = JSON.stringify(prompt("x".repeat(300_000))).slice(0, 200_000);
    const { counts, problems } = await read({ s: `${first}\n${torn}${second}\n` });
    expect([counts, problems]).toMatchObject([BOTH, [{ code: "damaged-line", line: 2 }]]);
  });

  test("two whole lines joined are no damage", async () =>
    expect(outcome((await read({ s: `${first}${second}\n` })).spend)).toEqual([BOTH, []]));

  test("a hole of NULs does not splice two lines into one", async () => {
    const { counts, codes } = await read({ s: `${first}\n${second.slice(0, 150)}\0\0\0\0${second.slice(150)}\n` });
    expect([counts, codes]).toEqual([A, ["damaged-line"]]);
  });

  test("a file whose only line is torn is not ignored", async () =>
    expect((await read({ s: first.slice(0, -30) })).problems).toMatchObject([{ code: "damaged-line", line: 1 }]));

  test("a document that is cut short counts up to the cut, and is an error", async () => {
    const text = TEXTS["amp thread"];
    const { counts, problems } = await read({ t: text.slice(0, text.lastIndexOf('"outputTokens"') + 17) });
    expect([counts, problems]).toMatchObject([A, [{ severity: "error", code: "damaged-file" }]]);
  });

  test("lines after a document keep their numbers", async () => {
    const text = TEXTS["gemini document"];
    expect((await read({ s: `${text}\n{"torn\n` })).problems).toMatchObject([{ line: text.split("\n").length + 1 }]);
  });

  test.each([
    ["gzip", (text) => gzipSync(text, { level: 0 })],
    ["zstd", zstd],
  ])("%s data that is cut short counts up to the cut, and is an error", async (_, compress) => {
    const { counts, files } = await read({
      s: compress(jsonLines(response("a", A), prompt("x".repeat(9000)), response("b", B))).subarray(0, 5000),
    });
    expect([counts, files.failed]).toEqual([A, 1]);
  });

  test("logs of several harnesses in one stream all count", async () => {
    const all = Object.values(LINE_LOGS);
    expect((await read({ all: jsonLines(...all) })).counts).toEqual(sum(...all.map(() => BOTH)));
  });

  test("many bad lines give a bounded list and a true count", async () => {
    const { problems } = await read({ s: `${first}\n${'{"torn\n'.repeat(30_000)}` });
    expect([problems.length, problems.at(-1)]).toMatchObject([21, { code: "more-problems", count: 29_980 }]);
  });
});

describe("format drift", () => {
  const renamed = (text) =>
    text.replace(/"((?:gen_ai\.usage\.)?input_tokens|inputTokens|promptTokenCount|input|prompt)":/g, '"$1_v2":');
  const dropped = (text) =>
    text.replace(
      /"(usage|modelUsage|tokens|info|input_tokens|output_tokens|metrics|usageMetadata|gen_ai\.usage\.\w+|inputTokens)":(?!\s*\{\s*"(?:id|role)")/g,
      '"$1_v2":',
    );

  // Nothing but their counts shows whose these are.
  const knownByCounts = ["gemini claim", "droid result"];

  test.each(Object.keys(TEXTS).filter((name) => !knownByCounts.includes(name)))(
    "%s is never a quiet zero",
    async (name) => {
      for (const change of [renamed, dropped]) {
        const { total, codes } = await read({ log: change(TEXTS[name]) });
        expect([codes, total.lowerBound]).toEqual([expect.arrayContaining(["format-drift"]), true]);
      }
    },
  );
});

describe("limits", () => {
  const between = (middle) => ({
    s: `${JSON.stringify(response("a", A))}\n${middle}\n${JSON.stringify(response("b", B))}\n`,
  });

  test("a usage line too long to parse at once is streamed", async () => {
    const long = JSON.stringify(response("long", A, { line: { cwd: "/work/größe" } })).replace(
      PRIVATE_MARKER,
      "é\\n".repeat(2 * MIB),
    );
    const { counts, records, problems } = await read(between(`stderr ${long}`));
    expect([counts, problems, records.map(({ project, source }) => `${project}:${source.line}`)]).toEqual([
      sum(A, BOTH),
      [],
      ["shop:1", "größe:2", "shop:3"],
    ]);
  });

  test("so is a large document", async () => {
    const messages = Array.from({ length: 20 }, (_, at) => ({
      ...reply(at, [at, 0, 0, 1]),
      content: [{ text: "x".repeat(MIB) }],
    }));
    expect(outcome((await read({ t: thread("T-1", messages) })).spend)).toEqual([[190, 0, 0, 20], []]);
  });

  test("deep nesting costs its line at most", async () => {
    const nested = (depth) => `{"a":${"[".repeat(depth)}${"]".repeat(depth)}}`;
    expect(outcome((await read(between(nested(100_000)))).spend)).toEqual([BOTH, []]);
    expect(outcome((await read(between(nested(3 * MIB)))).spend)).toMatchObject([
      BOTH,
      [{ line: 2, message: expect.stringContaining("10000 levels") }],
    ]);
  });

  test("a zstd window that is too large is refused", async () => {
    expect(
      (await read({ s: Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0]), Buffer.alloc(20)]) })).codes,
    ).toEqual(["limit-exceeded"]);
  });
});

describe("properties", () => {
  const names = fc.noBias(fc.constantFrom(...Object.keys(TEXTS)));

  test("mutated bytes never fail a parser, and never leak", () =>
    fc.assert(
      fc.asyncProperty(
        names,
        fc.array(fc.tuple(position, fc.constantFrom(...Buffer.from('\0\n\r"\\{}[]:,-9e\xff', "latin1"))), {
          minLength: 1,
          maxLength: 6,
        }),
        async (name, changes) => {
          const bytes = Buffer.from(TEXTS[name]);
          for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
          const spend = await parseLog(bytes, PARSERS);
          const told = JSON.stringify([[...spend.records()], spend.coverage()]);
          expect(told).not.toMatch(new RegExp(`parser-error|${PRIVATE_MARKER}`));
        },
      ),
      { numRuns: 1000 },
    ));

  test("every usage line is counted, a known copy, or reported", () => {
    const fate = fc.constantFrom("whole", "copy", "torn", "torn and joined", "negative");
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fate, position), { maxLength: 15 }), async (fates) => {
        let text = jsonLines(prompt());
        const expected = { ids: [], lines: new Set() };
        for (const [id, [kind, cut]] of fates.entries()) {
          const line = JSON.stringify(response(`m${id}`, kind === "negative" ? [-1, 0, 0, 0] : A));
          if (kind === "whole" || kind === "copy") expected.ids.push(`claude:m${id}`);
          else expected.lines.add(text.split("\n").length);
          const torn = line.slice(0, 2 + (cut % (line.length - 2)));
          text +=
            {
              copy: `${line}\n${line}\n`,
              torn: `${torn}\n`,
              "torn and joined": `${torn}${JSON.stringify(prompt())}\n`,
            }[kind] ?? `${line}\n`;
        }
        const spend = await parseLog(text, PARSERS);
        expect([...spend.records()].flatMap(({ id, unmeasured }) => (unmeasured ? [] : id))).toEqual(expected.ids);
        expect(new Set(spend.coverage().problems.map(({ line }) => line))).toEqual(expected.lines);
      }),
      { numRuns: 200 },
    );
  });
});
