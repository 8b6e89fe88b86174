import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder } from "../../../test/support/files.js";
import { read } from "../../../test/support/library.js";
import { counter, modelUsage, response } from "../../parser-claude/test/lines.js";
import { exec } from "../../parser-codex/test/lines.js";
import { costOfRuns, costOfUsage, loadPricing, PRICE_TABLE, pricingFor } from "../src/index.js";

const MILLION_IN = [1_000_000, 0, 0, 0];
const table = (text) => loadPricing(join(folder({ "pricing.yaml": text }), "pricing.yaml"));
const request = (model, counts, more, second) => response(`${model}-${counts}`, counts, { model, more, second });

describe("the shipped table", () => {
  // Input, cache read, short write, long write, output.
  test.each([
    ["claude-sonnet-5", "2026-09-27", [22, 1_019_087, 0, 96_191, 7701], {}, 0.665635],
    ["claude-opus-5-6", "2027-01-02", [2000, 600_000, 10_000, 30_000, 4000], { webSearches: 3 }, 0.528],
    ["claude-opus-5-5", "2026-12-10", [1000, 100_000, 0, 20_000, 2000], { serviceTier: "fast", region: "us" }, 0.4928],
    ["claude-haiku-5-5", "2026-12-10", [1000, 90_000, 9000, 0, 2000], {}, 0.003125],
    ["claude-haiku-5-5", "2026-12-10", [1001, 90_000, 9000, 0, 2000], {}, 0.015626],
    ["claude-opus-4-6", "2026-03-12T23:59:59Z", [10_000, 240_000, 0, 0, 2000], {}, 0.415],
    ["claude-opus-4-6", "2026-03-13", [10_000, 240_000, 0, 0, 2000], {}, 0.22],
    ["claude-sonnet-5-5", "2026-10-06", [1000, 500_000, 0, 0, 1000], {}, 0.112],
    ["us.anthropic.claude-haiku-4-5-20251001-v1:0", "2026-12-10", [10_000, 50_000, 5000, 0, 2000], {}, 0.034375],
    ["global.anthropic.claude-haiku-4-5-20251001-v1:0", "2026-12-10", [10_000, 50_000, 5000, 0, 2000], {}, 0.03125],
    ["gpt-5.6-sol", "2026-11-30", [10_000, 80_000, 10_000, 0, 5000], {}, 0.222],
    ["gpt-5.6", "2026-12-01", [10_000, 80_000, 10_000, 0, 5000], {}, 0.3025],
    ["gpt-6.2-sol", "2027-01-02", [12_000, 250_000, 0, 10_000, 3000], {}, 0.129],
    ["gpt-5.5", "2026-12-10", [20_000, 100_000, 0, 0, 4000], { serviceTier: "priority" }, 0.675],
    ["gemini-3.8-flash", "2027-01-01", [20_000, 100_000, 0, 0, 4000], {}, 0.075],
    ["gemini-3.1-pro-preview", "2026-12-10", [50_000, 160_000, 0, 0, 3000], { webSearches: 2 }, 0.346],
    ["claude-opus-5-6", "2027-01-02", [1, 0, 0, 0, 0], { serviceTier: "fast" }, null],
  ])("%s on %s, %j %j, costs %d", (model, at, [input, cacheRead, short, cacheWriteLong, output], more, usd) => {
    const usage = { input, cacheRead, cacheWrite: short + cacheWriteLong, cacheWriteLong, output, ...more };
    expect(costOfUsage(usage, pricingFor(model, undefined, { at })).usd).toBe(usd);
  });

  test.each([
    ["Claude-Opus-5-5[1m]", "claude-opus-5-5"],
    ["anthropic/claude-opus-5.5", "claude-opus-5-5"],
    ["claude-haiku-4-5@20251001", "claude-haiku-4-5"],
    ["gpt-4o-2024-05-13", "gpt-4o-2024-05-13"],
    ["claude-opus-4-9", undefined],
    ["gemini-3.8-flash-lite", undefined],
    ["gemini-flash-latest", undefined],
    ["constructor", undefined],
    ["__proto__", undefined],
  ])("%s is found as %s", (model, key) => expect(pricingFor(model)?.key).toBe(key));

  test("every alias names a row, and every period has both main rates", () => {
    expect(Object.values(PRICE_TABLE.aliases).filter((key) => !PRICE_TABLE.models[key])).toEqual([]);
    expect(
      Object.values(PRICE_TABLE.models)
        .flat()
        .filter((period) => !(period.inputPerMTok > 0 && period.outputPerMTok > 0)),
    ).toEqual([]);
  });
});

describe("usage in hand", () => {
  const pricing = pricingFor("anything", { inputPerMTok: 2, outputPerMTok: 10 });

  test("an override needs two rates, and cache rates default to the first", () => {
    expect(costOfUsage({ input: 1e6, cacheRead: 1e6, cacheWrite: 1e6, output: 1e6 }, pricing)).toMatchObject({
      usd: 16,
      pricingVersion: "override",
    });
  });

  test("a cached run is free, and a run with no usage makes the cost unknown", () => {
    const runs = [{ usage: { input: 1e6 } }, { usage: { input: 1e6 }, cached: true }];
    expect(costOfRuns(runs, pricing)).toMatchObject({ usd: 2, replayed: 1 });
    expect(costOfRuns([...runs, {}, { usage: { inputTokens: 5 } }], pricing)).toMatchObject({
      usd: null,
      reason: "unmeasured",
      knownUsd: 2,
      unmeasured: 2,
    });
    expect(costOfRuns(runs, undefined)).toMatchObject({ usd: null, reason: "unknown-model" });
  });

  test("a run is not tested for long context", () => {
    expect(costOfRuns([{ usage: { input: 1e6 } }], pricingFor("gpt-5.5"))).toMatchObject({ usd: 5, lowerBound: true });
  });
});

describe("the user's table", () => {
  const rows =
    "models:\n  acme: { input_per_million: 9, output_per_million: 9 }\n  acme-large: { input_per_million: 2 }\n";

  test("the longest prefix wins, and one that leaves more than a date draws a warning", async () => {
    const prices = { table: await table(rows) };
    const dated = await read({ s: [request("acme-large-20270101", MILLION_IN)] }, { prices });
    expect([dated.total.costUsd, dated.codes]).toEqual([2, []]);
    expect((await read({ s: [request("acme-large-pro", MILLION_IN)] }, { prices })).codes).toEqual(["prefix-match"]);
  });

  test("a missing rate is unknown only for tokens of that kind", async () => {
    const { total } = await read(
      { s: [request("acme-large", [1, 0, 0, 1])] },
      { prices: { table: await table(rows) } },
    );
    expect([total.costUsd, total.unpriced]).toEqual([
      null,
      [{ reason: "unknown-rate", model: "acme-large", tokens: 2 }],
    ]);
  });

  test("a row stands alone: modifiers that it does not mention do not apply", async () => {
    const prices = { table: await table("models:\n  claude-opus-5: { input_per_million: 1, output_per_million: 1 }") };
    expect(
      (
        await read(
          { s: [request("claude-opus-5", MILLION_IN, { speed: "fast", server_tool_use: { web_search_requests: 5 } })] },
          { prices },
        )
      ).total.costUsd,
    ).toBe(1);
  });

  test("it can say all that the shipped one can", async () => {
    const own = await table(`
version: 2027.10
aliases: { constructor: __proto__ }
models:
  __proto__:
    input_per_million: 1
    cache_write_long_per_million: 7
    tiers: [{ above: 2000000, input_per_million: 4 }]
    service_tiers: { batch: 0.5 }
    regions: { us: 1.5 }
    web_search_per_thousand: 20
    periods: [{ from: 2027-02-01, input_per_million: 3 }]`);
    const cost = (usage, at = "2027-01-31") =>
      costOfUsage(usage, pricingFor("constructor", undefined, { table: own, at })).usd;
    expect([
      cost({ input: 1e6 }),
      cost({ input: 3e6 }),
      cost({ cacheWrite: 1e6, cacheWriteLong: 1e6 }),
      cost({ input: 1e6 }, "2027-02-01"),
    ]).toEqual([1, 12, 7, 3]);
    expect([cost({ input: 1e6, serviceTier: "batch", region: "us", webSearches: 50 }), own.version]).toEqual([
      1.75,
      "2027.10",
    ]);
  });

  test("with no version it has a hash of its prices, however it is saved", async () => {
    const utf16 = Buffer.from(`\ufeff# ours\r\n${rows.replaceAll("\n", "\r\n")}`, "utf16le");
    const loneCr = `# ours\r${rows.replaceAll("\n", "\r")}`;
    const [plain, changed, ...resaved] = await Promise.all([rows, rows.replace("2", "3"), utf16, loneCr].map(table));
    expect(resaved.map(({ version }) => version)).toEqual([plain.version, plain.version]);
    expect(changed.version).not.toBe(plain.version);
  });

  test.each([
    [
      "models:\n  a:\n    input_per_milion: 1",
      "pricing.yaml:3: models.a.input_per_milion: unknown key; did you mean input_per_million?",
    ],
    ["models:\n  a:\n    input_per_million: $3", "pricing.yaml:3: models.a.input_per_million: expected a number"],
    ["models:\n  a:\n    input_per_million: -1", "0 or more"],
    ["currency: EUR", "pricing.yaml:1: currency: expected USD"],
    ["models:\n  a: {}\n  a: {}", "pricing.yaml:3: a: the key is given twice"],
    ["aliases: { a: b }", "aliases.a: expected one of the keys under models"],
    ["models:\n\ta: 1", "pricing.yaml:2: not valid YAML"],
    [`# ${"x".repeat(1 << 20)}`, "larger than 1024 KiB"],
    [`a: ${"[".repeat(100_000)}`, "pricing.yaml:1"],
    [
      `a0: &a0 [x]\n${[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `a${n}: &a${n} [${`*a${n - 1},`.repeat(9)}]`).join("\n")}`,
      "aliases expand more than 1000 times",
    ],
  ])("bad file %# is refused", (text, message) =>
    expect(table(text)).rejects.toMatchObject({ code: "invalid-config", message: expect.stringContaining(message) }),
  );
});

describe("cost", () => {
  test("one unpriced record makes a sum null, never partial", async () => {
    const { total } = await read({ s: [request("claude-sonnet-4-6", MILLION_IN), request("acme", MILLION_IN)] });
    expect(total).toMatchObject({ costUsd: null, estimatedUsd: null, knownUsd: 3, basis: "unknown" });
  });

  test("a reported figure is spread by estimates, and can be ignored", async () => {
    const s = [
      request("claude-sonnet-4-6", MILLION_IN),
      request("claude-sonnet-4-6", [0, 0, 0, 1_000_000], {}, 86_400),
      counter(modelUsage([1e6, 0, 0, 1e6], 6)),
    ];
    expect((await read({ s })).by("day", (row) => row.costUsd)).toEqual({ "2026-12-15": 1, "2026-12-16": 5 });
    expect((await read({ s }, { cost: "estimated" })).total).toMatchObject({ costUsd: 18, basis: "estimated" });
  });

  test("long context is judged by request unless the session is asked for, and never on a total", async () => {
    const s = [request("gpt-5.5", [300_000, 0, 0, 0]), request("gpt-5.5", [100_000, 0, 0, 0])];
    expect((await read({ s })).total.costUsd).toBe(3.5);
    expect((await read({ s }, { longContext: "session" })).total.costUsd).toBe(4);
    expect((await read({ log: exec("t", [400_000, 0, 0, 0]) }, { model: "gpt-5.5" })).total).toMatchObject({
      costUsd: 2,
      lowerBound: true,
    });
  });

  test("amounts too small to print alone still add up", async () => {
    const s = Array.from({ length: 1000 }, (_, id) => response(`m${id}`, [0, 1, 0, 0]));
    expect((await read({ s })).total.costUsd).toBe(0.0003);
  });
});
